#include <memory>

#include "memcard/launch_record.hpp"
#include "memcard/scores.hpp"
#include "support/machine.hpp"

namespace memcard::testing {
namespace {

struct Old {
  int gold = 5;
};

struct New {
  int gold = 5;
  int gems = 2;
};

class SaveTest : public ::testing::Test {
 protected:
  template <class T>
  T load(std::uint32_t version = 1) {
    Save<T> save{*machine.card, "game", {.version = version}};
    save.load();
    return save.data;
  }

  HookLog hook;
  Machine machine;
};

TEST_F(SaveTest, StartsWithDefaultsAndWithoutTouchingTheDisk) {
  static_assert(!std::is_copy_constructible_v<Save<Old>>);
  auto name = std::make_unique<std::string>("a name that is too long to be inline");
  Save<Old> save{*machine.card, *name, {.slot = *name}};
  name.reset();
  EXPECT_EQ(machine.files.counters().calls, 0U);
  save.data.gold = 9;
  EXPECT_TRUE(gave(save.load(), Status::empty));
  EXPECT_EQ(save.data.gold, 5);
  EXPECT_TRUE(machine.files.paths().empty());
  save.data.gold = 7;
  EXPECT_TRUE(save.store().durable());
  save.reset();
  EXPECT_EQ(save.data.gold, 5);
  EXPECT_TRUE(gave(save.load(), Status::loaded));
  EXPECT_EQ(save.data.gold, 7);
  EXPECT_EQ(save.key().slot, "a name that is too long to be inline");
  EXPECT_TRUE(HookLog::statuses().empty());
}

TEST_F(SaveTest, AMigratedSaveKeepsItsOriginalOnce) {
  Save<Old>{*machine.card, "game"}.store();
  const ByteVector original = machine.get();
  Save<New> save{*machine.card, "game"};
  EXPECT_TRUE(gave(save.load(), Status::migrated));
  EXPECT_EQ(machine.get(), original);
  EXPECT_TRUE(save.store());
  ++save.data.gems;
  EXPECT_TRUE(save.store());
  ASSERT_EQ(machine.copies(Copy::Sort::original).size(), 1U);
  EXPECT_EQ(machine.get(machine.copies(Copy::Sort::original)[0].file), original);
  EXPECT_TRUE(gave(save.load(), Status::loaded));
}

TEST_F(SaveTest, AnOlderBuildThatAutosavesAndQuitsHarmsNothing) {
  {
    Save<New> newer{*machine.card, "game"};
    newer.data = {100, 42};
    newer.store();
  }
  {
    Save<Old> older{*machine.card, "game"};
    older.store_on_quit();
    EXPECT_TRUE(gave(older.load(), Status::incompatible, Cause::unknown_field));
    EXPECT_EQ(older.data.gold++, 100);
    const Result refused = older.store();
    EXPECT_TRUE(gave(refused, Status::incompatible, Cause::load_refused));
    EXPECT_TRUE(says(refused, "rescue.sav"));
  }
  EXPECT_EQ(HookLog::statuses(), std::vector<Status>(3, Status::incompatible));
  EXPECT_EQ(machine.copies(Copy::Sort::rescue).size(), 1U);
  EXPECT_EQ(load<New>().gems, 42);
}

TEST_F(SaveTest, OverwriteKeepsTheSaveThatWasRefused) {
  Save<New>{*machine.card, "game", {.version = 2}}.store();
  Save<New> save{*machine.card, "game"};
  EXPECT_TRUE(gave(save.load(), Status::incompatible, Cause::newer_version));
  EXPECT_TRUE(gave(save.overwrite(), Status::stored));
  EXPECT_EQ(machine.copies(Copy::Sort::replaced).size(), 1U);
  EXPECT_TRUE(gave(save.store(), Status::stored));
}

TEST_F(SaveTest, AnyNumberOfSavesStoreOnQuit) {
  Save<Old> first{*machine.card, "game"};
  Save<Old> second{*machine.card, "other"};
  first.store_on_quit();
  first.store_on_quit();
  second.store_on_quit();
  first.data.gold = 1;
  quit();
  EXPECT_EQ(load<Old>().gold, 1);
  EXPECT_TRUE(machine.card->exists({"other"}));
}

TEST_F(SaveTest, QuittingDoesNotBringBackARemovedSaveUnlessPlayWentOn) {
  Save<Old> save{*machine.card, "game"};
  save.store_on_quit();
  save.store();
  save.remove();
  quit();
  EXPECT_FALSE(machine.card->exists({"game"}));
  ++save.data.gold;
  quit();
  EXPECT_EQ(load<Old>().gold, 6);
}

TEST_F(SaveTest, CardsAndSavesCanBeMadeAndDestroyedInAnyOrder) {
  FolderCard& place = *machine.card;
  Save<Old> save{place, "game"};
  save.store_on_quit();
  save.data.gold = 8;
  machine.card.reset();
  EXPECT_TRUE(gave(save.store(), Status::unavailable, Cause::no_card));
  EXPECT_TRUE(gave(save.load(), Status::unavailable, Cause::no_card));
  machine.start();
  EXPECT_TRUE(save.load());
  EXPECT_EQ(save.data.gold, 8) << "the card stored it on its way out";
}

TEST_F(SaveTest, AChiliSaveIsNamedByItsNumbers) {
  const Save<Old> save{0x48435443, 3, 2};
  EXPECT_EQ(std::string{save.key().game} + "/" + std::string{save.key().slot}, "48435443/2");
  EXPECT_EQ(save.version(), 3U);
}

TEST_F(SaveTest, NamesFromAFileOrAPlayerReachTheTerminalAsText) {
  Result result{Status::incompatible, Cause::unknown_field, {}};
  result.detail.append("\x1B[2J\xC2\x9Bx\n");
  EXPECT_EQ(result.message().find_first_of("\x1B\x9B\n"), std::string_view::npos);
}

TEST_F(SaveTest, ALaunchRecordTellsACrashFromACleanEnd) {
  const auto at = [](int seconds) { return LaunchRecord::Time{std::chrono::seconds{seconds}}; };
  const auto run = [&](int start, bool clean) {
    Save<LaunchRecord> save{*machine.card, "game"};
    save.load();
    save.data.begin(at(start));
    save.data.count_score(at(start + 1));
    save.store();
    const LaunchRecord seen = save.data;
    save.data.end(at(start + 5));
    if (clean) save.store();
    return seen;
  };
  EXPECT_TRUE(run(100, true).previous_was_clean);
  const LaunchRecord second = run(200, false);
  EXPECT_TRUE(second.previous_was_clean && second.previous_end == at(105));
  const LaunchRecord third = run(300, true);
  EXPECT_TRUE(!third.previous_was_clean && third.previous_end == at(201));
  EXPECT_TRUE(third.first_launch == at(100) && third.this_launch == at(300));
  EXPECT_EQ(third.launch_count, 3U);
  EXPECT_EQ(third.scores_saved, 3U);
}

}  // namespace
}  // namespace memcard::testing
