#pragma once

#include <cstddef>
#include <string_view>

#include "story_compiler/draft.hpp"
#include "story_compiler/spelling.hpp"

namespace memcard::story::detail {

struct Keyword {
  std::string_view word;
  Node::Type type;
  std::string_view example;
};

/// `INCLUDE` leaves no node in the draft.
inline constexpr Keyword keywords[] = {
    {"DECISION", Node::Type::decision, "DECISION"},
    {"GOTO", Node::Type::go, "GOTO LABEL or GOTO LABEL IF condition"},
    {"CALL", Node::Type::call, "CALL LABEL or CALL LABEL IF condition"},
    {"SET", Node::Type::set, "SET name = value"},
    {"IF", Node::Type::begin_if, "IF condition"},
    {"ELSE", Node::Type::otherwise, "ELSE or ELSE IF condition"},
    {"END", Node::Type::end, "END or END IF"},
    {"ENDIF", Node::Type::end_if, "END IF"},
    {"RETURN", Node::Type::leave, "RETURN"},
    {"DELAY", Node::Type::delay, "DELAY 1.5"},
    {"WAIT", Node::Type::wait, "WAIT"},
    {"DO", Node::Type::command, "DO name or DO name(argument, argument)"},
    {"SCENE", Node::Type::scene, "SCENE name = value"},
    {"VAR", Node::Type::variable, "VAR name = value"},
    {"FORMERLY", Node::Type::formerly, "FORMERLY OLD_LABEL"},
    {"ENTRY", Node::Type::entry, "ENTRY"},
    {"INCLUDE", Node::Type::broken, "INCLUDE file.story"},
};

inline const Keyword* find_keyword(std::string_view word) {
  for (const Keyword& keyword : keywords) {
    if (same_letters(keyword.word, word)) return &keyword;
  }
  return nullptr;
}

inline Guess guess_keyword(std::string_view word, std::size_t most_slips) {
  Guess guess{word, most_slips};
  for (const Keyword& keyword : keywords) guess.offer(keyword.word);
  return guess;
}

}  // namespace memcard::story::detail
