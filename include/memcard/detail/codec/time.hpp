#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <type_traits>

#include "memcard/detail/codec/stand_ins.hpp"
#include "memcard/detail/codec/structs.hpp"

/// `std::chrono`, known by its members so that a game without it need not compile `<chrono>`.
namespace memcard::detail {

inline constexpr std::int64_t nanoseconds_a_second = 1'000'000'000;

/// The one stored unit of time: whole seconds, rounded down, and the nanoseconds after them.
struct Moment {
  std::int64_t seconds = 0;
  std::uint32_t nanoseconds = 0;
};

template <Kind Sort>
struct StoredTime : Moment {};

template <Kind Sort>
struct Codec<StoredTime<Sort>> {
  static constexpr std::size_t min_size = width(Sort);
  static constexpr std::size_t max_size = min_size;
  static constexpr bool flat = false;
  static constexpr Problem problem = Problem::none;

  static std::byte* write(std::byte* at, const Moment& value, Writer& /*out*/, unsigned /*depth*/) {
    store_little_endian(at, value.seconds);
    store_little_endian(at + 8, value.nanoseconds);
    return at + min_size;
  }
  static const std::byte* read(const std::byte* at, Moment& value, Reader& /*in*/, unsigned /*depth*/) {
    value = {load_little_endian<std::int64_t>(at), load_little_endian<std::uint32_t>(at + 8)};
    return at + min_size;
  }
  static constexpr Shape shape() { return {.kind = Sort}; }
  static constexpr Access access() { return {migrate_time, sizeof(Moment)}; }
};

/// Whole ticks that are whole seconds, or a second divided into at most a billion.
template <class Duration, class Rep = typename Duration::rep, class Period = typename Duration::period>
concept CountsExactly = std::is_integral_v<Rep> && (Period::den == 1 || Period::num == 1) &&
                        Period::den <= nanoseconds_a_second && (std::is_signed_v<Rep> || sizeof(Rep) < 8);

template <class Duration, Kind Sort = Kind::duration>
struct DurationConversion {
  using Rep = typename Duration::rep;
  static constexpr std::int64_t seconds_a_tick = Duration::period::num;
  static constexpr std::int64_t ticks_a_second = Duration::period::den;
  /// Standard clocks tick this finely or more, each platform differently, so the remainder may go.
  static constexpr bool clock_resolution = ticks_a_second >= 1'000'000;

  /// The ends of the range mean "never" and "always", and stay the ends in any unit.
  static StoredTime<Sort> to(const Duration& value) {
    const std::int64_t ticks = value.count();
    if (ticks >= INT64_MAX / seconds_a_tick) return {{INT64_MAX, 0}};
    if (ticks <= INT64_MIN / seconds_a_tick) return {{INT64_MIN, 0}};
    const std::int64_t borrow = ticks % ticks_a_second < 0 ? 1 : 0;
    const std::int64_t rest = ticks % ticks_a_second + borrow * ticks_a_second;
    return {{(ticks / ticks_a_second - borrow) * seconds_a_tick,
             static_cast<std::uint32_t>(rest * nanoseconds_a_second / ticks_a_second)}};
  }

  static bool from(const Moment& stored, Duration& value) {
    if (stored.seconds == INT64_MAX || stored.seconds == INT64_MIN) {
      value = stored.seconds > 0 ? (Duration::max)() : (Duration::min)();
      return true;
    }
    // An overflow wraps, and the way back shows it.
    constexpr std::int64_t round_up =
        nanoseconds_a_second % ticks_a_second == 0 ? 0 : nanoseconds_a_second - 1;
    const auto whole = static_cast<std::uint64_t>(stored.seconds / seconds_a_tick) *
                       static_cast<std::uint64_t>(ticks_a_second);
    const auto part =
        static_cast<std::uint64_t>((stored.nanoseconds * ticks_a_second + round_up) / nanoseconds_a_second);
    const Duration converted{static_cast<Rep>(whole + part)};
    const Moment back = to(converted);
    if (back.seconds != stored.seconds || (back.nanoseconds != stored.nanoseconds && !clock_resolution))
      return false;
    value = converted;
    return true;
  }
};

/// Any other duration keeps its count bit for bit, as one field that is named for the unit.
template <class Duration>
struct Ticks {
  typename Duration::rep count{};
};

template <class Duration>
struct TicksMembers {
  static constexpr Kind kind = Kind::structure;
  static constexpr bool in_memory_order = true;
  static constexpr auto text = [] {
    std::array<char, 64> letters{};
    std::size_t size = 0;
    const auto append = [&](std::string_view prefix, std::intmax_t number) {
      for (const char c : prefix) letters[size++] = c;
      std::intmax_t power = 1;
      while (number / power >= 10) power *= 10;
      for (; power != 0; power /= 10) letters[size++] = static_cast<char>('0' + number / power % 10);
    };
    append("seconds_times_", Duration::period::den);
    if (Duration::period::num != 1) append("_over_", Duration::period::num);
    return letters;
  }();
  static constexpr std::array<std::string_view, 1> names{text.data()};

  static constexpr auto apply(auto& ticks, auto function) { return function(ticks.count); }
};

template <class Duration>
struct Codec<Ticks<Duration>> : StructCodec<Ticks<Duration>, TicksMembers<Duration>> {};

template <class Duration, Kind Sort>
  requires(!CountsExactly<Duration>)
struct DurationConversion<Duration, Sort> {
  static Ticks<Duration> to(const Duration& value) { return {value.count()}; }
  static bool from(const Ticks<Duration>& stored, Duration& value) {
    value = Duration{stored.count};
    return true;
  }
};

/// Only the system clock counts from 1970. A point on another clock is stored as a duration.
template <class Point>
struct TimePointConversion {
  static constexpr bool since_1970 = requires { Point::clock::to_time_t; };
  using Since = DurationConversion<typename Point::duration, since_1970 ? Kind::time : Kind::duration>;

  static auto to(const Point& value) { return Since::to(value.time_since_epoch()); }
  static bool from(const auto& stored, Point& value) {
    typename Point::duration since{};
    if (!Since::from(stored, since)) return false;
    value = Point{since};
    return true;
  }
};

struct Date {
  std::int16_t year = 0;
  std::uint8_t month = 0;
  std::uint8_t day = 0;
};

template <class T>
struct DateConversion {
  static Date to(const T& value) {
    return {static_cast<std::int16_t>(int{value.year()}), static_cast<std::uint8_t>(unsigned{value.month()}),
            static_cast<std::uint8_t>(unsigned{value.day()})};
  }
  static bool from(const Date& date, T& value) {
    value = T{decltype(value.year()){date.year}, decltype(value.month()){date.month},
              decltype(value.day()){date.day}};
    return true;
  }
};

/// A year, a month, a day or a weekday.
template <class T>
struct CalendarConversion {
  static constexpr bool is_year = std::is_constructible_v<int, T>;
  using Number = std::conditional_t<is_year, std::int16_t, std::uint8_t>;

  static Number to(const T& value) {
    if constexpr (requires { value.c_encoding(); }) {
      return static_cast<Number>(value.c_encoding());
    } else {
      return static_cast<Number>(static_cast<std::conditional_t<is_year, int, unsigned>>(value));
    }
  }
  static bool from(Number number, T& value) {
    value = T{number};
    return true;
  }
};

}  // namespace memcard::detail
