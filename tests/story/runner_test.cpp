#include <cstring>
#include <set>

#include "game.hpp"

namespace memcard::story::test {
namespace {

std::string value_of(const std::string& type, const std::string& expression) {
  return Game{"VAR zero = 0\nVAR who = \"Mara\"\nVAR x = " + type + "\n#A\nSET x = " + expression + "\n> {x}"}
      .next();
}

TEST(StoryRunner, GivesEveryKindOfEvent) {
  Game game{
      "VAR n = 2\n#A\nSCENE sky = grey\nDELAY .25\nWAIT\nDO ring\nDO give(rope, {n})\n> {{{n}}}\nSCENE sky "
      "=\nEND"};
  EXPECT_EQ(game.resumed.match, Match::fresh);
  EXPECT_EQ(game.play(), "sky=grey|delay 250|wait|ring()|give(rope,2)|{2}|sky=|end");
  EXPECT_EQ(game.next(), "end");
}

TEST(StoryRunner, Expressions) {
  EXPECT_EQ(value_of("0", "2 + 3 * 4 - -(10 - 4) / 4 % 7"), "15");
  EXPECT_EQ(value_of("0", "10 - 3 - 2"), "5");
  EXPECT_EQ(value_of("0", "2147483647 + 1"), "2147483647");
  EXPECT_EQ(value_of("0", "-2147483647 * 9"), "-2147483648");
  EXPECT_EQ(value_of("0", "(-2147483647 - 1) / -1"), "2147483647");
  EXPECT_EQ(value_of("0", "visits(a)"), "1");
  EXPECT_EQ(value_of("false", "1 <= 1 AND 2 >= 2 AND 1 < 2 AND 2 > 1 AND 1 <> 2 AND NOT 1 == 2"), "true");
  EXPECT_EQ(value_of("false", "true OR false AND false"), "true");
  EXPECT_EQ(value_of("true", "who = \"mara\" OR who != \"Mara\""), "false");
  EXPECT_EQ(value_of("true", "zero != 0 AND 1 / zero = 1"), "false");
  EXPECT_EQ(value_of("false", "zero = 0 OR 1 / zero = 1"), "true");
  EXPECT_EQ(value_of("\"\"", "who"), "Mara");
}

TEST(StoryRunner, BranchesAndCalls) {
  EXPECT_EQ(Game{R"(
    VAR n = 0
    #A
      SET n += 1
      IF n = 1
        > one
      ELSE IF n = 2
        CALL B
        > two
      ELSE
        IF visits(A) = 9
          CALL D
        END IF
      END IF
      GOTO A
    #B
      GOTO C
    #C
      > c
      RETURN
    #D
      > {n}
      END)"}
                .play(),
            "one|c|two|9|end");
}

TEST(StoryRunner, MenusHideWhatIsSpentOrClosed) {
  Game game{
      "VAR n = 0\n#A\nSET n += 1\nDECISION\n- a{n}, A ONCE\n- b, A ONCE IF n > 1\n- b, A ONCE\n> none left"};
  EXPECT_FALSE(game.runner.choose(0));
  EXPECT_EQ(game.play(), "[a1,b]");
  EXPECT_EQ(game.next(), "[a1,b]");
  EXPECT_FALSE(game.runner.choose(2));
  EXPECT_EQ(game.pick(1), "[a2,b]");
  EXPECT_EQ(game.pick(0), "[b]");
  EXPECT_EQ(game.pick(0), "none left|end");
}

TEST(StoryRunner, RandomNumbersFollowTheSeedAndTheSave) {
  const char* script = "VAR n = 0\n#A\nSET n = random(1, 6)\n> {n}\nGOTO A";
  const auto rolls = [](auto& game) {
    std::string all;
    for (int i = 0; i < 60; ++i) all += game.next();
    return all;
  };
  Game game{script};
  game.runner.start(7);
  const std::string first = rolls(game);
  EXPECT_EQ((std::set<char>{first.begin(), first.end()}), (std::set{'1', '2', '3', '4', '5', '6'}));
  Game later{script, game.state};
  later.next();
  EXPECT_EQ(rolls(later), rolls(game));
  game.runner.start(7);
  EXPECT_EQ(rolls(game), first);
  game.runner.start(8);
  EXPECT_NE(rolls(game), first);
}

TEST(StoryRunner, ARandomMenuIsTheSameOnResuming) {
  const char* script = "#A\nDECISION\n- a, A\n- b, A IF random(0, 1) = 1\n- c, A IF random(0, 1) = 1";
  Game game{script};
  std::set<std::string> menus;
  for (int i = 0; i < 40; ++i, game.runner.choose(0)) {
    const std::string menu = game.next();
    EXPECT_EQ((Game{script, game.state}.next()), menu);
    menus.insert(menu);
  }
  EXPECT_EQ(menus.size(), 4U);
}

TEST(StoryRunner, TheGameReadsWritesAndJumps) {
  Game game{
      "VAR n = 1\nVAR f = false\nVAR t = \"\"\n#A\nSCENE sky = red\nCALL B\n> back\n#B\n> b\n#C\nENTRY\n> "
      "{n} {f} {t}"};
  game.until("b");
  EXPECT_TRUE(game.runner.set_number("N", -5) && game.runner.set_flag("f", true) &&
              game.runner.set_text("t", "{n}"));
  EXPECT_FALSE(game.runner.set_number("f", 1) || game.runner.set_text("t", std::string(49, 'x')));
  EXPECT_FALSE(game.runner.number("t") || game.runner.visits("D") || game.runner.jump("D"));
  EXPECT_EQ(game.runner.number("n"), -5);
  EXPECT_EQ(game.runner.flag("f"), true);
  EXPECT_EQ(game.runner.text("t"), "{n}");
  EXPECT_EQ(game.runner.scene("sky"), "red");
  EXPECT_EQ(game.runner.section(), "B");
  EXPECT_TRUE(game.runner.jump("c"));
  EXPECT_EQ(game.play(), "-5 true {n}|end");
  EXPECT_EQ(game.runner.visits("C"), 1);
}

TEST(StoryRunner, FaultsStopTheStoryAndAPatchMendsThem) {
  Game dividing{"VAR n = 0\n#A\n> a\nSET n = 6 / n\n> {n}"};
  EXPECT_EQ(dividing.play(), "a|the script divides by zero");
  EXPECT_EQ(dividing.runner.next().fault, Fault::divided_by_zero);
  EXPECT_EQ((Game{"VAR n = 0\n#A\n> a\nSET n = 6 / (n + 1)\n> {n}", dividing.state}.play()), "6|end");
  EXPECT_EQ(Game{"VAR n = 0\n#A\nSET n = 0\nGOTO A IF n = 0\n> a"}.runner.next().fault, Fault::endless_loop);
  EXPECT_EQ(Game{"#A\n> a\nCALL A"}.play(), "a|a|a|a|a|a|a|a|a|calls are nested deeper than Capacity::calls");
}

TEST(StoryRunner, RefusesAStoryTooLargeForItsState) {
  constexpr Capacity tiny{.sections = 3,
                          .once_options = 0,
                          .numbers = 0,
                          .texts = 1,
                          .text_bytes = 4,
                          .calls = 1,
                          .effects = 2,
                          .options = 1,
                          .line_bytes = 10,
                          .history = 0};
  const std::pair<const char*, const char*> cases[] = {
      {"#A\n#B\n#C\n#D", "sections to 4"},
      {"#A\nDECISION\n- a, A ONCE", "once_options to 1"},
      {"VAR n = 0\n#A", "numbers to 1"},
      {"#A\nSCENE a = 1\nSCENE b = 1", "texts to 2"},
      {"#A\nSCENE a = 12345", "text_bytes to 8"},
      {"#A\nCALL B\n#B\nCALL C\n#C", "calls to 2"},
      {"#A\nDO a\nCALL B\n#B\nDO b", "effects to 3"},
      {"#A\nDO a(1, 2)", "options to 2"},
      {"VAR t = \"\"\n#A\n> 1234567{t}", "line_bytes to 15"}};
  for (const auto& [script, remedy] : cases) {
    Game<tiny> game{script};
    EXPECT_EQ(std::string{game.resumed.message()},
              std::string{"the story is too large for its state; raise Capacity::"} + remedy);
    EXPECT_EQ(game.runner.next().fault, Fault::too_large);
    EXPECT_EQ(game.state.stamp, 0U);
  }
  Game<tiny> fits{"#A\nSCENE a = 1234\nCALL B\n#B\n> b\n> c"};
  EXPECT_EQ(fits.play(), "a=1234|b|c|end");
  EXPECT_FALSE(fits.runner.back());
}

TEST(StoryRunner, NoticesAStateThatWasLoadedOrResetUnderIt) {
  Game game{ferry()};
  game.until("Pilot: It leaves at 10:30, fog or no fog.");
  const auto saved = game.state;
  game.play();
  game.pick(0);
  game.state = saved;
  EXPECT_EQ(game.next(), "Pilot: It leaves at 10:30, fog or no fog.");
  EXPECT_EQ(game.runner.visits("BUY_TICKET"), 0);
  game.state = {};
  EXPECT_EQ(game.next(), "Mara: Is this the ferry to Orne?");
}

TEST(StoryRunner, GivesTheSceneAgainOnResuming) {
  const std::string script =
      "#A\nSCENE sky = grey\nSCENE left = Mara\nSCENE sky = red\nSCENE left =\nGOTO B\n#B\n> a\n> b";
  const auto saved = Game{script}.until("b").state;
  EXPECT_EQ((Game{script, saved}.play()), "sky=red|b|end");
  const auto patched =
      replaced(script, "> a", "SCENE song = one\nSCENE song = two\nIF false\nSCENE song = no\nEND IF\n> a");
  EXPECT_EQ((Game{patched, saved}.play()), "sky=red|song=two|b|end");
}

TEST(StoryBack, UndoesVariablesVisitsPicksAndScenes) {
  Game game{
      "VAR n = 0\n#A\n> a{n}\nDECISION\n- x, B ONCE\n- y, A\n#B\nSET n = random(5, 5000)\nSCENE sky = "
      "red\nCALL C\n> b\n#C\nWAIT\n> c"};
  EXPECT_FALSE(game.runner.back());
  game.play();
  game.next();
  const auto at_menu = game.state;
  EXPECT_EQ(game.pick(0), "sky=red|wait|c|b|end");
  const auto rolled = game.runner.number("n");
  EXPECT_TRUE(game.runner.back());
  EXPECT_TRUE(game.runner.back());
  EXPECT_EQ(game.until("c").runner.number("n"), rolled);
  EXPECT_TRUE(game.runner.back());
  EXPECT_EQ(game.play(), "sky=|[x,y]");
  EXPECT_EQ(std::memcmp(&game.state, &at_menu, sizeof at_menu), 0);
  EXPECT_TRUE(game.runner.back());
  EXPECT_FALSE(game.runner.can_go_back());
  EXPECT_EQ(game.play(), "sky=|a0|[x,y]");
  game.pick(0);
  EXPECT_EQ(game.runner.number("n"), rolled);
}

TEST(StoryBack, StopsAtACommandUnlessTheGameAllowsIt) {
  Game game{"#A\n> a\nDO pay\n> b\nDO shake\n> c"};
  game.until("shake()").runner.allow_back();
  game.until("c");
  EXPECT_TRUE(game.runner.back());
  EXPECT_EQ(game.next(), "b");
  EXPECT_FALSE(game.runner.back());
}

TEST(StoryBack, ReachesAsFarAsItsHistory) {
  Game game{"VAR n = 0\n#A\nSET n += 1\n> {n}\nGOTO A"};
  game.until("500");
  int line = 500;
  while (game.runner.back()) {
    ASSERT_EQ(game.next(), std::to_string(--line));
    ASSERT_EQ(game.runner.visits("A"), line);
  }
  EXPECT_LT(line, 475);
  EXPECT_GT(line, 1);
}

TEST(StoryReadLog, KnowsLinesAcrossPlaythroughsEditsAndCapacities) {
  const auto read = [](const std::string& script, auto& log) {
    Game game{script};
    EXPECT_TRUE(game.runner.keep(log));
    std::string marks;
    while (const Event event = game.runner.next()) marks += event.read_before ? "r" : "-";
    return marks;
  };
  ReadLog<8> log;
  EXPECT_EQ(read("#A\n> a\n> ...\n> b\n> c\nEND\n> ...\n#B\n> ...", log), "----");
  ReadLog<50> larger{.spread = log.spread};
  std::ranges::copy(log.lines, larger.lines);
  EXPECT_EQ(read("#Z\nFORMERLY A\n> new\n> a\n> ...\n> b!\n> ...\nGOTO B\n#B\n> ...\n> c", larger),
            "-rr---r");
  ReadLog<1> small;
  EXPECT_FALSE(Game{ferry()}.runner.keep(small));
}

}  // namespace
}  // namespace memcard::story::test
