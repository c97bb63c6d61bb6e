#include "arcade/window.hpp"
#include "memcard/simulated_flash.hpp"
#include "support/common.hpp"

namespace arcade {
namespace {

using Type = memcard::Input::Type;

class ArcadeTest : public ::testing::Test {
 protected:
  void click(Box box) {
    arcade.handle({Type::touch_down, {}, box.middle(), box.y + box.height / 2});
    arcade.draw();
  }
  void frames(int count) {
    for (int frame = 0; frame < count; ++frame)
      arcade.handle({.type = Type::frame_tick, .milliseconds = 100});
    arcade.draw();
  }
  std::string picture() {
    const SDL_Surface& surface = canvas.finish();
    const char* const pixels = static_cast<const char*>(surface.pixels);
    return {pixels + stage.y * surface.pitch, pixels + (stage.y + stage.height) * surface.pitch};
  }
  static Box row(std::size_t index) { return menu_box(index, 0, 8); }

  static constexpr Box first_hint{0, 280, 160, 20};
  static constexpr Box second_hint{160, 280, 160, 20};
  static constexpr Box third_hint{320, 280, 160, 20};

  memcard::SimulatedFlash flash;
  memcard::FlashCard card{flash};
  Canvas canvas;
  Arcade arcade{canvas, {card, &card, "a test"}, ARCADE_GAMES};
};

TEST_F(ArcadeTest, EachGameComesBackLookingAsItWasLeft) {
  for (std::size_t game = 0; game < 5; ++game) {
    click(row(game));
    click(choice_box(0));
    ASSERT_TRUE(arcade.title().ends_with("playing")) << arcade.title();
    const std::string at_first = picture();
    click(first_hint);
    frames(3);
    click(first_hint);
    const std::string when_left = picture();
    EXPECT_TRUE(when_left != at_first) << arcade.title();
    click(third_hint);
    click(row(game));
    click(choice_box(0));
    // The story's sea drifts with the clock, which is not saved.
    const std::size_t from = game == 1 ? when_left.size() * 5 / 8 : 0;
    EXPECT_TRUE(picture().substr(from) == when_left.substr(from)) << arcade.title();
    click(third_hint);
  }
}

TEST_F(ArcadeTest, AScoreIsNamedByMouseAndItsWaveCanBeStopped) {
  click(row(4));
  click(choice_box(0));
  click(first_hint);
  frames(80);
  ASSERT_EQ(arcade.title(), "Snake - name entry");
  click({name_cells.x + name_cells.width, name_cells.y, 9, 9});
  click(second_hint);
  ASSERT_EQ(arcade.title(), "Snake - high scores");
  for (const bool waving : {true, false}) {
    const std::string before = picture();
    frames(5);
    EXPECT_EQ(picture() != before, waving);
    click(second_hint);
  }
  memcard::Save<Cabinet> cabinet{card, cabinet_key.game, {.slot = cabinet_key.slot}};
  cabinet.load();
  EXPECT_TRUE(cabinet.data.last_outcome.starts_with("ABA came 1ST in Snake")) << cabinet.data.last_outcome;
}

TEST_F(ArcadeTest, AGamepadReachesTheGames) {
  SDL_setenv("SDL_VIDEODRIVER", "dummy", 1);
  Window window;
  const auto push = [](SDL_Event event) { SDL_PushEvent(&event); };
  const auto press = [&](Uint8 button) {
    push({.cbutton = {.type = SDL_CONTROLLERBUTTONDOWN, .button = button}});
  };
  for (const Sint16 value : std::array<Sint16, 4>{25'000, 30'000, 0, 25'000})
    push({.caxis = {.type = SDL_CONTROLLERAXISMOTION, .axis = SDL_CONTROLLER_AXIS_LEFTY, .value = value}});
  for (const Uint8 button :
       {SDL_CONTROLLER_BUTTON_DPAD_DOWN, SDL_CONTROLLER_BUTTON_A, SDL_CONTROLLER_BUTTON_A})
    press(button);
  push({.type = SDL_QUIT});
  window.run(arcade, canvas);
  EXPECT_TRUE(card.exists({"counter"}));
  EXPECT_FALSE(card.exists({"ball"}));
}

}  // namespace
}  // namespace arcade
