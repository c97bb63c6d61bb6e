#include "cli/health.hpp"

#include <fmt/core.h>

#include "cli/record.hpp"
#include "cli/sections.hpp"

namespace memcard::cli {

void Health::add(Finding finding) {
  if (status == Status::loaded && finding.is_fault()) status = finding.status;
  findings.push_back(std::move(finding));
}

Health health_of(const Place& place, bool deep) {
  Health health;
  if (place.is_save_file()) {
    const Result result = place.folder(Access::read)->verify(place.key());
    if (result.status == Status::empty) return {Status::empty, {}};
    if (!result) health.add({result.status, explain(result)});
    if (!result || !deep) return health;
  }
  Record record = try_read(place);
  for (Finding& finding : record.findings) {
    if (finding.status == Status::recovered) finding.status = Status::damaged;
    health.add(std::move(finding));
  }
  try {
    if (health.status == Status::loaded && !record.is_plain()) check_record(Document{record.bytes});
  } catch (const Failure& failure) {
    const bool newer = Document{record.bytes}.fault() == Cause::newer_format;
    health.add({newer ? Status::incompatible : Status::damaged, failure.what()});
  }
  return health;
}

Health health_of(Dump& dump) {
  Health health;
  const Result result = dump.card().verify([&](const FlashFault& fault) {
    const std::string owner =
        fault.key.game.empty() ? "" : fmt::format(" of {}/{}", fault.key.game, fault.key.slot);
    const std::uint64_t at = dump.region.offset + fault.offset;
    if (fault.repaired) {
      health.add(
          {Status::loaded, fmt::format("a bit{} is flipped at {:#x}; every read mends it", owner, at)});
    } else {
      health.add({Status::damaged, fmt::format("{} bytes{} are lost at {:#x}", fault.size, owner, at)});
    }
  });
  if (!result && health.status == Status::loaded) health.add({result.status, explain(result)});
  return health;
}

}  // namespace memcard::cli
