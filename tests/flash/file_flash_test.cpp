#include "memcard/file_flash.hpp"

#include <gtest/gtest.h>

#include <algorithm>

#include "flash/board.hpp"
#include "journal/crc32c.hpp"
#include "memcard/detail/endian.hpp"

namespace memcard::testing {
namespace {

namespace fs = std::filesystem;
using Image = std::vector<std::byte>;

class FlashDump : public ::testing::Test {
 protected:
  ~FlashDump() override { fs::remove(path); }

  void save(const Image& image) const {
    std::ofstream{path, std::ios::binary}.write(reinterpret_cast<const char*>(image.data()),
                                                std::ssize(image));
  }

  static Image contents(const fs::path& file) {
    Image image(fs::file_size(file));
    std::ifstream{file, std::ios::binary}.read(reinterpret_cast<char*>(image.data()), std::ssize(image));
    return image;
  }

  static Image used_region(FlashGeometry geometry) {
    Board board{geometry};
    Data data = random_data(200);
    EXPECT_EQ(board.store("cold", {1, 2, 3}), Status::stored);
    EXPECT_TRUE(board.churn("hot", data, 1, 200));
    return {board.flash.bytes().begin(), board.flash.bytes().end()};
  }

  static Data read(Card& card, Key key) {
    Data data(9000);
    std::size_t size = 0;
    EXPECT_EQ(card.read(key, std::as_writable_bytes(std::span{data}), size).status, Status::loaded);
    data.resize(size);
    return data;
  }

  const fs::path path = std::string{::testing::UnitTest::GetInstance()->current_test_info()->name()} + ".bin";
  std::vector<FlashRegion> regions;
};

TEST_F(FlashDump, EveryCardInAChipIsFoundWithItsGeometry) {
  const std::vector<FlashRegion> placed = {
      {0, {1024, 3, 1}}, {8192, {4096, 4, 256}}, {32768, {1024, 9, 256}}, {66560, {3072, 2, 16}}};
  SimulatedFlash chip{{4096, 32, 1}};
  chip.fill_with_noise();
  Image image{chip.bytes().begin(), chip.bytes().end()};
  for (const FlashRegion& region : placed)
    std::ranges::copy(used_region(region.geometry), image.data() + region.offset);
  // One sector's header is enough, even with a flipped bit.
  std::fill_n(image.begin() + 66560, 3072 + 40, std::byte{});
  image[66560 + 3072 + 48 + 5] ^= std::byte{4};
  save(image);
  ASSERT_EQ(find_flash_regions(path, regions).status, Status::loaded);
  EXPECT_EQ(regions, placed);
}

TEST_F(FlashDump, EditingChangesTheRegionAloneAndReadingNothing) {
  Image image(20480, std::byte{0x11});
  const FlashRegion region{4096, {4096, 3, 1}};
  std::ranges::copy(used_region(region.geometry), image.begin() + 4096);
  save(image);
  {
    FileFlash flash{path, region};
    FlashCard card{flash};
    EXPECT_EQ(read(card, {"cold"}), (Data{1, 2, 3}));
    EXPECT_EQ(card.remove({"cold"}).status, Status::write_failed);
    EXPECT_TRUE(contents(path) == image);
  }
  const Data data = random_data(3000);
  {
    FileFlash flash{path, region, FileFlash::Mode::read_write};
    FlashCard card{flash};
    ASSERT_TRUE(card.write({"new"}, std::as_bytes(std::span{data})));
  }
  const Image edited = contents(path);
  EXPECT_EQ(std::count(edited.begin(), edited.begin() + 4096, std::byte{0x11}), 4096);
  EXPECT_EQ(std::count(edited.begin() + 16384, edited.end(), std::byte{0x11}), 4096);
  FileFlash flash{path, region};
  FlashCard card{flash};
  EXPECT_EQ(read(card, {"new"}), data);
}

TEST_F(FlashDump, SaysWhyThereIsNoCard) {
  EXPECT_EQ(find_flash_regions(path, regions).status, Status::unavailable);
  EXPECT_FALSE(FileFlash(path, {}, FileFlash::Mode::read_write).is_open());
  EXPECT_TRUE(FileFlash(path, {}, FileFlash::Mode::create).is_open());
  EXPECT_TRUE(contents(path) == Image(65536, std::byte{0xFF}));
  EXPECT_EQ(find_flash_regions(path, regions).status, Status::empty);

  Image image = used_region({1024, 4, 1});
  image.resize(3500);
  save(image);
  EXPECT_EQ(find_flash_regions(path, regions).cause, Cause::file_cut);
  FileFlash flash{path, {0, {1024, 4, 1}}};
  EXPECT_EQ(FlashCard{flash}.write({"game"}, {}).status, Status::unavailable);
}

TEST_F(FlashDump, ANewerFormatIsIncompatibleAndLeftAlone) {
  Board board;
  ASSERT_EQ(board.store("game", {1}), Status::stored);
  for (const auto& [at, size] : {std::pair{1, 20}, {25, 32}}) {
    const std::span<std::byte> frame = board.flash.bytes().subspan(at, size);
    frame[8] = std::byte{2};
    detail::store_little_endian(frame.data() + size, journal::crc32c(frame));
  }
  board.reboot();
  EXPECT_EQ(board.card().write({"game"}, {}).cause, Cause::newer_format);
  EXPECT_EQ(board.load("game").status, Status::incompatible);
  save({board.flash.bytes().begin(), board.flash.bytes().end()});
  EXPECT_EQ(find_flash_regions(path, regions).status, Status::incompatible);
}

// format-1.bin was written by the first release of the format. It must load for ever.
TEST_F(FlashDump, TheFirstFormatStillLoads) {
  const fs::path frozen = fs::path{MEMCARD_TEST_DATA} / "format-1.bin";
  ASSERT_TRUE(find_flash_regions(frozen, regions));
  ASSERT_EQ(regions, (std::vector<FlashRegion>{{0, {1024, 5, 1}}}));
  FileFlash flash{frozen, regions[0]};
  FlashCard card{flash};
  Data expected = random_data(1500);
  for (std::size_t save = 0; save < 300; ++save) ++expected[save * 37 % 1500];
  EXPECT_EQ(read(card, {"rpg", "2"}), expected);
  EXPECT_EQ(read(card, {"arcade"}), (Data{1, 2, 3}));
  EXPECT_FALSE(card.exists({"removed"}));
  EXPECT_EQ(card.verify([](const FlashFault&) { ADD_FAILURE(); }).status, Status::loaded);
}

}  // namespace
}  // namespace memcard::testing
