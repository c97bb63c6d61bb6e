#include <fmt/core.h>

#include <algorithm>

#include "cli/bytes.hpp"
#include "cli/format_codec.hpp"
#include "memcard/detail/endian.hpp"
#include "memcard/formats/chili.hpp"
#include "memcard/formats/score_text.hpp"

namespace memcard::cli {
namespace {

struct Plain {
  std::vector<std::byte> bytes;
};

struct Chili {
  std::uint32_t magic = 0;
  std::uint16_t version = 0;
  std::vector<std::byte> bytes;
};

struct Scores {
  std::vector<ScoreRow> rows;
};

/// Only its length tells a chili file from any other bytes.
bool is_chili(std::string_view content) {
  ChiliFile file;
  return parse_chili(as_bytes(content), file) && !file.image.empty() &&
         content.size() - ChiliFile::header_size - file.image.size() < 4;
}

void read_chili(std::string_view content, Buffer& record, std::vector<Finding>& findings) {
  ChiliFile file;
  if (!parse_chili(as_bytes(content), file)) return;
  const auto version = static_cast<std::uint16_t>(file.id.version);
  require(encode(Chili{file.id.magic, version, {file.image.begin(), file.image.end()}}, record));
  findings.push_back(
      {Status::loaded, "a chili save has no checksum and no field names; its length is right"});
}

std::string write_chili(Bytes record, std::string_view content) {
  const auto chili = decoded<Chili>(record);
  ChiliFile before;
  if (!parse_chili(as_bytes(content), before) || before.image.size() != chili.bytes.size())
    throw Failure{fmt::format("bytes: the struct has {} bytes", before.image.size())};
  std::string after{content};
  auto* const at = reinterpret_cast<std::byte*>(after.data());
  detail::store_little_endian(at, chili.magic);
  detail::store_little_endian(at + sizeof chili.magic, chili.version);
  std::ranges::copy(chili.bytes, at + ChiliFile::header_size);
  return after;
}

/// Also a table in which nothing is usable, such as one in UTF-16, so that the reader can say why.
bool is_score_text(std::string_view content) {
  constexpr std::size_t enough = 4096;
  const std::string_view start = content.substr(0, enough);
  const auto is_binary = [](char c) { return c > '\0' && c < '\t'; };
  return std::ranges::count(start, '|') >= 2 && std::ranges::none_of(start, is_binary);
}

void read_scores(std::string_view content, Buffer& record, std::vector<Finding>& findings) {
  ScoreText table = parse_score_text(content);
  for (const ScoreProblem& problem : table.problems) findings.push_back({Status::damaged, problem.message()});
  if (table) require(encode(Scores{std::move(table.rows)}, record));
}

std::string write_scores(Bytes record, std::string_view /*content*/) {
  const auto scores = decoded<Scores>(record);
  std::string text = format_score_text(scores.rows);
  const std::vector<ScoreRow> written = parse_score_text(text).rows;
  const auto bare = [](const std::string& name) { return name.substr(0, name.find_last_not_of(' ') + 1); };
  for (std::size_t i = 0; i < scores.rows.size(); ++i) {
    if (i >= written.size() || bare(written[i].name) != bare(scores.rows[i].name))
      throw Failure{fmt::format("rows[{}].name: this takes up to three characters, other than |", i)};
    if (written[i].time != scores.rows[i].time)
      throw Failure{fmt::format("rows[{}].time: this takes a time of the years 1 to 9999", i)};
  }
  return text;
}

const Registered<Format> bare_record{{
    .name = "record without a checksum",
    .has_magic = true,
    .recognises =
        [](std::string_view content) { return Document{as_bytes(content)}.fault() != Cause::not_typed; },
    .to_record = [](std::string_view content, Buffer& record,
                    std::vector<Finding>& /*findings*/) { require_memory(record.assign(as_bytes(content))); },
    .from_record = [](Bytes record, std::string_view /*content*/) { return std::string{as_text(record)}; },
}};
const Registered<Format> scores{{score_format_name, false, is_score_text, read_scores, write_scores}};
// Last, since any text of the right length would pass for one.
const Registered<Format> chili{{"chili save", false, is_chili, read_chili, write_chili}};

}  // namespace

HeapBuffer wrap_plain(Bytes plain) {
  HeapBuffer record;
  require(encode(Plain{{plain.begin(), plain.end()}}, record));
  return record;
}

HeapBuffer unwrap_plain(Bytes record) { return copy_of(decoded<Plain>(record).bytes); }

std::string score_csv(std::string_view content) { return format_score_csv(parse_score_text(content).rows); }

}  // namespace memcard::cli
