#include <cstdint>

#include "cli/command.hpp"
#include "round_trip.hpp"

/// Any bytes as a record: what is shown parses, and what is imported again shows the same.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace memcard;
  using namespace memcard::cli;
  const Document document{std::as_bytes(std::span{data, size})};
  std::string shown;
  try {
    shown = checked_json(document);
  } catch (const Failure&) {
    return 0;
  }
  const Json parsed = parse_json(shown);
  HeapBuffer again;
  try {
    again = with_values(document, parsed, Fit::whole);
  } catch (const Failure& failure) {
    // A load refuses such a record too.
    if (std::string_view{failure.what()}.ends_with("the same key")) return 0;
    throw;
  }
  if (checked_json(Document{again}) != shown) std::abort();
  return 0;
}
