#pragma once

// Link memcard::launcher.

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "memcard/card.hpp"
#include "memcard/game.hpp"
#include "memcard/score_board.hpp"

namespace memcard {

struct GameScore {
  char name[4];
  double score;
};
using GameScores = HighScores<GameScore, 10>;

struct GameListing {
  std::string title;
  std::string description;
  /// Called for each opening and each new game, so it should do little.
  std::function<std::unique_ptr<Game>()> make;
};

/// Runs many games on one card, and resumes each where it stopped. A game's state is in its slot "main" and
/// its score table in "scores". It draws nothing: a front end shows `screen()`, and passes the input on.
class Launcher {
 public:
  enum class Screen : std::uint8_t {
    menu,     ///< `open` one of `games()`
    offer,    ///< `choose` one of `choices()`
    playing,  ///< `update` and `draw`
    naming,   ///< edit `name_entry()`, then `confirm_name`; the game is paused
  };

  enum class Choice : std::uint8_t {
    resume,
    new_game,      ///< its first save replaces the old one; the score table stays
    retry,         ///< load again
    play_unsaved,  ///< a new game that leaves the unreadable save alone
    replace,       ///< a new game that overwrites it; the card keeps a copy if it can
  };

  /// The card must outlive the launcher. If it has a `maintain()`, that is called when the player is idle.
  template <class AnyCard>
    requires std::is_base_of_v<Card, AnyCard>
  explicit Launcher(AnyCard& card) : Launcher{card, upkeep_of(card)} {}
  Launcher(Card& card, std::function<bool()> maintain);
  Launcher(const Launcher&) = delete;
  Launcher& operator=(const Launcher&) = delete;
  /// Saves a game that is still running.
  ~Launcher();

  void add(GameListing game) { games_.push_back(std::move(game)); }
  [[nodiscard]] std::span<const GameListing> games() const { return games_; }
  /// What a load of that game's save would give, for a menu to show. It reads the save.
  [[nodiscard]] Result status(std::size_t index);

  /// Leaves any other game, and loads this one's save. False when there is no such game.
  bool open(std::size_t index);
  /// The safest comes first.
  [[nodiscard]] std::span<const Choice> choices() const;
  /// False when it is not on offer.
  bool choose(Choice choice);
  /// Call it for all input and once a frame with a `frame_tick`, on every screen.
  void update(const Input& input);
  void draw();
  /// Saves and returns to the menu. When the save fails it gives false and stays, so that the player can
  /// free some room; the next call leaves, saved or not.
  bool leave();

  [[nodiscard]] Screen screen() const;
  /// Empty unless the player should be told something: a failed save, a damaged one, a game's error.
  [[nodiscard]] std::string_view notice() const { return notice_; }
  void dismiss_notice() { notice_.clear(); }
  /// How many saves have succeeded, for an indicator.
  [[nodiscard]] std::uint32_t saves() const { return saves_; }

  // These need an open game: any screen but the menu.

  [[nodiscard]] std::size_t opened() const;
  [[nodiscard]] Game& game() const;
  [[nodiscard]] const Result& loaded() const;
  [[nodiscard]] const GameScores& scores() const;
  /// The row of the latest score, or -1.
  [[nodiscard]] int new_place() const;
  [[nodiscard]] NameEntry& name_entry();
  void confirm_name();

 private:
  struct Session;

  template <class AnyCard>
  static std::function<bool()> upkeep_of([[maybe_unused]] AnyCard& card) {
    if constexpr (requires { card.maintain(); }) {
      return [&card] { return card.maintain(); };
    } else {
      return {};
    }
  }

  std::unique_ptr<Session> load(std::size_t index);
  bool store();
  bool note_store(const Result& result);
  void serve_game();
  bool drop_failed_game();
  void maintain_if_idle(const Input& input);

  Card& card_;
  std::function<bool()> maintain_;
  std::vector<GameListing> games_;
  std::unique_ptr<Session> session_;
  std::string notice_;
  std::uint32_t saves_ = 0;
  std::uint32_t idle_milliseconds_ = 0;
};

/// "Continue", "New game" and so on.
[[nodiscard]] std::string_view name(Launcher::Choice choice);

}  // namespace memcard
