#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "memcard/buffer.hpp"
#include "memcard/status.hpp"

/// `wiimj2d.sav`, the save of New Super Mario Bros. Wii; link `memcard::nsmbw`. Worlds, stages and slots
/// count from 0, and a member that is given one out of range throws `std::out_of_range`.
namespace memcard::nsmbw {

inline constexpr std::size_t worlds = 10;
inline constexpr std::size_t stages = 42;
inline constexpr std::size_t slots = 3;
inline constexpr std::size_t header_size = 0x6A0;
inline constexpr std::size_t slot_size = 0x980;
inline constexpr std::size_t file_size = header_size + 2 * slots * slot_size;

template <class T>
using PerStage = std::array<std::array<T, stages>, worlds>;

/// The last letter of the magic.
enum class Region : std::uint8_t {
  america = 'E',
  europe = 'P',
  japan = 'J',
  korea = 'K',
  taiwan = 'W',
  china = 'C',
};

/// Such as `Europe (P)`.
[[nodiscard]] std::string describe(Region region);

struct Revision {
  std::uint8_t major = 14;
  std::uint8_t minor = 0;

  /// The game resets a part of another major number, and ignores the minor.
  [[nodiscard]] bool accepted() const { return major == Revision{}.major; }
  friend bool operator==(const Revision&, const Revision&) = default;
};

enum class Mode : std::uint8_t { free_mode, coin_battle };

struct Header {
  static constexpr std::uint16_t count_of_a_play = 100;
  static constexpr std::uint16_t max_play_count = 10'000;

  /// A new header: the present revision, slot 0, no plays and no open world.
  void initialize(Region new_region);
  void set_last_slot(std::size_t slot);

  [[nodiscard]] std::uint16_t play_count(Mode mode, std::size_t world, std::size_t stage) const;
  /// Both stop at `max_play_count`.
  void set_play_count(Mode mode, std::size_t world, std::size_t stage, unsigned count);
  void record_play(Mode mode, std::size_t world, std::size_t stage);

  /// In Free Mode and Coin Battle.
  [[nodiscard]] bool is_world_open(std::size_t world) const;
  void set_world_open(std::size_t world, bool open = true);

  friend bool operator==(const Header&, const Header&) = default;

  Region region = Region::america;
  Revision revision;
  std::uint8_t last_slot = 0;
  PerStage<std::uint16_t> free_mode_plays{};
  PerStage<std::uint16_t> coin_battle_plays{};
  /// A bit for each world.
  std::uint16_t open_worlds = 0;
};

struct Slot {
  // Bits of `flags`, `world_flags` and `stage_flags`.
  static constexpr std::uint8_t empty_flag = 1;
  static constexpr std::uint8_t open_flag = 1;
  static constexpr std::uint32_t star_coin_flags = 7;
  static constexpr std::uint32_t exit_flag = 1U << 4U;
  static constexpr std::uint32_t secret_exit_flag = 1U << 5U;

  [[nodiscard]] bool is_empty() const { return (flags & empty_flag) != 0; }
  [[nodiscard]] bool is_world_open(std::size_t index) const {
    return (world_flags.at(index) & open_flag) != 0;
  }

  friend bool operator==(const Slot&, const Slot&) = default;

  Revision revision;
  std::uint8_t flags = empty_flag;
  std::uint8_t world = 0;
  std::uint8_t sub_world = 0;
  std::uint8_t map_node = 0;
  std::array<std::uint8_t, 7> item_stock{};
  std::array<std::int8_t, 4> coins{};
  std::array<std::uint8_t, 4> lives{};
  std::array<std::uint8_t, worlds> world_flags{};
  std::uint32_t score = 0;
  PerStage<std::uint32_t> stage_flags{};
  PerStage<std::uint8_t> deaths{};
};

/// Every field that is known.
struct Contents {
  /// Opens, in the header, each world that a save or a quick save has open. It closes none.
  void open_reached_worlds();

  friend bool operator==(const Contents&, const Contents&) = default;

  Header header;
  std::array<Slot, slots> saves;
  std::array<Slot, slots> quick_saves;
};

struct Problem {
  enum class Sort : std::uint8_t {
    // Damage.
    wrong_size,
    wrong_magic,
    bad_checksum,
    // A sound file that this copy of the game would not use.
    other_region,
    other_revision,
  };

  Sort sort;
  /// Names the part and its offset.
  std::string message;
};

struct Report {
  /// `loaded`, `damaged` or `incompatible`.
  Status status = Status::loaded;
  std::vector<Problem> problems;

  explicit operator bool() const { return status == Status::loaded; }
};

/// A whole file. It carries the bytes that have no field from `read` to `write`.
class File : public Contents {
 public:
  /// Fills the fields unless the size or the magic is wrong. Without `expected`, any of the six regions will
  /// do.
  [[nodiscard]] Report read(Bytes bytes, std::optional<Region> expected = std::nullopt);
  /// With all seven checksums made anew.
  [[nodiscard]] std::vector<std::byte> write() const;

 private:
  std::vector<std::byte> image_ = std::vector<std::byte>(file_size);
};

}  // namespace memcard::nsmbw
