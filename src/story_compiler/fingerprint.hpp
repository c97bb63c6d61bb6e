#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "story_compiler/program.hpp"

/// Saves hold these hashes, so they can never change. All come from the script's own language.
namespace memcard::story::detail {

std::uint32_t hash_text(std::string_view text, std::uint32_t seed);

/// The key of a symbol's first name, which renaming with `FORMERLY` leaves alone.
std::uint32_t first_key(const Program& program, std::uint32_t symbol);

constexpr std::uint32_t make_print(print::Sort sort, std::uint32_t voice, std::uint32_t content) {
  return (content & ~0x3FU) | 0x40U | (voice & print::voice_bits) | sort;
}

/// Sets a bit of `statement.words` for each word of `text`.
void add_words(Statement& statement, std::string_view text);

/// Counts each statement's twins, marks those that sections share, and sums up each section.
void relate_statements(Program& program);

struct Offer {
  const Node* node;
  std::uint32_t section;
  std::uint32_t item;
};

/// Gives each once-only option its marks: one for each pair of its section, its text and its target, so
/// that it stays picked when any one of the three changes.
void mark_once_options(Program& program, const std::vector<Offer>& offers);

}  // namespace memcard::story::detail
