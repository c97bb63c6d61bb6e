#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

/// ISO 8601 times of the years 1 to 9999.
namespace memcard::formats {

struct UtcTime {
  /// Since 1970, rounded down.
  std::int64_t seconds = 0;
  std::uint32_t nanoseconds = 0;
};

inline constexpr std::int64_t first_iso_second = -62'135'596'800;
inline constexpr std::int64_t last_iso_second = 253'402'300'799;

constexpr bool has_iso_form(std::int64_t seconds) {
  return seconds >= first_iso_second && seconds <= last_iso_second;
}

/// A date, then perhaps a time after `T` or a space, then perhaps `Z` or an offset. Without a zone it is UTC.
[[nodiscard]] std::optional<UtcTime> parse_iso_time(std::string_view text);

/// With as many decimals as the time needs, and no fewer than `decimals`. It must have an ISO form.
[[nodiscard]] std::string format_iso_time(UtcTime time, std::size_t decimals = 0);

/// `.25`, or nothing for 0 when `decimals` is 0.
[[nodiscard]] std::string format_fraction(std::uint32_t nanoseconds, std::size_t decimals = 0);

}  // namespace memcard::formats
