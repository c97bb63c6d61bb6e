#include "cli/desk.hpp"
#include "formats/wii_sample.hpp"
#include "memcard/file_flash.hpp"
#include "memcard/flash_card.hpp"
#include "memcard/zstd.hpp"

namespace memcard::testing {
namespace {

namespace fs = std::filesystem;
using Places = Desk;

TEST_F(Places, AFolderNeedsAChoiceWhenItHoldsSeveral) {
  put(record_of(Game{}));
  put(record_of(Game{.gold = 2}), "2");
  ASSERT_TRUE(card.write({"Other Game", "../x"}, record_of(Hero{"Cy"})));
  const std::string listing = ok({"list", "."});
  EXPECT_TRUE(has(listing, "Other Game  ../x"));
  EXPECT_TRUE(has(listing, "rpg         main"));
  EXPECT_EQ(json({"list", "rpg/"}), json({"list", "rpg/saves"}));
  EXPECT_TRUE(refuses({"show", "rpg"}, 2, "holds 2 saves; name one: rpg/saves/2.sav, rpg/saves/main.sav"));
  EXPECT_TRUE(refuses({"show", "rpg", "--slot", "3"}, 2, "has no save"));
  EXPECT_TRUE(refuses({"set", main_file, "--slot", "2", "gold=1"}, 2, "has no save"));
  EXPECT_TRUE(has(ok({"show", "rpg", "--slot", "2"}), "gold: 2\n"));
  EXPECT_TRUE(has(ok({"show", ".:Other Game"}), "Cy"));
}

TEST_F(Places, AMailedFileWorksUnderAnyName) {
  put(record_of(Game{}));
  put(record_of(Game{.gold = 2}));
  fs::copy_file(at(main_file), at("bug report (1).dat"));
  fs::create_symlink("bug report (1).dat", at("link"));
  EXPECT_TRUE(refuses({"set", "bug report (1).dat", "gold=x"}, 2, "whole number"));
  ok({"set", "link", "gold=3"});
  EXPECT_TRUE(fs::is_symlink(at("link")));
  EXPECT_TRUE(refuses({"copy", "link", "."}, 2, "--to-game"));
  ok({"copy", "bug report (1).dat", "rpg", "--to-slot", "2"});
  EXPECT_EQ(load("2").gold, 3);

  spoil("link", "memcard");
  EXPECT_EQ(run({"verify", "link"}).exit, 1);
  EXPECT_TRUE(run({"show", "link"}).printed("gold: 3"));
  write_file(at("zeros.sav"), ByteVector(9000));
  EXPECT_TRUE(run({"verify", "zeros.sav"}).printed("zeros.sav: damaged"));
  EXPECT_TRUE(refuses({"set", "zeros.sav", "gold=1"}, 1, "damaged"));
}

#if MEMCARD_HAS_ZSTD
TEST_F(Places, ACompressedSaveIsReadAndEdited) {
  card.use(zstd());
  put(record_of(Game{.party = std::vector<Hero>(50'000, {"Clone", 1})}));
  ASSERT_TRUE(gave(FolderCard{folder.path}.verify({"rpg"}), Status::incompatible, Cause::needs_compression));
  ok({"verify", main_file, "--deep"});
  ok({"set", main_file, "party[49999].hp=7"});
  EXPECT_EQ(load().party.back().hp, 7);
}
#endif

TEST_F(Places, PlainBytesAreShownAsBytes) {
  put(bytes_of("hi\x1b"));
  EXPECT_TRUE(has(ok({"show", main_file}), "3 plain bytes\n00000000  68 69 1b "));
  EXPECT_EQ(json({"show", main_file}), R"({"bytes": [104, 105, 27]})");
  ok({"set", main_file, "bytes[2]=33"});
  EXPECT_EQ(get(), copy_of(bytes_of("hi!")));
  EXPECT_TRUE(refuses({"check", main_file, main_file}, 1, "no schema"));
}

class Chip : public Desk {
 protected:
  static constexpr FlashRegion region{0x20000, {4096, 8, 1}};

  Chip() {
    ByteVector image(0x40000, std::byte{0xFF});
    std::fill_n(image.begin(), 0x9000, std::byte{0x42});
    write_file(at("chip.bin"), image);
    write({"arcade"}, record_of(Game{.party = {{"Flashy"}}}));
    write({"puzzle", "2"}, record_of(Hero{"Cy"}));
  }

  void write(Key key, Bytes record, FlashRegion where = region) const {
    FileFlash flash{at("chip.bin"), where, FileFlash::Mode::read_write};
    EXPECT_TRUE(gave(FlashCard{flash}.write(key, record), Status::stored));
  }

  [[nodiscard]] ByteVector read(Key key, const char* file = "chip.bin", FlashRegion where = region) const {
    FileFlash flash{at(file), where};
    HeapBuffer record;
    EXPECT_TRUE(gave(FlashCard{flash}.read(key, record), Status::loaded));
    return copy_of(record);
  }
};

TEST_F(Chip, ListFindsTheCardAndChartsItsWear) {
  const auto before = disk();
  const std::string listing = ok({"list", "chip.bin"});
  for (const char* text : {"chip.bin at 0x20000: 8 sectors of 4096 bytes, sound", "bytes are free",
                           "puzzle  2 ", "SECTOR  ERASES", "####", "in use"})
    EXPECT_TRUE(has(listing, text));
  EXPECT_TRUE(has(json({"list", "chip.bin"}), R"("cards": [{"offset": 131072, "sector_size": 4096)"));
  EXPECT_TRUE(refuses({"show", "chip.bin"}, 2, "chip.bin:arcade/main"));
  EXPECT_TRUE(has(ok({"show", "chip.bin:arcade"}), "Flashy"));
  ok({"verify", "chip.bin"});
  EXPECT_EQ(disk(), before);

  write({"arcade"}, record_of(Game{}), {0x30000, {4096, 4, 1}});
  EXPECT_TRUE(refuses({"show", "chip.bin:arcade"}, 2, "--offset 0x30000"));
  EXPECT_TRUE(has(ok({"show", "chip.bin:arcade", "--offset", "0x30000"}), "Ann"));
  EXPECT_TRUE(refuses({"list", "chip.bin", "--offset", "4096"}, 2, "0x20000 0x30000"));
}

TEST_F(Chip, SetChangesOneSaveAndNothingOutsideTheCard) {
  const ByteVector before = read_file(at("chip.bin"));
  ok({"set", "chip.bin", "--game", "arcade", "gold=9999"});
  EXPECT_EQ(read({"arcade"}), record_of(Game{.gold = 9999, .party = {{"Flashy"}}}));
  EXPECT_EQ(read({"puzzle", "2"}), record_of(Hero{"Cy"}));
  const ByteVector after = read_file(at("chip.bin"));
  ASSERT_EQ(after.size(), before.size());
  EXPECT_TRUE(std::equal(before.begin(), before.begin() + 0x20000, after.begin()));
  EXPECT_TRUE(std::equal(before.begin() + 0x28000, before.end(), after.begin() + 0x28000));
}

TEST_F(Chip, VerifyTellsAMendedBitFromLostBytes) {
  spoil("chip.bin", "Flashy", std::byte{4});
  EXPECT_TRUE(has(ok({"verify", "chip.bin"}), "a bit of arcade/main is flipped at 0x20"));
  spoil("chip.bin", "lashy");
  const Ran ran = run({"verify", "chip.bin"});
  EXPECT_TRUE(ran.exit == 1 && ran.printed("are lost at 0x20") && ran.printed("arcade/main: damaged")) << ran;
  fs::resize_file(at("chip.bin"), 0x24000);
  EXPECT_TRUE(refuses({"verify", "chip.bin"}, 1, "cut short"));
}

TEST_F(Chip, CopyMovesASaveBothWays) {
  ok({"copy", "chip.bin:arcade", ".", "--to-game", "rpg"});
  EXPECT_EQ(get(), read({"arcade"}));
  ok({"set", main_file, "gold=7"});
  EXPECT_TRUE(refuses({"copy", main_file, "chip.bin:arcade"}, 1, "--force"));
  ok({"copy", main_file, "chip.bin:arcade", "--force"});
  EXPECT_EQ(read({"arcade"}), get());

  EXPECT_TRUE(has(ok({"history", "chip.bin:arcade"}), "1  kept"));
  ok({"restore", "chip.bin:arcade", "1"});
  EXPECT_TRUE(has(ok({"show", "chip.bin:arcade"}), "gold: 120"));

  ok({"copy", "chip.bin:puzzle", "fresh"});
  EXPECT_TRUE(fs::exists(at("fresh/puzzle/saves/2.sav")));
  ok({"copy", "chip.bin:puzzle", "saves.old"});
  EXPECT_TRUE(fs::is_directory(at("saves.old")));
  EXPECT_TRUE(refuses({"copy", "chip.bin:puzzle", "new.bin:a/b"}, 2, "--to-game"));
  ok({"copy", "chip.bin:puzzle", "mail.sav"});
  EXPECT_EQ(ok({"diff", "mail.sav", "fresh"}), "");
}

TEST_F(Chip, CopyMakesACardOnlyWhereFlashIsBlank) {
  put(record_of(Game{}));
  ok({"copy", "rpg", "new.bin", "--sectors", "4", "--program-size", "8"});
  EXPECT_EQ(read({"rpg"}, "new.bin", {0, {4096, 4, 8}}), get());

  ByteVector firmware(0x20000, std::byte{0xFF});
  firmware[0x3000] = {};
  write_file(at("firmware.bin"), firmware);
  EXPECT_TRUE(refuses({"copy", "rpg", "firmware.bin"}, 1, "not blank at 0x3000"));
  ok({"copy", "rpg", "firmware.bin", "--offset", "0x10000"});
  EXPECT_EQ(read({"rpg"}, "firmware.bin", {0x10000, {}}), get());

  EXPECT_TRUE(refuses({"copy", "rpg", "odd.bin", "--sector-size", "100"}, 1, "cannot make"));
  EXPECT_TRUE(refuses({"copy", put(ByteVector(100'000), "big"), "small.bin"}, 1, "small.bin"));
}

TEST_F(Chip, ACardWithALargerTableIsRead) {
  FileFlash flash{at("many.bin"), {}, FileFlash::Mode::create};
  std::vector<FlashRecord> table(40);
  FlashCard many{flash, table};
  for (int i = 0; i < 40; ++i) ASSERT_TRUE(many.write({"game", std::to_string(i)}, bytes_of("x")));
  EXPECT_TRUE(has(ok({"list", "many.bin"}), "40 saves"));
}

class OtherPrograms : public Desk {
 protected:
  OtherPrograms() { fs::copy(MEMCARD_SAMPLES, folder.path); }
};

TEST_F(OtherPrograms, ScoreTable) {
  const Ran shown = run({"show", "scores.txt", "--csv"});
  EXPECT_TRUE(shown.printed("\"AL\",9000,2026-03-02T18:04:11.25Z\r\n") && shown.complained("line 3"))
      << shown;
  EXPECT_EQ(run({"verify", "scores.txt"}).exit, 1);
  EXPECT_TRUE(refuses({"set", "scores.txt", "rows[0].name=ZELDA"}, 1, "three characters"));
  const ByteVector before = read_file(at("scores.txt"));
  EXPECT_EQ(run({"set", "scores.txt", "rows[3].score=5"}).exit, 0);
  EXPECT_EQ(read_file(at("scores.txt.bak")), before);
  ok({"verify", "scores.txt"});
  EXPECT_EQ(run({"diff", "scores.txt.bak", "scores.txt"}).out, "rows[3].score: 1800 -> 5\n");
  EXPECT_TRUE(refuses({"copy", "scores.txt", "x.sav"}, 1, "only the game"));
}

TEST_F(OtherPrograms, ChiliSave) {
  EXPECT_TRUE(json({"show", "chili-save0"})
                  .starts_with(R"({"magic": 1212372035, "version": 1, "bytes": [2, 0, 1, 90,)"));
  EXPECT_TRUE(has(ok({"verify", "chili-save0"}), "no checksum"));
  ByteVector wanted = read_file(at("chili-save0"));
  wanted[8] = std::byte{9};
  ok({"set", "chili-save0", "bytes[0]=9"});
  EXPECT_EQ(read_file(at("chili-save0")), wanted);
  EXPECT_TRUE(refuses({"set", "chili-save0", "bytes[48]=9"}, 1, "48 bytes"));
}

TEST_F(OtherPrograms, NewSuperMarioBrosWii) {
  if (MEMCARD_HAS_NSMBW == 0) GTEST_SKIP() << "built without zlib";
  constexpr const char* file = "wiimj2d.sav";
  wii::Image image = wii::sample();
  write_file(at(file), image);
  EXPECT_EQ(ok({"verify", file}), "wiimj2d.sav: sound\n  the save is from Europe (P)\n");
  EXPECT_TRUE(has(ok({"show", file}), "  region: \"europe\"\n"));
  EXPECT_TRUE(has(ok({"import", file, "-"}, ok({"show", file, "--json"})), "nothing changed"));
  EXPECT_TRUE(refuses({"set", file, "header.last_slot=3"}, 1, "0, 1 or 2"));
  EXPECT_TRUE(refuses({"set", file, "header.free_mode_plays[1][3]=10001"}, 1, "up to 10000"));

  ok({"set", file, "saves[1].lives[3]=99", "header.region=japan"});
  wii::put(image, wii::slot_at(1) + 0x025, 99);
  wii::put(image, 3, 'J');
  wii::seal(image);
  EXPECT_EQ(read_file(at(file)), image);
  EXPECT_EQ(ok({"diff", "wiimj2d.sav.bak", file}),
            "header.region: \"europe\" -> \"japan\"\nsaves[1].lives[3]: 5 -> 99\n");

  wii::put(image, 3, 'X');
  write_file(at(file), image);
  EXPECT_TRUE(has(ok({"verify", file}), "an unknown region (X)"));
  image[wii::slot_at(2) + 0x900] ^= std::byte{1};
  write_file(at(file), image);
  const Ran ran = run({"verify", file});
  EXPECT_TRUE(ran.exit == 1 && ran.printed("saves[2] at 0x19A0 fails its checksum")) << ran;
  EXPECT_TRUE(run({"set", file, "saves[2].score=0"}).complained("fails its checksum"));
  ok({"verify", file});
}

}  // namespace
}  // namespace memcard::testing
