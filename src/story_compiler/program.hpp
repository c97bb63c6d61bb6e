#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "story/format.hpp"
#include "story_compiler/draft.hpp"

namespace memcard::story::detail {

template <class Container>
std::uint32_t size_of(const Container& container) {
  return static_cast<std::uint32_t>(container.size());
}

/// A map from keys that are hashes already, and not zero, laid out as an image's buckets are.
class KeyTable {
 public:
  explicit KeyTable(std::size_t most_keys) : buckets_(std::bit_ceil(most_keys + most_keys / 2 + 1)) {}

  /// The bucket that holds `key`, or the empty one that should.
  Bucket& operator[](std::uint32_t key) { return buckets_[probe(key)]; }
  [[nodiscard]] std::uint32_t find(std::uint32_t key) const {
    const Bucket& bucket = buckets_[probe(key)];
    return bucket.key == 0 ? none : bucket.symbol;
  }
  [[nodiscard]] const std::vector<Bucket>& buckets() const { return buckets_; }

 private:
  [[nodiscard]] std::size_t probe(std::uint32_t key) const {
    for (std::size_t at = key >> 2U;; ++at) {
      const std::size_t index = at & (buckets_.size() - 1);
      if (buckets_[index].key == 0 || buckets_[index].key == key) return index;
    }
  }

  std::vector<Bucket> buckets_;
};

/// An image's tables while they are being filled, and where in the script each part came from.
struct Program {
  Header header{};
  std::vector<Symbol> symbols;
  std::vector<Section> sections;
  std::vector<Statement> statements;
  std::vector<Item> items;
  std::vector<std::uint32_t> code{0};
  KeyTable keys{0};
  std::string strings{'\0'};  ///< starts with the empty literal

  std::vector<const Node*> declarations;  ///< of each symbol
  std::vector<const Node*> sources;       ///< of each statement
  std::vector<std::uint32_t> entries;     ///< sections that the game jumps to

  /// `text` is at most `longest_name` bytes.
  std::uint32_t add_literal(std::string_view text) {
    if (text.empty()) return 0;
    const std::uint32_t offset = size_of(strings);
    strings.append(1, static_cast<char>(text.size())).append(text);
    return offset;
  }
  [[nodiscard]] std::string_view name(std::uint32_t symbol) const { return declarations[symbol]->name; }
};

/// Adds the statements of every section to a program that has its symbols.
void emit(const Draft& draft, Program& program, Report& report, const CompileOptions& options,
          std::vector<SourceText>& texts);

/// Reports what cannot be reached, and finds how deep calls go.
void check_flow(Program& program, Report& report);
/// Reports loops that show nothing.
void check_loops(const Program& program, Report& report);

std::vector<std::byte> assemble(Program& program);

}  // namespace memcard::story::detail
