#include <algorithm>
#include <string>
#include <vector>

#include "lua/binding.hpp"
#include "memcard/name_entry.hpp"
#include "memcard/score_view.hpp"
#include "memcard/scores.hpp"

namespace memcard::lua {
namespace {

struct Row {
  std::string name;
  double score = 0;
};

/// The fields of a `ScoreBoard`, so that Lua and the launcher load each other's tables.
struct Board {
  std::vector<Row> table;
  std::string initials;
  std::int32_t unnamed = -1;
};

struct Rules {
  std::size_t size;
  std::size_t name_length;
  bool lower_first;
};

struct Scores {
  static constexpr const char* type_name = "memcard.scores";

  Scores(const Address& address, const Rules& given)
      : rules{given}, card{address}, save{card.get(), address.game, address.options} {}

  /// From 0, or -1.
  [[nodiscard]] int rank(double score) const {
    const auto beats =
        rules.lower_first ? HighScores<Row, 1, Order::lower_first>::beats : HighScores<Row, 1>::beats;
    const std::vector<Row>& rows = save.data.table;
    const Row row{{}, score};
    const auto place =
        std::find_if(rows.begin(), rows.end(), [&](const Row& other) { return beats(row, other); }) -
        rows.begin();
    return std::isnan(score) || static_cast<std::size_t>(place) >= rules.size ? -1 : static_cast<int>(place);
  }

  void insert(int place, std::string_view name, double score) {
    char normal[NameEntry::max_length + 1];
    detail::normalise_name(name, {normal, rules.name_length + 1});
    std::vector<Row>& rows = save.data.table;
    const bool full = rows.size() >= rules.size;
    rows.insert(rows.begin() + place, {normal, score});
    if (full) rows.pop_back();
    save.data.initials = normal;
    save.data.unnamed = -1;
  }

  Rules rules;
  AddressedCard card;
  Save<Board> save;
};

Scores& self(lua_State* lua) { return Userdata<Scores>::check(lua); }

double check_score(lua_State* lua, int argument) {
  const double score = luaL_checknumber(lua, argument);
  luaL_argcheck(lua, !std::isfinite(score) || std::abs(score) < 0x1p53, argument,
                "a score must be below 2^53");
  return score;
}

void push_place(lua_State* lua, int place) { place < 0 ? lua_pushnil(lua) : lua_pushinteger(lua, place + 1); }

int rank(lua_State* lua) {
  push_place(lua, self(lua).rank(check_score(lua, 2)));
  return 1;
}

int add(lua_State* lua) {
  Scores& scores = self(lua);
  const std::string_view name = check_text(lua, 2);
  const double score = check_score(lua, 3);
  const int place = scores.rank(score);
  push_place(lua, place);
  if (place < 0) return 1;
  scores.insert(place, name, score);
  return 1 + push_status(lua, scores.save.store());
}

int rows(lua_State* lua) {
  const std::vector<Row>& table = self(lua).save.data.table;
  lua_newtable(lua);
  for (std::uint32_t i = 0; i < table.size(); ++i) {
    lua_createtable(lua, 0, 3);
    push_text(lua, table[i].name);
    lua_setfield(lua, -2, "name");
    push_number(lua, table[i].score);
    lua_setfield(lua, -2, "score");
    push_text(lua, ordinal(i + 1));
    lua_setfield(lua, -2, "place");
    lua_rawseti(lua, -2, static_cast<int>(i + 1));
  }
  return 1;
}

int initials(lua_State* lua) {
  push_text(lua, self(lua).save.data.initials);
  return 1;
}

int reload(lua_State* lua) { return push_outcome(lua, self(lua).save.load()); }
int store(lua_State* lua) { return push_outcome(lua, self(lua).save.store()); }

int remove(lua_State* lua) {
  Scores& scores = self(lua);
  const Result result = scores.save.remove();
  if (result) scores.save.reset();
  return push_outcome(lua, result);
}

}  // namespace

int open_scores(lua_State* lua) {
  static constexpr luaL_Reg methods[] = {
      {"rank", rank},   {"add", add},     {"rows", rows},     {"initials", initials},
      {"load", reload}, {"store", store}, {"remove", remove}, {}};
  const Address address = check_address(lua, "scores", " slot root size name_length order ");
  const std::string_view order = check_text_option(lua, "order").value_or("higher_first");
  if (order != "higher_first" && order != "lower_first")
    luaL_error(lua, "option 'order' must be \"higher_first\" or \"lower_first\"");
  const Rules rules{check_count(lua, "size", 10, 0xFFFF),
                    check_count(lua, "name_length", 3, NameEntry::max_length), order == "lower_first"};
  return 1 + push_status(lua, Userdata<Scores>::push(lua, methods, address, rules).save.load());
}

}  // namespace memcard::lua
