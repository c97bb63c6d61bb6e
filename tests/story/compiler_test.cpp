#include <map>

#include "game.hpp"
#include "memcard/story/builder.hpp"

namespace memcard::story::test {
namespace {

/// "problem line:column" for each diagnostic.
std::string problems(const Compiled& compiled) {
  std::string all;
  for (const Diagnostic& found : compiled.diagnostics) {
    EXPECT_FALSE(found.suggestion.empty()) << found.text();
    all += (all.empty() ? "" : ", ") + std::string{name(found.problem)} + " " + std::to_string(found.line) +
           ":" + std::to_string(found.column);
  }
  return all;
}

CompileOptions with_files(std::map<std::string, std::string> files) {
  return {.read = [files = std::move(files)](const std::filesystem::path& path) {
    const auto found = files.find(path.generic_string());
    return found == files.end() ? std::nullopt : std::optional{found->second};
  }};
}

TEST(StoryScript, TheFerryRunsAsItStands) {
  Game game{ferry()};
  EXPECT_EQ(problems(game.compiled), "");
  EXPECT_EQ(game.play(),
            "Mara: Is this the ferry to Orne?|Pilot: It leaves at 10:30, fog or no fog.|"
            "[Buy a ticket,Ask, politely, about the fog,Say nothing]");
  EXPECT_EQ(game.pick(1),
            "Mara: Is the fog bad?|Pilot: Here is the rule: if you can see Orne, it is about to rain.|"
            "Mara: One way, please.|Pilot: They all say that.|end");
}

TEST(StoryScript, HowItIsTypedChangesNothing) {
  const std::string plain = ferry();
  const std::string forms[] = {"\xEF\xBB\xBF" + plain,
                               replaced(plain, "\n", "\r\n"),
                               replaced(plain, "\n", "\r"),
                               replaced(plain, "\n", " \t\n\n"),
                               replaced(plain, "    ", "\t"),
                               replaced(plain, "    ", ""),
                               replaced(plain, "    ", "\u00A0"),
                               replaced(plain, "- ", "\u2013 "),
                               replaced(plain, "- ", "\u2014"),
                               replaced(plain, "- ", "\u2022\t"),
                               replaced(plain, "#", "# "),
                               replaced(plain, "Mara: ", "Mara\u00A0:"),
                               replaced(plain, "GOTO BUY_TICKET", "goto\tBuy_Ticket"),
                               replaced(plain, "DECISION\n", "Decision\n\n// three ways: all fine\n")};
  for (const std::string& form : forms)
    EXPECT_EQ(must_compile(form).image, must_compile(plain).image) << form;
  EXPECT_EQ(Game{"#A\nGOTO café_жук\n#CAFÉ_ЖУК\n> here"}.play(), "here|end");
  EXPECT_EQ(Game{"VAR a = “x”\nVAR n = –2\n#A\nSET N –= 1\nIF A = “x”\n> {n}\nendif"}.play(), "-3|end");
}

TEST(StoryScript, StartsAtStartElseAtTheFirstAndNeverFallsThrough) {
  EXPECT_EQ(Game{"#A\n> a\n#start\n> s\n#B\n> b"}.play(), "s|end");
  EXPECT_EQ(Game{"#A\n> a\n#B\n> b"}.play(), "a|end");
}

TEST(StoryScript, ASpeakerMayBeSpeltLikeAKeyword) {
  EXPECT_EQ(
      Game{"#A\nEND: a\nWait: b: c\nDECISION: d\nCall Centre: e\nDo Re (aside): f (g)\nIf:h\nGuard 2:3 men"}
          .play(),
      "END: a|Wait: b: c|DECISION: d|Call Centre: e|Do Re (aside): f (g)|If: h|Guard 2: 3 men|end");
}

TEST(StoryScript, AColonCanStandInAKeywordsLine) {
  EXPECT_EQ(Game{"VAR t = \"a: b\"\n#A\nDO clock(10:30, \"x, y\")\nSCENE song = cd:2\nIF t = \"a: b\"\n> "
                 "{t}\nEND IF\n"
                 "DECISION\n- Say: \"no, (never\", A IF random(1, 1) = 1 AND t != \",\""}
                .play(),
            "clock(10:30,x, y)|song=cd:2|a: b|[Say: \"no, (never\"]");
}

TEST(StoryScript, EachMistakeHasItsNameAndPlace) {
  const std::pair<std::string, const char*> cases[] = {
      {"", "no_sections 1:1"},
      {"Mara: hi\nMara: ho\n#A", "outside_section 1:1"},
      {"#A\n> a\n  #a\n> b", "duplicate_label 3:4"},
      {"#A\nFORMERLY B\nGOTO B\n#B", "duplicate_label 2:10"},
      {"#A B", "bad_name 1:2"},
      {"VAR and = 1\n#A", "bad_name 1:5"},
      {"VAR a = 1\nVAR A = true\n#A", "duplicate_variable 2:5"},
      {"#A\n  GOTO B", "unknown_target 2:8"},
      {"#A\nDECISION\n- é, B", "unknown_target 3:6"},
      {"#A\nIF visited(B)\nEND IF", "unknown_target 2:12"},
      {"#A\nDECISON\n- a, A\n- b, A", "unknown_keyword 2:1"},
      {"#A\nDECISON:\n- a, A", "unknown_keyword 2:1"},
      {"#A\nDECISION:\n- a, A", "bad_syntax 2:9"},
      {"#A\nGOT A", "unknown_keyword 2:1"},
      {"#A\nSETT a = \"b: c\"", "unknown_keyword 2:1"},
      {"#A\nDELAYY 0:30", "unknown_keyword 2:1"},
      {"#A\nThe fog lifts.", "unknown_keyword 2:1"},
      {"#A\nDo you think so?", "bad_syntax 2:8"},
      {"#A\nWait for me", "bad_syntax 2:6"},
      {"#A\n: hi", "bad_syntax 2:1"},
      {"#A\nDELAY 1,5", "bad_syntax 2:7"},
      {"#A\nDELAY -1", "bad_syntax 2:7"},
      {"#A\nDELAY 99999999999", "bad_syntax 2:7"},
      {"#A\n> a {", "bad_syntax 2:5"},
      {"#A\nSCENE a = {b}", "bad_syntax 2:11"},
      {"#A\nDECISION\n- no label", "bad_syntax 3:11"},
      {"#A\nDECISION\n- well, then", "unknown_target 3:9"},
      {"#A\nDECISION\n- well, then go", "bad_syntax 3:14"},
      {"#A\nDECISION\n> a", "empty_menu 2:1"},
      {"#A\n> a\n- b, A\n- c, A", "stray_option 3:1"},
      {"#A\n> {b}", "unknown_variable 2:4"},
      {"#A\nSET b = 1", "unknown_variable 2:5"},
      {"VAR n = 1.5\n#A", "type_error 1:9"},
      {"VAR n = 1\n#A\nSET n = \"x\"", "type_error 3:9"},
      {"VAR n = 1\n#A\nSET n = n + true", "type_error 3:13"},
      {"VAR n = 1\n#A\nSET n = n / 0", "type_error 3:13"},
      {"VAR n = 1\n#A\nSET n = 3000000000", "type_error 3:9"},
      {"VAR n = 1\n#A\nIF n\nEND IF", "type_error 3:4"},
      {"VAR t = \"\"\n#A\nSET t += \"x\"", "type_error 3:5"},
      {"VAR n = 1\n#A\nIF n > 1:\nEND IF", "bad_syntax 3:9"},
      {"VAR n = 1\n#A\nSET n = (1", "bad_syntax 3:11"},
      {"#A\nIF true\n> a\nEND", "unbalanced_if 2:1"},
      {"#A\nELSE\nEND IF", "unbalanced_if 2:1, unbalanced_if 3:1"},
      {"#A\nGOTO B\n#B\nGOTO A", "silent_loop 4:6"},
      {"VAR n = 0\n#A\nSET n += 1\nDELAY 1\nCALL B\nGOTO A\n#B", "silent_loop 6:6"},
      {"VAR f = true\n#A\nGOTO A IF f\n> a", "silent_loop 3:6"},
      {"#A\nCALL A\n> a", "endless_calls 2:1, silent_loop 2:6"},
      {"#A\n> caf\xE9", "bad_encoding 2:6"},
      {"#A\n> a\x1B[2J", "bad_encoding 2:4"},
      {std::string{"\xFF\xFE#\0A\0", 6}, "bad_encoding 1:1"},
      {"#A\n> " + std::string(70000, 'a'), "over_limit 2:1"},
      {"#A\nIF " + std::string(9000, '(') + "\nEND IF", "over_limit 2:1"},
      {"INCLUDE gone.story\n#A", "unreadable_file 1:9"},
  };
  for (const auto& [script, expected] : cases) {
    const Compiled compiled = compile(script, "script", with_files({}));
    EXPECT_EQ(problems(compiled), expected) << script.substr(0, 200);
    EXPECT_FALSE(compiled) << script.substr(0, 200);
  }
}

TEST(StoryScript, WarningsStillGiveAnImage) {
  const std::pair<const char*, const char*> cases[] = {
      {"#A\n> a\n#B\n> b", "unreachable_section 3:1"},
      {"#A\n> a\n#B\nENTRY\nGOTO C\n#C", ""},
      {"#A\nEND\n> a\n> b", "unreachable_line 3:1"},
      {"#A\nDECISION\n- a, A\n> b", "unreachable_line 4:1"},
      {"#A\nDECISION\n- a, A ONCE\n> b", ""},
      {"#A\nGOTO: A", "keyword_as_speaker 2:1"},
      {"#A\nMara:", "empty_line 2:6"},
      {"#A\n> a\nCALL B\n#B\nGOTO A", "endless_calls 3:1"},
      {"VAR n = 0\n#A\nSET n += 1\nGOTO A IF n < 9\n> a", ""},
      {"#A\nGOTO A IF random(1, 6) < 6\n> a", ""},
      {"#A\nCALL B\nGOTO A\n#B\n> b", ""},
  };
  for (const auto& [script, expected] : cases) EXPECT_EQ(problems(must_compile(script)), expected) << script;
}

TEST(StoryScript, ErrorsComeAtOnceWithSuggestions) {
  const Compiled compiled =
      compile("VAR coins = 1\n#START\nGTOO END\nSET cions = 2\nCALL TIKCET\nCALL TICKET\n#TICKET\n#Ticket",
              "a.story");
  ASSERT_EQ(compiled.diagnostics.size(), 4U);
  EXPECT_EQ(compiled.diagnostics[0].text(),
            "a.story:3:1: error: \"GTOO\" is not a keyword; did you mean GOTO? [unknown_keyword]");
  EXPECT_EQ(compiled.diagnostics[1].suggestion, "did you mean coins?");
  EXPECT_EQ(compiled.diagnostics[2].suggestion, "did you mean TICKET?");
  EXPECT_EQ(compiled.diagnostics[3].line, 8U);
  EXPECT_EQ(compiled.diagnostics[3].message, "the label Ticket also stands at a.story:7");
}

TEST(StoryScript, FilesAreIncludedOnceFromWhereTheyAreNamed) {
  const auto options = with_files({{"s/main", "INCLUDE act\\one\n#A\n> a\nINCLUDE \"act/one\"\nGOTO B"},
                                   {"s/act/one", "INCLUDE two\nINCLUDE ../main\n#B\n> {n}"},
                                   {"s/act/two", "VAR n = 2"},
                                   {"bad", "#A\nINCLUDE worse"},
                                   {"worse", "\n#A"}});
  Game game{compile_file("s/main", options)};
  EXPECT_EQ(game.play(), "a|2|end");
  EXPECT_EQ(game.compiled.files, (std::vector<std::string>{"s/main", "s/act/one", "s/act/two"}));
  EXPECT_EQ(compile_file("bad", options).diagnostics.at(0).text(),
            "worse:2:2: error: the label A also stands at bad:1; rename or remove one of the two "
            "[duplicate_label]");
  EXPECT_EQ(problems(compile("#A\nINCLUDE loose", "main", with_files({{"loose", "\n> a\n> b"}}))),
            "outside_section 2:1");
  EXPECT_EQ(problems(compile_file(MEMCARD_TEST_DATA)), "unreadable_file 1:1");
}

TEST(StoryScript, LabelsThatSavesWouldConfuseAreRefused) {
  std::string script;
  for (int i = 0; i < 100000; ++i) script += "#L" + std::to_string(i) + "\nENTRY\n";
  const Compiled compiled = compile(script);
  ASSERT_FALSE(compiled);
  EXPECT_EQ(compiled.diagnostics.at(0).problem, Problem::name_clash);
}

TEST(StoryBuilder, MakesTheImageOfTheSameScript) {
  Builder builder;
  builder.number("coins", -3, "gold").flag("wet", true).text("who", "Mara");
  builder.label("START")
      .formerly("DOCK")
      .scene("music", "gulls")
      .line("{who}", "I have {coins}.")
      .narration("Fog.");
  builder.set("coins", "coins * 2")
      .begin_if("wet")
      .wait()
      .otherwise("coins > 0")
      .command("shake", {"2", "hard"});
  builder.otherwise()
      .delay(std::chrono::milliseconds{1050})
      .end_if()
      .call("AWAY", "wet")
      .go_to("AWAY", "NOT wet");
  builder.decision({{"Stay", "START", true, "coins < 0"}, {"Go", "AWAY"}});
  builder.label("AWAY").return_from_call().label("OVER").entry().end();
  EXPECT_EQ(builder.build().image, must_compile(R"(
    VAR coins = -3 FORMERLY gold
    VAR wet = true
    VAR who = "Mara"
    #START
      FORMERLY DOCK
      SCENE music = gulls
      {who}: I have {coins}.
      > Fog.
      SET coins = coins*2
      IF wet
        WAIT
      ELSE IF coins > 0
        DO shake(2, hard)
      ELSE
        DELAY 1.05
      END IF
      CALL AWAY IF wet
      GOTO AWAY IF not wet
      DECISION
        - Stay, START ONCE IF coins < 0
        - Go, AWAY
    #AWAY
      RETURN
    #OVER
      ENTRY
      END)")
                                       .image);
}

TEST(StoryBuilder, ReportsMistakesByTheNumberOfTheCall) {
  const Compiled compiled =
      Builder{}.label("A").decision({}).line("a", "b\x01").go_to("B").begin_if("").build();
  EXPECT_EQ(problems(compiled),
            "empty_menu 2:1, bad_encoding 3:1, unknown_target 4:1, bad_syntax 5:1, unbalanced_if 5:1");
}

}  // namespace
}  // namespace memcard::story::test
