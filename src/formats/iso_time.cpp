#include "formats/iso_time.hpp"

#include <algorithm>
#include <chrono>
#include <cstdio>

namespace memcard::formats {
namespace {

namespace chrono = std::chrono;

class Scanner {
 public:
  explicit Scanner(std::string_view text) : rest_{text} {}

  [[nodiscard]] bool finished() const { return good_ && rest_.empty(); }
  [[nodiscard]] bool at_digit() const { return !rest_.empty() && rest_[0] >= '0' && rest_[0] <= '9'; }

  bool accept(std::string_view any_of) {
    if (rest_.empty() || any_of.find(rest_[0]) == std::string_view::npos) return false;
    rest_.remove_prefix(1);
    return true;
  }

  int number(int digits, int highest) {
    int value = 0;
    for (; digits != 0 && at_digit(); --digits, rest_.remove_prefix(1)) value = 10 * value + (rest_[0] - '0');
    good_ = good_ && digits == 0 && value <= highest;
    return value;
  }

  int two_digits_after(std::string_view separator, int highest) {
    good_ = accept(separator) && good_;
    return number(2, highest);
  }

 private:
  std::string_view rest_;
  bool good_ = true;
};

UtcTime time_of_day(Scanner& in) {
  UtcTime time{.seconds = 3600 * in.number(2, 23)};
  time.seconds += 60 * in.two_digits_after(":", 59);
  if (in.accept(":")) time.seconds += in.number(2, 59);
  if (in.accept(".,")) {
    int weight = 100'000'000;
    do {
      time.nanoseconds += static_cast<std::uint32_t>(weight * in.number(1, 9));
      weight /= 10;
    } while (in.at_digit());
  }
  in.accept(" ");
  const bool east = in.accept("+");
  if (east || in.accept("-")) {
    int offset = 3600 * in.number(2, 23);
    if (in.accept(":") || in.at_digit()) offset += 60 * in.number(2, 59);
    time.seconds += east ? -offset : offset;
  } else {
    in.accept("Zz");
  }
  return time;
}

}  // namespace

std::optional<UtcTime> parse_iso_time(std::string_view text) {
  Scanner in{text};
  const chrono::year year{in.number(4, 9999)};
  const int month = in.two_digits_after("-", 12);
  const chrono::year_month_day date = year / month / in.two_digits_after("-", 31);
  UtcTime time = in.accept("Tt ") ? time_of_day(in) : UtcTime{};
  if (!in.finished() || !date.ok()) return std::nullopt;
  time.seconds += chrono::sys_seconds{chrono::sys_days{date}}.time_since_epoch().count();
  return has_iso_form(time.seconds) ? std::optional{time} : std::nullopt;
}

std::string format_fraction(std::uint32_t nanoseconds, std::size_t decimals) {
  std::string digits = std::to_string(1'000'000'000ULL + nanoseconds).substr(1);
  digits.resize(std::max(digits.find_last_not_of('0') + 1, decimals));
  return digits.empty() ? digits : "." + digits;
}

std::string format_iso_time(UtcTime time, std::size_t decimals) {
  const chrono::sys_seconds moment{chrono::seconds{time.seconds}};
  const chrono::sys_days day = chrono::floor<chrono::days>(moment);
  const chrono::year_month_day date{day};
  const auto second = static_cast<int>((moment - day).count());
  char text[64];
  std::snprintf(text, sizeof text, "%04d-%02u-%02uT%02d:%02d:%02d", int{date.year()}, unsigned{date.month()},
                unsigned{date.day()}, second / 3600, second / 60 % 60, second % 60);
  return text + format_fraction(time.nanoseconds, decimals) + "Z";
}

}  // namespace memcard::formats
