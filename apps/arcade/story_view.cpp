#include <stdexcept>
#include <string>

#include "arcade/games.hpp"
#include "memcard/story/compiler.hpp"
#include "memcard/story/runner.hpp"

namespace arcade {
namespace {

namespace story = memcard::story;
using memcard::Direction;
using memcard::Input;
using Kind = story::Event::Kind;

constexpr story::Capacity room{.sections = 24,
                               .once_options = 4,
                               .numbers = 8,
                               .texts = 2,
                               .text_bytes = 16,
                               .calls = 1,
                               .effects = 16,
                               .options = 4};
constexpr Box dialogue{16, 188, 448, 84};

Box option_box(std::size_t index) {
  return {dialogue.x + 8, dialogue.y + 6 + 18 * static_cast<int>(index), dialogue.width - 16, 18};
}

class StoryView final : public memcard::TypedGame<story::State<room>>, public OnCanvas {
 public:
  StoryView(Canvas& target, std::shared_ptr<const story::Compiled> script)
      : OnCanvas{target}, script_{std::move(script)}, runner_{script_->story(), state} {}

  [[nodiscard]] std::string_view id() const override { return "lighthouse"; }
  [[nodiscard]] std::array<std::string_view, 2> buttons() const override {
    return {kind_ == Kind::decision ? "Choose"
            : kind_ == Kind::end    ? "Again"
                                    : "Next",
            runner_.can_go_back() ? "Rewind" : ""};
  }

  void start(bool resumed) override {
    const story::Resumed result = resumed ? runner_.resume() : runner_.start();
    result ? show_next() : fail(result.message());
  }

  void update(const Input& input) override {
    if (input.type == Input::Type::frame_tick) milliseconds_ += input.milliseconds;
    if (input.type == Input::Type::button_1 && runner_.back()) show_next();
    if (input.type == Input::Type::gesture && !options_.empty()) {
      const bool back = input.direction == Direction::up || input.direction == Direction::left;
      selected_ = (selected_ + (back ? options_.size() - 1 : 1)) % options_.size();
    }
    bool confirmed =
        input.type == Input::Type::button_0 || (input.type == Input::Type::touch_down && options_.empty());
    for (std::size_t i = 0; input.type == Input::Type::touch_down && i < options_.size(); ++i) {
      if (!option_box(i).holds(input.x + stage.x, input.y + stage.y)) continue;
      selected_ = i;
      confirmed = true;
    }
    if (!confirmed) return;
    if (kind_ == Kind::decision) runner_.choose(selected_);
    kind_ == Kind::end ? start(false) : show_next();
  }

  void draw() override {
    draw_coast(runner_.flag("lit").value_or(false));
    canvas.rounded(dialogue, colours::panel);
    for (std::size_t i = 0; i < options_.size(); ++i) {
      const Box box = option_box(i);
      if (i == selected_) canvas.rounded(box, colours::raised);
      canvas.text({box.x + 6, box.y + 5}, options_[i], i == selected_ ? colours::gold : colours::text);
    }
    if (kind_ == Kind::end)
      canvas.text({dialogue.middle(), dialogue.y + 34}, "THE END", colours::gold, 2, Align::centre);
    if (kind_ != Kind::line) return;
    canvas.text({dialogue.x + 14, dialogue.y + 12}, speaker_, colours::gold);
    canvas.paragraph({dialogue.x + 14, dialogue.y + 30, dialogue.width - 28, 48}, line_,
                     speaker_.empty() ? colours::dim : colours::text);
  }

 private:
  void show_next() {
    story::Event event = runner_.next();
    while (event && event.kind != Kind::line && event.kind != Kind::decision) event = runner_.next();
    if (event.kind == Kind::fault) return fail(story::describe(event.fault));
    kind_ = event.kind;
    speaker_ = event.speaker;
    line_ = event.text;
    options_.assign(event.options.begin(), event.options.end());
    selected_ = 0;
    checkpoint();
  }

  void draw_coast(bool lit) {
    const auto byte = [](int value) { return static_cast<std::uint8_t>(value); };
    for (int band = 0; band < 12; ++band)
      canvas.fill({16, 32 + 9 * band, 448, 9},
                  {byte(22 + 5 * band), byte(26 + 3 * band), byte(64 + 5 * band)});
    for (int star = 1; star < 40; ++star)
      canvas.fill({20 + star * star * 37 % 439, 36 + star * 53 % 71, 1, 1}, colours::dim);
    canvas.disc({84, 64}, 13, colours::text);
    for (int x = 16; lit && x < 360; ++x)
      canvas.fill({x, 61 - (360 - x) / 24, 1, 5 + (360 - x) / 8}, {206, 176, 104});
    canvas.fill({16, 140, 448, 42}, {18, 44, 84});
    for (int wave = 0; wave < 28; ++wave) {
      const int drift = static_cast<int>(milliseconds_ / 200 % 430);
      canvas.fill({16 + (wave * wave * 29 + drift) % 430, 144 + wave * 11 % 35, 14, 1}, {58, 98, 150});
    }
    for (int step = 0; step < 4; ++step)
      canvas.rounded({334 - 9 * step, 130 + 6 * step, 72 + 18 * step, 12}, {34, 34, 50});
    for (int stripe = 0; stripe < 5; ++stripe)
      canvas.fill({361 - stripe, 72 + 12 * stripe, 18 + 2 * stripe, 12},
                  stripe % 2 == 0 ? colours::text : colours::alarm);
    canvas.fill({362, 56, 16, 14}, lit ? colours::gold : colours::night);
    canvas.fill({357, 69, 26, 3}, colours::alarm);
    for (int row = 0; row < 4; ++row)
      canvas.fill({368 - 3 * row, 48 + 2 * row, 4 + 6 * row, 2}, colours::alarm);
  }

  std::shared_ptr<const story::Compiled> script_;
  story::Runner<room> runner_;
  Kind kind_ = Kind::end;
  std::string speaker_;
  std::string line_;
  std::vector<std::string> options_;
  std::size_t selected_ = 0;
  std::uint32_t milliseconds_ = 0;
};

}  // namespace

memcard::GameListing list_story(Canvas& canvas, const std::filesystem::path& script) {
  auto compiled = std::make_shared<const story::Compiled>(story::compile_file(script));
  if (!*compiled) throw std::runtime_error{compiled->diagnostics.front().text()};
  return {"Lighthouse", "A short story. It resumes on the same line, even after its script is edited.",
          [&canvas, compiled] { return std::make_unique<StoryView>(canvas, compiled); }};
}

}  // namespace arcade
