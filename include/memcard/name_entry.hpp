#pragma once

#include <cstdint>
#include <string_view>

#include "memcard/input.hpp"
#include "memcard/text.hpp"

namespace memcard {

struct NameOptions {
  /// From 1 to `NameEntry::max_length`.
  int length = 3;
  /// UTF-8. It must outlive the entry, as a literal does.
  std::string_view alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789 ";
};

/// Where an engine draws the characters: side by side, each in a cell of `width` by `height`.
struct NameCells {
  int x = 0;
  int y = 0;
  int width = 1;
  int height = 1;
};

/// A row of characters that the player cycles through. It draws nothing and uses no heap.
class NameEntry {
 public:
  static constexpr int max_length = 16;

  /// Starts at `previous`, in either case. What the alphabet lacks becomes a space, or its first character.
  explicit NameEntry(std::string_view previous = {}, const NameOptions& options = {});

  /// Up gives the next character and down the one before; left and right move the cursor. All four wrap.
  void press(Direction direction);
  /// Selects the cell at the point, and cycles it: forward in its upper half, back in its lower.
  /// False outside the cells.
  bool tap(int x, int y, const NameCells& cells);
  /// Moves to the next character, as a confirm button does. True when the cursor was on the last.
  bool advance();

  [[nodiscard]] int length() const { return length_; }
  [[nodiscard]] int cursor() const { return cursor_; }
  /// The character at `position`, or the one `steps` further along the alphabet.
  [[nodiscard]] std::string_view character(int position, int steps = 0) const;
  [[nodiscard]] Text<4 * max_length> name() const;

 private:
  [[nodiscard]] int find(std::string_view wanted) const;
  void cycle(int steps);

  std::string_view alphabet_;
  int letters_ = 0;
  int length_;
  int cursor_ = 0;
  int chosen_[max_length]{};
};

}  // namespace memcard
