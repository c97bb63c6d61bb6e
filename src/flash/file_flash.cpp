#include "memcard/file_flash.hpp"

#include <algorithm>
#include <array>
#include <functional>

#include "flash/medium.hpp"

namespace memcard {
namespace {

constexpr std::byte blank{0xFF};

std::uint64_t size_of(const FlashGeometry& geometry) {
  return std::uint64_t{geometry.sector_size} * geometry.sector_count;
}

bool read_at(std::istream& file, std::uint64_t offset, std::span<std::byte> out) {
  file.clear();
  file.seekg(static_cast<std::streamoff>(offset));
  return file.read(reinterpret_cast<char*>(out.data()), static_cast<std::streamsize>(out.size())).good();
}

/// Reads the sector frames in one kilobyte of a dump, with the card's own checks and mending.
class Kilobyte final : Flash, flash::Medium {
 public:
  Kilobyte() : Medium{*this, storage_} { measure(); }

  std::array<std::byte, 1024> bytes{};

  /// The format's version, or 0 when no sector starts here. `region.offset` counts back from here.
  std::uint32_t identify(FlashRegion& region) {
    using namespace flash;
    drop_cache();
    // The places of the stamp and of the header depend on the program size. Either will do.
    for (u32 place = 0; 1U << (place / 2) <= page_size; ++place) {
      const u32 unit = 1U << (place / 2);
      const Position at = unit + place % 2 * ((stamp_size + unit - 1) / unit * unit);
      const u32 wrong_bits = word(at + magic_field) ^ magic;
      Frame frame{};
      if ((wrong_bits & (wrong_bits - 1)) != 0 || !read_frame(at, frame) || frame.kind() != sector_frame)
        continue;
      const u32 shape = word(at + shape_field);
      region.geometry = {(shape >> 8U & 0xFFU) * 1024, (shape >> 16U & 0xFFU) + 1, (shape >> 24U) + 1};
      const u32 version = shape & 0xFFU;
      if (version == format_version && (unit != region.geometry.program_size || !supported(region.geometry)))
        continue;
      region.offset = std::uint64_t{index_of(word(at + turn_field))} * region.geometry.sector_size
                      << pair_shift(region.geometry);
      return version;
    }
    return 0;
  }

 private:
  [[nodiscard]] FlashGeometry geometry() const override { return {1024, 2, 1}; }
  bool read(std::uint32_t offset, std::span<std::byte> out) override {
    std::copy_n(&bytes[offset], out.size(), out.begin());
    return true;
  }
  bool program(std::uint32_t /*offset*/, std::span<const std::byte> /*bytes*/) override { return false; }
  bool erase(std::uint32_t /*sector*/) override { return false; }

  flash::Buffers storage_{};
};

}  // namespace

Result find_flash_regions(const std::filesystem::path& path, std::vector<FlashRegion>& regions) {
  Result result;
  regions.clear();
  std::error_code error;
  const std::uint64_t size = std::filesystem::file_size(path, error);
  std::ifstream file{path, std::ios::binary};
  bool readable = !error && file.is_open();
  Kilobyte kilobyte;
  for (std::uint64_t at = 0; readable && at + kilobyte.bytes.size() <= size; at += kilobyte.bytes.size()) {
    readable = read_at(file, at, kilobyte.bytes);
    FlashRegion region;
    const std::uint32_t version = readable ? kilobyte.identify(region) : 0;
    if (version > flash::format_version) {
      result.set(Status::incompatible, Cause::newer_format);
    } else if (version != 0 && (region.offset > at || at - region.offset + size_of(region.geometry) > size)) {
      result.set(Status::damaged, Cause::file_cut);
    } else if (version != 0) {
      region.offset = at - region.offset;
      // Its other sectors say the same, and come before those of any card that lies further on.
      const auto recent = regions.end() - std::min<std::ptrdiff_t>(std::ssize(regions), flash::lap);
      if (std::find(recent, regions.end(), region) == regions.end()) regions.push_back(region);
    }
  }
  std::sort(regions.begin(), regions.end(), [](const auto& a, const auto& b) { return a.offset < b.offset; });
  if (!regions.empty()) result.set(Status::loaded);
  if (!readable) result.set(Status::unavailable, Cause::read_failed);
  if (!result) {
    const std::u8string name = path.u8string();
    result.detail.append({reinterpret_cast<const char*>(name.data()), name.size()});
  }
  return result;
}

FileFlash::FileFlash(const std::filesystem::path& path, FlashRegion region, Mode mode)
    : region_{region}, writable_{mode != Mode::read_only} {
  if (!flash::supported(region.geometry)) return;
  if (mode == Mode::create) file_.open(path, std::ios::binary | std::ios::app);
  file_.close();
  file_.open(path, std::ios::binary | std::ios::in | (writable_ ? std::ios::out : std::ios::openmode{}));
  cells_.assign(static_cast<std::size_t>(size_of(region.geometry)), blank);

  std::error_code error;
  std::uint64_t size = std::filesystem::file_size(path, error);
  bool ready = !error && file_.is_open();
  for (const std::uint64_t end = region.offset + cells_.size();
       ready && mode == Mode::create && size < end;) {
    const auto part = static_cast<std::size_t>(std::min<std::uint64_t>(cells_.size(), end - size));
    ready = write(size, {cells_.data(), part});
    size += part;
  }
  if (!ready || !read_at(file_, region.offset, cells_)) file_.close();
}

bool FileFlash::holds(std::uint64_t offset, std::size_t size) const {
  return is_open() && offset <= cells_.size() && size <= cells_.size() - offset;
}

bool FileFlash::write(std::uint64_t file_offset, std::span<const std::byte> bytes) {
  file_.clear();
  file_.seekp(static_cast<std::streamoff>(file_offset));
  file_.write(reinterpret_cast<const char*>(bytes.data()), static_cast<std::streamsize>(bytes.size()));
  return file_.flush().good();
}

bool FileFlash::read(std::uint32_t offset, std::span<std::byte> out) {
  if (!holds(offset, out.size())) return false;
  std::copy_n(cells_.data() + offset, out.size(), out.begin());
  return true;
}

bool FileFlash::program(std::uint32_t offset, std::span<const std::byte> bytes) {
  if (!writable_ || !holds(offset, bytes.size())) return false;
  const std::span<std::byte> cells{cells_.data() + offset, bytes.size()};
  std::vector<std::byte> result(bytes.size());
  std::transform(cells.begin(), cells.end(), bytes.begin(), result.begin(), std::bit_and{});
  return replace(offset, result);
}

bool FileFlash::erase(std::uint32_t sector) {
  const std::uint32_t size = region_.geometry.sector_size;
  const std::uint64_t offset = std::uint64_t{sector} * size;
  if (!writable_ || !holds(offset, size)) return false;
  return replace(static_cast<std::uint32_t>(offset), std::vector<std::byte>(size, blank));
}

bool FileFlash::replace(std::uint32_t offset, std::span<const std::byte> bytes) {
  if (!write(region_.offset + offset, bytes)) return false;
  std::copy(bytes.begin(), bytes.end(), cells_.data() + offset);
  return true;
}

}  // namespace memcard
