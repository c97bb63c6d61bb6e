#include "memcard/formats/nsmbw.hpp"

#include <gtest/gtest.h>

#include "formats/wii_sample.hpp"

namespace memcard::nsmbw {
namespace {

namespace wii = testing::wii;
using Sort = Problem::Sort;

TEST(Nsmbw, ReadsEachFieldAtItsOffset) {
  File file;
  ASSERT_TRUE(file.read(wii::sample(), Region::europe));
  EXPECT_EQ(file.header.last_slot, 2);
  EXPECT_EQ(file.header.play_count(Mode::free_mode, 1, 3), 300);
  EXPECT_EQ(file.header.play_count(Mode::coin_battle, 9, 41), 9950);
  EXPECT_TRUE(file.header.is_world_open(0) && file.header.is_world_open(9) && !file.header.is_world_open(1));
  const Slot& slot = file.saves[1];
  EXPECT_TRUE(file.saves[0].is_empty() && !slot.is_empty());
  EXPECT_EQ(std::tuple(slot.world, slot.sub_world, slot.map_node), std::tuple(3, 1, 7));
  EXPECT_EQ(std::tuple(slot.item_stock[6], slot.coins[0], slot.lives[3]), std::tuple(11, -1, 5));
  EXPECT_EQ(slot.score, 123450U);
  EXPECT_EQ(file.quick_saves[1].stage_flags[2][1], 0x35U);
  EXPECT_EQ(file.quick_saves[2].deaths[9][41], 8);
}

TEST(Nsmbw, KeepsUnknownBytesAndMendsChecksums) {
  wii::Image image = wii::sample();
  File file;
  ASSERT_TRUE(file.read(image));
  EXPECT_EQ(file.write(), image);

  file.header.record_play(Mode::free_mode, 1, 3);
  file.open_reached_worlds();
  file.saves[1].score = 0x01020304;
  wii::put(image, 0x008 + 2 * (42 + 3), 400, 2);
  wii::put(image, 0x698, 0x020F, 2);
  wii::put(image, wii::slot_at(1) + 0x068, 0x01020304, 4);
  wii::seal(image);
  EXPECT_EQ(file.write(), image);
}

TEST(Nsmbw, TheHeaderKeepsItsRules) {
  Header header;
  header.set_last_slot(2);
  header.set_play_count(Mode::coin_battle, 2, 5, 9950);
  header.record_play(Mode::coin_battle, 2, 5);
  header.set_play_count(Mode::free_mode, 0, 0, 70'000);
  EXPECT_EQ(header.play_count(Mode::coin_battle, 2, 5), 10'000);
  EXPECT_EQ(header.play_count(Mode::free_mode, 2, 5), 0);
  EXPECT_EQ(header.play_count(Mode::free_mode, 0, 0), 10'000);
  header.set_world_open(3);
  header.set_world_open(4);
  header.set_world_open(3, false);
  EXPECT_EQ(header.open_worlds, 16);
  EXPECT_THROW(header.set_last_slot(3), std::out_of_range);
  EXPECT_THROW(header.set_world_open(10), std::out_of_range);
  EXPECT_THROW(header.record_play(Mode::free_mode, 0, 42), std::out_of_range);

  header.initialize(Region::japan);
  EXPECT_EQ(header, Header{.region = Region::japan});
  File fresh;
  fresh.header = header;
  EXPECT_TRUE(File{}.read(fresh.write(), Region::japan));
}

TEST(Nsmbw, AnotherRegionOrRevisionIsNotDamage) {
  wii::Image image = wii::sample();
  File file;
  Report report = file.read(image, Region::america);
  EXPECT_EQ(report.status, Status::incompatible);
  EXPECT_EQ(report.problems.at(0).sort, Sort::other_region);
  EXPECT_EQ(report.problems[0].message, "the save is from Europe (P), not America (E)");

  wii::put(image, 5, 9);
  wii::seal(image);
  EXPECT_TRUE(file.read(image));
  wii::put(image, wii::slot_at(3), 13);
  wii::seal(image);
  report = file.read(image);
  EXPECT_EQ(report.status, Status::incompatible);
  EXPECT_EQ(report.problems.at(0).sort, Sort::other_revision);
  EXPECT_TRUE(report.problems[0].message.starts_with("quick_saves[0] at 0x2320"));
}

TEST(Nsmbw, FindsDamageAnywhere) {
  const wii::Image sound = wii::sample();
  File file;
  for (std::size_t at = 4; at < sound.size(); at += 29) {
    wii::Image image = sound;
    image[at] ^= std::byte{0x10};
    const Report report = file.read(image);
    ASSERT_EQ(report.status, Status::damaged) << at;
    ASSERT_EQ(report.problems.size(), 1U);
    ASSERT_EQ(report.problems[0].sort, Sort::bad_checksum);
    ASSERT_EQ(file.read(Bytes{sound}.first(at)).problems.at(0).sort, Sort::wrong_size);
  }
  EXPECT_EQ(file.read(wii::Image(file_size)).problems.at(0).sort, Sort::wrong_magic);
}

}  // namespace
}  // namespace memcard::nsmbw
