#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

/// An NSMBW save built from the format's description, with none of the library's code.
namespace memcard::testing::wii {

using Image = std::vector<std::byte>;

constexpr std::size_t slot_at(std::size_t index) { return 0x6A0 + index * 0x980; }

inline void put(Image& image, std::size_t at, std::uint32_t value, std::size_t size = 1) {
  for (; size != 0; --size, value >>= 8U) image.at(at + size - 1) = static_cast<std::byte>(value);
}

inline void seal(Image& image) {
  const auto seal_range = [&](std::size_t from, std::size_t to) {
    std::uint32_t crc = ~0U;
    for (std::size_t at = from; at < to; ++at) {
      crc ^= std::to_integer<std::uint32_t>(image[at]);
      for (int bit = 0; bit < 8; ++bit) crc = (crc >> 1U) ^ ((crc & 1U) != 0 ? 0xEDB88320U : 0);
    }
    put(image, to, ~crc, 4);
  };
  seal_range(4, 0x69C);
  for (std::size_t i = 0; i < 6; ++i) seal_range(slot_at(i), slot_at(i) + 0x97C);
}

/// European. Every byte that is not set here is noise.
inline Image sample() {
  Image image(0x3FA0);
  for (std::size_t at = 0; at < image.size(); ++at) image[at] = static_cast<std::byte>(at * 131 + at / 251);
  put(image, 0, 0x534D4E50, 4);
  put(image, 4, 0x0E0002, 3);
  put(image, 0x008 + 2 * (42 + 3), 300, 2);
  put(image, 0x350 + 2 * (9 * 42 + 41), 9950, 2);
  put(image, 0x698, 0x0201, 2);
  for (std::size_t i = 0; i < 6; ++i) put(image, slot_at(i), 0x0E0001, 3);
  put(image, slot_at(1) + 2, 0x00030107, 4);
  put(image, slot_at(1) + 0x009 + 6, 11);
  put(image, slot_at(1) + 0x01E, 0xFF);
  put(image, slot_at(1) + 0x022 + 3, 5);
  for (std::size_t world = 0; world < 10; ++world) put(image, slot_at(1) + 0x032 + world, world < 4 ? 1 : 0);
  put(image, slot_at(1) + 0x068, 123450, 4);
  put(image, slot_at(4) + 0x06C + 4 * (2 * 42 + 1), 0x35, 4);
  put(image, slot_at(5) + 0x7C4 + 9 * 42 + 41, 8);
  seal(image);
  return image;
}

}  // namespace memcard::testing::wii
