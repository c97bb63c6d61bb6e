#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "arcade/pages.hpp"
#include "memcard/save.hpp"

namespace arcade {

/// Not in slot "main", so that a script named arcade.lua has a save of its own.
inline constexpr memcard::Key cabinet_key{"arcade", "cabinet"};

/// The card, and what to tell the player about it.
struct Storage {
  memcard::Card& card;
  /// The same card, when it is flash.
  memcard::FlashCard* flash;
  std::string place;
};

/// The front end: which screen is up, and where input goes. It knows no window.
class Arcade {
 public:
  Arcade(Canvas& canvas, const Storage& storage, const std::filesystem::path& lua_games);

  /// Touches are in the canvas's pixels.
  void handle(const memcard::Input& input);
  /// One level up. The menu has none.
  void back();
  /// Saves, and ends the run. When that fails it stays, until it is asked again.
  void quit();
  void draw();

  [[nodiscard]] bool running() const { return running_; }
  /// Names the screen.
  [[nodiscard]] std::string title() const;

 private:
  enum class Page : std::uint8_t { menu, offer, playing, naming, scores, between_runs, wear };

  [[nodiscard]] Page page() const;
  [[nodiscard]] std::vector<std::string_view> choices() const;
  [[nodiscard]] std::array<std::string_view, 3> hints() const;
  [[nodiscard]] std::string_view notice() const;

  void route(const memcard::Input& input);
  void on_menu(const memcard::Input& input);
  void on_offer(const memcard::Input& input);
  void on_naming(const memcard::Input& input);
  void follow_launcher();
  void refresh_menu();
  void record(std::string outcome);
  void store_cabinet();
  void draw_bars();

  Canvas& canvas_;
  Lcd lcd_;
  memcard::FlashCard* flash_;
  memcard::Launcher launcher_;
  memcard::Save<Cabinet> cabinet_;
  Origin origin_;
  std::optional<Wear> wear_;

  std::vector<MenuRow> menu_;
  std::size_t menu_row_ = 0;
  std::size_t choice_row_ = 0;
  /// A page that covers the launcher's screen.
  std::optional<Page> cover_;
  std::string notice_;
  memcard::Launcher::Screen last_screen_ = memcard::Launcher::Screen::menu;
  std::uint32_t milliseconds_ = 0;
  std::uint32_t saves_seen_ = 0;
  std::uint32_t saved_until_ = 0;
  std::uint32_t wear_due_ = 0;
  bool running_ = true;
};

}  // namespace arcade
