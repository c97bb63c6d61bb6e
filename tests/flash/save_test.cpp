#include "memcard/save.hpp"

#include <gtest/gtest.h>

#include "flash/board.hpp"
#include "memcard/scores.hpp"

namespace memcard::testing {
namespace {

struct Entry {
  char name[4];
  std::uint32_t score;
};

struct Progress {
  std::uint8_t map[5000]{};
  std::uint16_t level = 1;
  HighScores<Entry, 3> best{};
};

struct Slimmer {
  HighScores<Entry, 5> best{};
  std::uint32_t level = 1;

  static constexpr auto memcard_notes(Type<Slimmer> /*type*/) { return removed("map"); }
};

class SaveOnFlash : public ::testing::Test {
 protected:
  ~SaveOnFlash() override { set_error_hook(hook_); }

  Board board;

 private:
  ErrorHook hook_ = set_error_hook(nullptr);
};

TEST_F(SaveOnFlash, MigratesAndLeavesANewerSaveAlone) {
  Save<Progress> old_build{board.card(), "game"};
  EXPECT_EQ(old_build.load().status, Status::empty);
  old_build.data.level = 9;
  old_build.data.best.add("ZED", 1200);
  ASSERT_TRUE(old_build.store().durable());

  Save<Slimmer> new_build{board.card(), "game", {.version = 2}};
  ASSERT_EQ(new_build.load().status, Status::migrated);
  EXPECT_EQ(new_build.data.level, 9U);
  EXPECT_STREQ(new_build.data.best.entries[0].name, "ZED");
  ASSERT_TRUE(new_build.store().durable());

  EXPECT_EQ(old_build.store().status, Status::conflict);
  EXPECT_EQ(old_build.load().status, Status::incompatible);
  EXPECT_EQ(old_build.store().status, Status::incompatible);
  ASSERT_TRUE(old_build.overwrite().durable());
  Save<Slimmer> kept{board.card(), "game", {.slot = "main~", .version = 2}};
  EXPECT_EQ(kept.load().status, Status::loaded);
  EXPECT_EQ(kept.data.level, 9U);
}

TEST_F(SaveOnFlash, StoresOnQuitWhenTheCardGoesFirst) {
  Save<Progress> save{board.card(), "game"};
  save.store_on_quit();
  save.data.level = 4;
  board.reboot();
  Save<Progress> found{board.card(), "game"};
  EXPECT_EQ(found.load().status, Status::loaded);
  EXPECT_EQ(found.data.level, 4U);
}

}  // namespace
}  // namespace memcard::testing
