#include <fmt/core.h>

#include "cli/bytes.hpp"
#include "cli/format_codec.hpp"
#include "memcard/formats/nsmbw.hpp"

namespace memcard::cli {
namespace {

bool is_nsmbw(std::string_view content) {
  // A score table can start with those letters too.
  return content.starts_with("SMN") &&
         content.substr(0, nsmbw::header_size).find('\0') != std::string_view::npos;
}

void read_nsmbw(std::string_view content, Buffer& record, std::vector<Finding>& findings) {
  using Sort = nsmbw::Problem::Sort;
  nsmbw::File file;
  bool has_region = false;
  for (const nsmbw::Problem& problem : file.read(as_bytes(content)).problems) {
    const Status fault = problem.sort == Sort::other_revision ? Status::incompatible : Status::damaged;
    findings.push_back({problem.sort == Sort::other_region ? Status::loaded : fault, problem.message});
    has_region = has_region || problem.sort == Sort::other_region;
  }
  if (content.size() != nsmbw::file_size) return;
  if (!has_region) findings.push_back({Status::loaded, "the save is from " + describe(file.header.region)});
  require(encode<nsmbw::Contents>(file, record));
}

std::string write_nsmbw(Bytes record, std::string_view content) {
  using nsmbw::Header;
  nsmbw::File file;
  static_cast<void>(file.read(as_bytes(content)));
  const Header before = file.header;
  static_cast<nsmbw::Contents&>(file) = decoded<nsmbw::Contents>(record);

  const Header& after = file.header;
  if (after.last_slot != before.last_slot && after.last_slot >= nsmbw::slots)
    throw Failure{"header.last_slot: this takes 0, 1 or 2"};
  for (std::size_t i = 0; i < nsmbw::worlds * nsmbw::stages; ++i) {
    for (const nsmbw::Mode mode : {nsmbw::Mode::free_mode, nsmbw::Mode::coin_battle}) {
      const unsigned count = after.play_count(mode, i / nsmbw::stages, i % nsmbw::stages);
      if (count > Header::max_play_count &&
          count != before.play_count(mode, i / nsmbw::stages, i % nsmbw::stages))
        throw Failure{fmt::format("a play count goes up to {}, not {}", Header::max_play_count, count)};
    }
  }
  return std::string{as_text(file.write())};
}

const Registered<Format> format{{"New Super Mario Bros. Wii save", true, is_nsmbw, read_nsmbw, write_nsmbw}};

}  // namespace
}  // namespace memcard::cli
