#pragma once

#include <cstddef>
#include <string>
#include <string_view>

/// Text as people type it.
namespace memcard::story::detail {

inline constexpr std::size_t npos = std::string_view::npos;

template <class... Parts>
std::string join(const Parts&... parts) {
  std::string text;
  (text.append(parts), ...);
  return text;
}

/// Removes spaces and tabs, and the no-break and zero-width ones that word processors leave.
/// An empty result still points into `text`.
std::string_view trim(std::string_view text);
std::string_view trim_front(std::string_view text);
/// Removes the first word of `text`, which starts with one, and the space after it.
std::string_view take_word(std::string_view& text);

/// The bytes of the dash or the double quotation mark that `text` starts with, or zero.
std::size_t dash_length(std::string_view text);
std::size_t quote_length(std::string_view text);
/// `text` without the quotation marks around it, if it has them.
std::string_view unquote(std::string_view text);
/// The first `wanted` that is outside quotation marks, or `npos`.
std::size_t find_unquoted(std::string_view text, char wanted);

/// The offset of the first control character other than a tab, or byte that is not UTF-8, or `npos`.
std::size_t find_unprintable(std::string_view text);
/// The bytes of the name that `text` starts with.
std::size_t name_length(std::string_view text);
bool same_letters(std::string_view one, std::string_view other);

/// For a message: the start of `text` in quotation marks.
std::string quoted(std::string_view text);
std::string_view shorten(std::string_view text, std::size_t bytes);

/// Of the names that it is offered, keeps the one that a mistyped word is most likely meant for.
class Guess {
 public:
  explicit Guess(std::string_view typed);
  Guess(std::string_view typed, std::size_t most_slips) : typed_{typed}, slips_{most_slips + 1} {}

  void offer(std::string_view name);
  [[nodiscard]] std::string_view best() const { return best_; }
  /// "did you mean ...?", or `otherwise`.
  [[nodiscard]] std::string suggest(std::string_view otherwise) const;

 private:
  std::string_view typed_;
  std::string_view best_;
  std::size_t slips_;
};

}  // namespace memcard::story::detail
