#include "memcard/launcher.hpp"

#include <algorithm>
#include <utility>

#include "memcard/detail/bound_save.hpp"
#include "memcard/save.hpp"

namespace memcard {
namespace {

constexpr std::uint32_t idle_after_milliseconds = 250;
constexpr std::string_view not_saved_prefix = "Not saved: ";

}  // namespace

Game::Binding RawGame::binding() { return {detail::record_type<Stored>, &stored_}; }

void RawGame::after_load(Result& result) {
  if (!load(stored_.bytes)) result.set(Status::incompatible, Cause::load_refused);
}

void RawGame::before_store(Result& result) {
  HeapBuffer out;
  if (!save(out)) return result.set(Status::too_large, Cause::out_of_memory);
  stored_.bytes.assign(out.data(), out.data() + out.size());
}

struct Launcher::Session {
  Session(Card& card, std::size_t listing, std::unique_ptr<Game> made)
      : index{listing},
        game{std::move(made)},
        save{game->binding().type, game->binding().object, card, game->id(), {.version = game->version()}},
        scores{card, game->id(), {.slot = "scores"}} {}

  std::size_t index;
  std::unique_ptr<Game> game;
  detail::BoundSave save;
  Save<ScoreBoard<GameScores>> scores;
  ScoreNaming<GameScores> naming{scores, scores.data};
  Result loaded;
  bool playing = false;
  bool saving = true;
  bool overwrite = false;
  bool scores_unsaved = false;
  bool warned_of_leaving = false;
};

Launcher::Launcher(Card& card, std::function<bool()> maintain)
    : card_{card}, maintain_{std::move(maintain)} {}

Launcher::~Launcher() { leave(); }

std::unique_ptr<Launcher::Session> Launcher::load(std::size_t index) {
  std::unique_ptr<Game> game = index < games_.size() && games_[index].make ? games_[index].make() : nullptr;
  if (game == nullptr) return nullptr;
  auto session = std::make_unique<Session>(card_, index, std::move(game));
  session->loaded = session->save.load([&](const Document& /*document*/, Result& result) {
    if (result) session->game->after_load(result);
  });
  return session;
}

Result Launcher::status(std::size_t index) {
  const std::unique_ptr<Session> session = load(index);
  return session == nullptr ? Result{} : session->loaded;
}

bool Launcher::open(std::size_t index) {
  if (!leave()) return false;
  session_ = load(index);
  if (session_ == nullptr) return false;
  notice_.clear();
  const Result scores = session_->scores.load();
  session_->naming.resume();
  for (const Result* result : {&scores, &std::as_const(session_->loaded)}) {
    const Status status = result->status;
    if (status == Status::empty || status == Status::loaded || status == Status::migrated) continue;
    notice_ = result == &scores ? "Scores: " : "";
    notice_ += result->message();
  }
  return true;
}

std::span<const Launcher::Choice> Launcher::choices() const {
  static constexpr Choice readable[] = {Choice::resume, Choice::new_game};
  static constexpr Choice unavailable[] = {Choice::retry, Choice::play_unsaved};
  static constexpr Choice incompatible[] = {Choice::play_unsaved, Choice::replace};
  if (screen() != Screen::offer) return {};
  if (session_->loaded) return readable;
  if (session_->loaded.status == Status::unavailable) return unavailable;
  if (session_->loaded.status == Status::incompatible) return incompatible;
  return std::span{readable}.last(1);
}

bool Launcher::choose(Choice choice) {
  const std::span<const Choice> offered = choices();
  if (std::find(offered.begin(), offered.end(), choice) == offered.end()) return false;
  Session& session = *session_;
  if (choice == Choice::retry) return open(session.index);
  if (choice != Choice::resume) {
    std::unique_ptr<Game> fresh = games_[session.index].make();
    if (fresh == nullptr) return false;
    session.game = std::move(fresh);
    session.save.rebind(session.game->binding().object);
  }
  notice_ = choice == Choice::play_unsaved ? "This game will not be saved." : "";
  session.saving = choice != Choice::play_unsaved;
  session.overwrite = choice == Choice::replace;
  session.playing = true;
  session.game->best_score_ = scores().best().score;
  session.game->start(choice == Choice::resume);
  serve_game();
  return true;
}

void Launcher::update(const Input& input) {
  if (screen() == Screen::playing) {
    session_->game->update(input);
    serve_game();
  }
  maintain_if_idle(input);
}

void Launcher::draw() {
  if (screen() != Screen::playing) return;
  session_->game->draw();
  serve_game();
}

void Launcher::serve_game() {
  if (drop_failed_game()) return;
  Session& session = *session_;
  const auto wants = std::exchange(session.game->wants_, {});
  // The score goes first: a power cut between the two stores then replays the end, and loses nothing.
  if (wants.score && scores().qualifies(*wants.score)) {
    session.scores_unsaved = !note_store(session.naming.submit({{}, *wants.score}));
    session.game->best_score_ = scores().best().score;
  }
  if (wants.exit && !session.naming.active()) {
    leave();
  } else if (wants.checkpoint || wants.exit) {
    store();
    // The game has ended on a score, and is left once that has its name.
    session.game->wants_.exit = wants.exit;
    drop_failed_game();
  }
}

bool Launcher::drop_failed_game() {
  const auto& failure = session_->game->wants_.failure;
  if (!failure) return false;
  notice_ = std::string_view{*failure};
  session_.reset();
  return true;
}

bool Launcher::note_store(const Result& result) {
  if (!result) {
    notice_ = not_saved_prefix;
    notice_ += result.message();
  }
  return result;
}

bool Launcher::store() {
  Session& session = *session_;
  if (session.scores_unsaved) session.scores_unsaved = !note_store(session.scores.store());
  if (!session.saving) return !session.scores_unsaved;
  Result result;
  result.set(Status::stored);
  session.game->before_store(result);
  if (result) {
    result = session.overwrite ? session.save.overwrite() : session.save.store();
  } else {
    detail::report(session.save.key(), result);
  }
  if (!note_store(result)) return false;
  ++saves_;
  session.overwrite = false;
  if (session.scores_unsaved) return false;
  session.warned_of_leaving = false;
  if (notice_.starts_with(not_saved_prefix)) notice_.clear();
  return true;
}

bool Launcher::leave() {
  if (session_ != nullptr && session_->playing && !store() && !drop_failed_game() &&
      !std::exchange(session_->warned_of_leaving, true))
    return false;
  session_.reset();
  return true;
}

void Launcher::maintain_if_idle(const Input& input) {
  const bool busy =
      input.type != Input::Type::frame_tick || (screen() == Screen::playing && game().animating());
  idle_milliseconds_ = busy ? 0 : std::min(idle_milliseconds_ + input.milliseconds, idle_after_milliseconds);
  if (idle_milliseconds_ == idle_after_milliseconds && maintain_) maintain_();
}

Launcher::Screen Launcher::screen() const {
  if (session_ == nullptr) return Screen::menu;
  if (session_->naming.active()) return Screen::naming;
  return session_->playing ? Screen::playing : Screen::offer;
}

std::size_t Launcher::opened() const { return session_->index; }
Game& Launcher::game() const { return *session_->game; }
const Result& Launcher::loaded() const { return session_->loaded; }
const GameScores& Launcher::scores() const { return session_->scores.data.table; }
int Launcher::new_place() const { return session_->naming.place(); }
NameEntry& Launcher::name_entry() { return session_->naming.entry; }

void Launcher::confirm_name() {
  if (screen() == Screen::naming) session_->scores_unsaved = !note_store(session_->naming.confirm());
}

std::string_view name(Launcher::Choice choice) {
  static constexpr const char* names[] = {"Continue", "New game", "Try again", "Play without saving",
                                          "Replace the save"};
  return names[static_cast<std::size_t>(choice)];
}

}  // namespace memcard
