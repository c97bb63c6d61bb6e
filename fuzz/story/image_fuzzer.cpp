// The input is an image. Its checksum is mended, so that the checks behind it are reached.

#include <cstdint>
#include <vector>

#include "journal/crc32c.hpp"
#include "memcard/story/tools.hpp"
#include "story/format.hpp"
#include "wander.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace memcard::story;
  const memcard::Bytes input = std::as_bytes(std::span{data, size});
  static_cast<void>(Story{input});
  if (size < detail::checksum_start) return 0;

  std::vector<std::byte> image{input.begin(), input.end()};
  memcard::detail::store_little_endian(&image[offsetof(detail::Header, checksum)],
                                       memcard::journal::crc32c(input.subspan(detail::checksum_start)));
  const Story story{image};
  State<fuzz::room> state;
  ReadLog<16> log;
  Runner runner{story, state};
  static_cast<void>(runner.keep(log));
  if (fuzz::wander(runner, 25) != Event::Kind::fault) {
    // As after a patch, which makes resuming search.
    state.places.items[0].body ^= 1;
    state.places.items[0].section ^= size % 2 * 4;
    runner.resume();
    fuzz::wander(runner, 5);
  }
  static_cast<void>(graph(story));
  static_cast<void>(compare(story, story));
  return 0;
}
