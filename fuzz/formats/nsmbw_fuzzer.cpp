#include <algorithm>
#include <cstdlib>

#include "memcard/formats/nsmbw.hpp"

/// Writing back what was read changes only checksums, and makes them right.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace memcard::nsmbw;
  const memcard::Bytes input = std::as_bytes(std::span{data, size});
  File file;
  if (size != file_size && file.read(input)) std::abort();
  if (size == 0) return 0;

  std::vector<std::byte> image(file_size);
  for (std::size_t at = 0; at < file_size; at += size)
    std::copy_n(input.begin(), std::min(size, file_size - at), &image[at]);
  const Report report = file.read(image);
  if (!report && report.problems[0].sort == Problem::Sort::wrong_magic) return 0;
  const std::vector<std::byte> written = file.write();
  for (std::size_t end = header_size, at = 0; end <= file_size; at = end, end += slot_size) {
    if (!std::equal(&image[at], &image[end - 4], &written[at])) std::abort();
  }
  if (file.read(written).status == memcard::Status::damaged) std::abort();
  return 0;
}
