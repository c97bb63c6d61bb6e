#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "memcard/card.hpp"
#include "memcard/flash.hpp"

namespace memcard {

namespace flash {
class Store;
}

/// What a card keeps in RAM for one record. Only the card reads it.
struct FlashRecord {
  std::uint32_t name_at;
  std::uint32_t commit;
};

/// Sizes are of encoded records. Copies that `overwrite()` kept count as free, since they give way.
struct FlashUsage {
  std::size_t records = 0;
  std::size_t max_records = 0;
  std::size_t used_bytes = 0;
  /// The largest new record that fits, under a name of up to 32 + 32 bytes.
  std::size_t free_bytes = 0;
  /// The largest new record that fits and can then still have all of its bytes changed at once.
  std::size_t largest_rewritable = 0;
  std::uint32_t worn_sectors = 0;
  /// 2 where room allows. With 1, the next sector that wears out may make the card read-only.
  std::uint32_t spare_sectors = 0;
};

struct FlashSector {
  std::uint32_t erases = 0;
  /// Holds part of the log.
  bool in_use = false;
  /// Failed when it was last tried. It is tried again once a lap.
  bool worn = false;
};

/// Bytes that do not read as they were written.
struct FlashFault {
  std::uint32_t offset = 0;
  std::uint32_t size = 0;
  /// One flipped bit, which every read mends. Otherwise the bytes are lost.
  bool repaired = false;
  /// Whose bytes they are; the game is empty when that cannot be told. Lasts until the callback returns.
  Key key{};
};

/// The saves of many games in one region of flash. It mounts at first use, and only a store, a removal,
/// `maintain` or `format` writes. Use it from one thread; calls from an interrupt or from inside one of
/// its own flash operations give `unavailable`.
class FlashCard final : public Card {
 public:
  static constexpr std::size_t default_records = 32;
  static constexpr std::size_t max_records = 250;
  /// What `overwrite()` replaced in slot "main" is in slot "main~", until a save needs its room.
  static constexpr char kept_suffix = '~';

  explicit FlashCard(Flash& flash);
  /// Holds as many records as `table` has rows. Both arguments must outlive the card.
  FlashCard(Flash& flash, std::span<FlashRecord> table);
  ~FlashCard();

  /// Does one step of the work that would otherwise stall a store, and gives true while work remains.
  /// After that, a store that writes up to `bytes` bytes, or as many as the last delta, needs no erase.
  /// A delta takes the bytes that changed, about two more for each run of them, and eight.
  bool maintain(std::size_t bytes = 256);

  // These three give `loaded` when they could answer.

  [[nodiscard]] Result usage(FlashUsage& usage);
  [[nodiscard]] Result wear(std::uint32_t sector, FlashSector& wear);
  /// Checks every byte that is in use. `damaged` when some are lost, or were before they were erased.
  /// The callback must not call the card.
  [[nodiscard]] Result verify(detail::FunctionRef<void(const FlashFault&)> report);

  /// Erases every save of every game, also on a card that does not mount. Not atomic.
  [[nodiscard]] Result format();

  void fetch(Key key, Ticket& ticket, Buffer& scratch, Fetched& record, Result& result) override;
  [[nodiscard]] bool peek(Key key, std::size_t offset, std::span<std::byte> out) override;
  void commit(Key key, Ticket& ticket, const Commit& commit, Result& result) override;
  void erase(Key key, Ticket& ticket, Result& result) override;
  void enumerate(std::string_view game, Visitor visit, Result& result) override;

 private:
  flash::Store& store();

  // The card has no heap, so its private state lives here. The source checks the size.
  alignas(void*) std::byte state_[964 + 5 * sizeof(void*)];
  FlashRecord table_[default_records];
};

}  // namespace memcard
