#include "story_compiler/fingerprint.hpp"

#include <algorithm>
#include <array>
#include <span>

#include "journal/crc32c.hpp"
#include "story/key.hpp"
#include "story_compiler/spelling.hpp"

namespace memcard::story::detail {

std::uint32_t hash_text(std::string_view text, std::uint32_t seed) {
  return mix(seed, journal::crc32c(std::as_bytes(std::span{text})));
}

std::uint32_t first_key(const Program& program, std::uint32_t symbol) {
  const Symbol& found = program.symbols[symbol];
  if (found.kind == Kind::section) return found.value;
  const std::string_view former = program.declarations[symbol]->extra;
  return former.empty() ? found.key : key_of(found.kind, trim(former.substr(0, former.find(','))));
}

void add_words(Statement& statement, std::string_view text) {
  std::uint64_t bits = 0;
  std::uint32_t hash = 0;
  // Written without branches, as this is the compiler's hottest loop.
  const auto take = [&](unsigned byte) {
    const unsigned lower = byte | 0x20U;
    const bool letter = static_cast<bool>(static_cast<int>(lower - 'a' < 26) |
                                          static_cast<int>(byte - '0' < 10) | static_cast<int>(byte >= 0x80));
    // Scripts of three bytes a character have no spaces, so there each character is a word.
    const std::uint32_t goes_on = 0 - static_cast<std::uint32_t>(letter & (byte < 0xE0));
    bits |= std::uint64_t{(hash & ~goes_on) != 0} << (hash >> 26U);
    hash = ((hash & goes_on) + (letter ? lower : 0)) * 0x9E3779B1U;
  };
  for (const char byte : text) take(static_cast<unsigned char>(byte));
  take(' ');
  statement.words[0] |= static_cast<std::uint32_t>(bits);
  statement.words[1] |= static_cast<std::uint32_t>(bits >> 32U);
}

void relate_statements(Program& program) {
  struct Group {
    std::uint32_t section = none;
    std::uint32_t count = 0;
    bool shared = false;
  };
  std::vector<Group> groups;
  groups.reserve(program.statements.size());
  std::vector<std::uint32_t> group_of(program.statements.size());
  KeyTable table{program.statements.size()};

  for (std::uint32_t index = 0; index < size_of(program.sections); ++index) {
    Section& section = program.sections[index];
    const std::uint32_t end = section.first + section.length;
    for (std::uint32_t at = section.first; at < end; ++at) {
      Statement& statement = program.statements[at];
      // Turned round, so that the bits that choose a bucket are the well-mixed ones.
      const std::uint32_t key = std::rotr(statement.print, 5);
      Bucket& bucket = table[key];
      if (bucket.key == 0) {
        bucket = {key, size_of(groups)};
        groups.push_back({.section = index});
      }
      Group& group = groups[group_of[at] = bucket.symbol];
      if (group.section != index) group = {.section = index, .shared = true};
      statement.head |= std::min(group.count++, most_twins) << 8U;
      section.body = mix(section.body, statement.print);
    }
    for (std::uint32_t at = section.first; at < end; ++at) {
      program.statements[at].head |= std::min(--groups[group_of[at]].count, most_twins) << 20U;
    }
  }
  for (Section& section : program.sections) {
    for (std::uint32_t at = section.first; at < section.first + section.length; ++at) {
      std::uint32_t& print = program.statements[at].print;
      if (groups[group_of[at]].shared) print |= print::shared_bit;
      if (print::is_own(print)) section.signs[section.signs[0] == 0 ? 0 : 1] = print;
    }
  }
}

void mark_once_options(Program& program, const std::vector<Offer>& offers) {
  if (program.header.once_marks == 0) return;
  const auto keys_of = [&](const Offer& offer) {
    const std::uint32_t section = first_key(program, offer.section);
    const std::uint32_t target = first_key(program, program.items[offer.item].target);
    return std::array{as_key(hash_text(offer.node->text, mix(1, section))),
                      as_key(mix(mix(2, section), target)),
                      as_key(hash_text(offer.node->text, mix(3, target)))};
  };
  KeyTable uses{offers.size() * marks_an_option};
  for (const Offer& offer : offers) {
    for (const std::uint32_t key : keys_of(offer)) uses[key] = {key, uses[key].symbol + 1};
  }
  KeyTable twins{offers.size()};
  for (const Offer& offer : offers) {
    if (!offer.node->once) continue;
    auto keys = keys_of(offer);
    // The first mark always exists. The others do only where they point to this option alone.
    Bucket& earlier = twins[keys[0]];
    earlier.key = keys[0];
    while (program.keys.find(keys[0]) != none) keys[0] = as_key(mix(earlier.key, ++earlier.symbol));
    for (std::uint32_t i = 0; i < marks_an_option; ++i) {
      if (i != 0 && (uses.find(keys[i]) != 1 || program.keys.find(keys[i]) != none)) continue;
      const std::uint32_t symbol = program.items[offer.item].once + i;
      program.symbols[symbol].key = keys[i];
      program.keys[keys[i]] = {keys[i], symbol};
    }
  }
}

}  // namespace memcard::story::detail
