#include <array>
#include <cstdlib>

#include "memcard/folder_card.hpp"
#include "memcard/formats/chili.hpp"
#include "memcard/simulated_files.hpp"

/// An import gives the file's own bytes, or leaves the defaults and stores nothing.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace memcard;
  using Image = std::array<std::uint8_t, 48>;
  set_error_hook([](Key /*key*/, const Result& /*result*/) {});
  SimulatedFiles files;
  FolderCard card{"/saves", {.files = &files}};
  Save<Image> save{card, "game"};
  const bool imported = import_chili(save, std::as_bytes(std::span{data, size}), {0x48435443, 1});
  if (imported ? std::memcmp(save.data.data(), data + ChiliFile::header_size, sizeof(Image)) != 0
               : save.data != Image{})
    std::abort();
  if (card.exists(save.key()) != imported) std::abort();
  return 0;
}
