#pragma once

#include <cstdint>
#include <string_view>

#include "cli/json.hpp"
#include "formats/iso_time.hpp"
#include "memcard/schema.hpp"

/// Numbers and times, to JSON and exactly back. Bits are as `Cursor::number` gives them. The readers throw
/// `Failure`, without a path.
namespace memcard::cli {

inline constexpr std::uint32_t nanoseconds_a_second = 1'000'000'000;

void write_number(JsonSink& sink, Kind kind, std::uint64_t bits);
[[nodiscard]] std::uint64_t read_number(const Json& value, Kind kind);

/// A duration is a number of seconds; a time is ISO 8601, or seconds since 1970 when it has no such form.
void write_time(JsonSink& sink, Kind kind, formats::UtcTime time);
[[nodiscard]] formats::UtcTime read_time(const Json& value, Kind kind);

/// Throws "this takes `wanted`, not" the value.
[[noreturn]] void refuse(std::string_view wanted, const Json& value);

}  // namespace memcard::cli
