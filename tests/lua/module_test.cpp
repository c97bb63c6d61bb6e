#include <bitset>
#include <chrono>
#include <lua.hpp>
#include <map>
#include <variant>

#include "journal/delta.hpp"
#include "memcard/folder_card.hpp"
#include "memcard/launcher.hpp"
#include "memcard/lua.hpp"
#include "support/common.hpp"

namespace memcard {
namespace {

using namespace testing;

class LuaModule : public ::testing::Test {
 protected:
  LuaModule() {
    luaL_openlibs(state);
    luaL_requiref(state, "memcard", luaopen_memcard, 1);
    lua_pushstring(state, folder.path.c_str());
    lua_setglobal(state, "root");
  }
  ~LuaModule() override { lua_close(state); }

  /// Gives the error, if there is one.
  std::string run(const std::string& code) {
    return luaL_dostring(state, code.c_str()) ? lua_tostring(state, -1) : "";
  }
  HeapBuffer encoded(const std::string& expression) {
    HeapBuffer record;
    EXPECT_EQ(run("return " + expression), "");
    EXPECT_TRUE(gave(lua::Encoder{}.encode(state, -1, record), Status::stored));
    return record;
  }

  HookLog log;
  TemporaryFolder folder;
  FolderCard card{folder.path};
  lua_State* state = luaL_newstate();
};

TEST_F(LuaModule, PassesItsOwnTests) {
  EXPECT_EQ(run("assert(loadfile('" MEMCARD_TEST_DATA "/module_test.lua'))(root)"), "");
}

enum class Class { knight, witch };
struct Idle {};
struct Hero {
  char name[8] = "Wren";
  Class job = Class::witch;
  std::uint64_t gold = 1ULL << 40U;
  float speed = 1.5F;
  std::optional<int> curse;
  std::map<std::string, std::vector<std::int8_t>> bags{{"left", {-1, 2}}};
  std::variant<Idle, std::string> task{"fish"};
  std::chrono::milliseconds played{2500};
  std::bitset<10> doors{0x201};
  GameScores best{{"ZED", 12}};
};

TEST_F(LuaModule, ReadsACppSaveAndNeverReplacesIt) {
  Save<Hero> hero{card, "quest"};
  ASSERT_TRUE(hero.store());
  EXPECT_EQ(run(R"(
    local hero, status = memcard.read("quest", {root = root})
    assert(status == "loaded" and hero.name == "Wren" and hero.job == "witch" and hero.gold == 1 << 40)
    assert(hero.speed == 1.5 and hero.curse == nil and hero.bags.left[1] == -1 and hero.played == 2.5)
    assert(hero.task.type == "text" and hero.task.value == "fish")
    assert(hero.doors[10] and not hero.doors[2] and #hero.best == 1 and hero.best[1].name == "ZED")
    local save = memcard.open("quest", {root = root})
    assert(select(2, save:load()) == "incompatible" and not save:store({})))"),
            "");
  EXPECT_TRUE(gave(hero.load(), Status::loaded));
  hero.data.gold = UINT64_MAX;
  ASSERT_TRUE(hero.store());
  EXPECT_EQ(run("error(select(3, memcard.read('quest', {root = root})), 0)"),
            "incompatible: data.gold is a number that this Lua cannot hold");
}

TEST_F(LuaModule, SharesScoreTablesWithTheLauncher) {
  Save<ScoreBoard<GameScores>> scores{card, "snake", {.slot = "scores"}};
  scores.data.table.add("ZED", 1200);
  ASSERT_TRUE(scores.store());
  EXPECT_EQ(run("local table = memcard.scores('snake', {root = root})"
                "assert(#table:rows() == 1 and select(2, table:add('al', 900)) == 'stored')"),
            "");
  EXPECT_TRUE(gave(scores.load(), Status::migrated));
  EXPECT_EQ(scores.data.table.count(), 2);
  EXPECT_STREQ(scores.data.table[1].name, "AL ");
}

TEST_F(LuaModule, ARecordIsOneThatAnyReaderCanWalk) {
  const HeapBuffer record =
      encoded("(function(t) t.me = t return t end){1, 1 << 40, 0.5, true, {}, name = 'x'}");
  const Document document{record};
  Cursor cursor{document};
  cursor.skip(document.schema().root());
  EXPECT_TRUE(cursor.good());
  EXPECT_EQ(cursor.remaining(), 0U);
  EXPECT_EQ(Value{document}["lua"]["table"]["items"][1].name(), "i64");
}

TEST_F(LuaModule, ANarrowLuaRefusesAWideInteger) {
  const int top = lua_gettop(state) + 1;
  const Result result =
      lua::decode(state, Document{encoded("{coins = {-(1 << 31), 1 << 31}}")}, {.integer_bits = 32});
  EXPECT_TRUE(gave(result, Status::incompatible));
  EXPECT_TRUE(says(result, "data.coins[2]"));
  EXPECT_EQ(lua_gettop(state), top);
}

TEST_F(LuaModule, ASmallEditMakesASmallDelta) {
  ASSERT_EQ(run("world = {} for i = 1, 2000 do world['npc' .. i] = {hp = i, home = world} end"), "");
  const HeapBuffer before = encoded("world");
  ASSERT_EQ(run("world.aaa = {} world.npc900.hp = 70000 world.npc1500 = nil"), "");
  const HeapBuffer after = encoded("world");
  HeapBuffer delta;
  std::size_t moves = 0;
  ASSERT_TRUE(journal::encode_delta(before, after, after.size(), delta, moves));
  EXPECT_GT(after.size(), 50'000U);
  EXPECT_LT(delta.size(), 100U);
}

TEST_F(LuaModule, ARecordThatBreaksItsSchemaIsDamaged) {
  HeapBuffer record = encoded("{1, 2}");
  ASSERT_TRUE(record.resize(record.size() - 1));
  detail::store_little_endian(record.data() + layout::version_at, 1U);
  ASSERT_TRUE(card.write({"torn"}, record));
  EXPECT_EQ(run("local save = memcard.open('torn', {root = root}) local data, status = save:load()"
                "assert(status == 'damaged' and next(data) == nil and save:store({}))"),
            "");
  EXPECT_EQ(HookLog::statuses(), std::vector{Status::damaged});
}

}  // namespace
}  // namespace memcard
