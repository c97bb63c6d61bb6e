#include "platform/crc_instructions.hpp"

#include <array>

#include "journal/crc32c.hpp"
#include "memcard/detail/endian.hpp"

#if defined(__x86_64__) && defined(__GNUC__)
#include <nmmintrin.h>
#define MEMCARD_CRC_TARGET __attribute__((target("sse4.2")))
#define MEMCARD_CRC_WORD(crc, word) _mm_crc32_u64(crc, word)
#define MEMCARD_CRC_PRESENT __builtin_cpu_supports("sse4.2")
#elif defined(__aarch64__) && defined(__ARM_FEATURE_CRC32)
#include <arm_acle.h>
#define MEMCARD_CRC_TARGET
#define MEMCARD_CRC_WORD(crc, word) __crc32cd(static_cast<std::uint32_t>(crc), word)
#define MEMCARD_CRC_PRESENT true
#endif

namespace memcard::platform {

#ifdef MEMCARD_CRC_WORD
namespace {

/// The instruction takes three cycles and can start every cycle, so three lanes run side by side.
constexpr std::size_t lane_bytes = 256;

/// What each byte of the register becomes after one lane of zeros.
constexpr auto lane_shift = [] {
  std::array<std::array<std::uint32_t, 256>, 4> tables{};
  for (unsigned bit = 0; bit < 32; ++bit) {
    auto& table = tables[bit / 8];
    const unsigned mask = 1U << (bit % 8);
    const std::uint32_t shifted = journal::crc_shift(1U << bit, lane_bytes * 8);
    for (unsigned low = 0; low < mask; ++low) table[mask | low] = table[low] ^ shifted;
  }
  return tables;
}();

std::uint64_t past_lane(std::uint64_t crc) {
  return lane_shift[0][crc & 0xFFU] ^ lane_shift[1][(crc >> 8U) & 0xFFU] ^
         lane_shift[2][(crc >> 16U) & 0xFFU] ^ lane_shift[3][(crc >> 24U) & 0xFFU];
}

MEMCARD_CRC_TARGET Bytes feed(Bytes bytes, std::uint32_t& state) {
  const auto word = [&](std::size_t at) { return detail::load_little_endian<std::uint64_t>(&bytes[at]); };
  std::uint64_t crc = state;
  for (; bytes.size() >= 3 * lane_bytes; bytes = bytes.subspan(3 * lane_bytes)) {
    std::uint64_t first = 0;
    std::uint64_t second = 0;
    std::uint64_t third = 0;
    for (std::size_t at = 0; at < lane_bytes; at += 8) {
      first = MEMCARD_CRC_WORD(first, word(at));
      second = MEMCARD_CRC_WORD(second, word(at + lane_bytes));
      third = MEMCARD_CRC_WORD(third, word(at + 2 * lane_bytes));
    }
    crc = past_lane(past_lane(past_lane(crc) ^ first) ^ second) ^ third;
  }
  for (; bytes.size() >= 8; bytes = bytes.subspan(8)) crc = MEMCARD_CRC_WORD(crc, word(0));
  state = static_cast<std::uint32_t>(crc);
  return bytes;
}

}  // namespace

Bytes crc_whole_words(Bytes bytes, std::uint32_t& crc) {
  return MEMCARD_CRC_PRESENT ? feed(bytes, crc) : bytes;
}
#else
Bytes crc_whole_words(Bytes bytes, std::uint32_t& /*crc*/) { return bytes; }
#endif

}  // namespace memcard::platform
