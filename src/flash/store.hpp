#pragma once

#include "flash/log.hpp"
#include "memcard/flash_card.hpp"

namespace memcard::flash {

inline constexpr u8 no_record = 255;

/// A range of a record, and what a pass over the log does with its bytes.
struct Range {
  u32 from;
  u32 size;
  /// Gets the bytes or, with `compare`, one bit for each: set where it differs.
  u8* out;
  /// The same range of another version of the record.
  const u8* compare;
};

/// What `Store::look_up` found out about one name and about the rest of the table.
struct Census {
  u8 id;
  u8 flags;
  /// `id` or, without one, a row that is free.
  u8 row;
  /// A record that gives way when room is short.
  u8 spare_id;
  u32 size;
  /// The room that those records take.
  u32 spare_load;
};

/// Named records on a `Log`. Every public call starts with `enter` and, if that is true, ends with `leave`.
class Store : public Log {
 public:
  Store(Flash& flash, std::span<FlashRecord> table) : Log{flash, buffers}, table_{table.data()} {
    table_size_ =
        static_cast<u8>(table.size() < FlashCard::max_records ? table.size() : FlashCard::max_records);
  }

  // store.cpp

  Cause enter(const Key* key);
  bool enter(Result& result, const Key* key = nullptr);
  /// False after a failure.
  bool leave() {
    busy_ = false;
    return !failed();
  }
  /// Reports a failure, unless the result is `stored` already.
  void leave(Result& result);
  void fetch(const Key& key, Ticket& ticket, Buffer& scratch, Fetched& record, Result& result);
  bool peek(const Key& key, std::size_t offset, std::span<std::byte> out);
  void enumerate(std::string_view game, Card::Visitor visit, Result& result);

  // store_writer.cpp

  void write(const Key& key, Ticket& ticket, const Commit& commit, Result& result);
  void remove(const Key& key, Ticket& ticket, Result& result);

  // store_collector.cpp

  bool maintain(std::size_t bytes);

  // store_report.cpp

  void usage(FlashUsage& usage);
  bool wear(u32 sector, FlashSector& wear);
  bool verify(detail::FunctionRef<void(const FlashFault&)> report);
  void format(Result& result);

 private:
  /// One version of a record that is to be written.
  struct Draft {
    u8 id;
    u8 flags;
    /// The record to copy, without `bytes`; with them, one of the same size to compare.
    u8 source;
    /// What the card says of the version that this one replaces.
    Status replaces;
    u32 size;
    const u8* bytes;
    /// For a delta, the end of the last range with changes. Otherwise 0.
    u32 changes_end;
    /// The room that it takes, and what must be free besides.
    u32 cost;
    u32 extra;
  };

  // The table: store.cpp.

  Cause mount();
  /// Brings the table up to date with the log from `from` on. False when a record has no row.
  bool index(Position from);
  /// Copies a record's name to the window, and gives its size. 0 when there is none or it is damaged.
  u32 read_name(u32 id);
  [[nodiscard]] Key window_key(u32 name_size) const;
  /// With `kept`, looks for the key's kept copy.
  void look_up(const Key& key, bool kept, Census& census);

  // Reading records: store_replay.cpp.

  /// `loaded`, `recovered` or `damaged`.
  Status replay(u32 id, const Range& range);
  Status check(u32 id) { return replay(id, {}); }
  /// Where the record's frames start, or 0 for the start of the log. Sets `extent_`.
  Position first_frame(u32 id);
  /// True when a chunk with this extent belongs to the generation in `extent_`.
  [[nodiscard]] bool is_current(const Frame& chunk, u32 extent) const;
  void apply(const Range& range, u32 offset, Position at, u32 size);
  void apply_delta(const Range& range, const Frame& frame);

  // Deltas: store_delta.cpp.

  /// Compares a record with the draft, which becomes a delta if that is smaller. False when they are the
  /// same.
  bool plan_delta(Draft& draft);
  /// One pass over the log compares a byte of the record for each bit of the window.
  [[nodiscard]] u32 range_end(u32 from, u32 size) const;
  Status compare(const Draft& draft, u32 from);
  u32 encode_runs(const Draft& draft, u32& at, u32 budget, bool write);
  void write_delta(const Draft& draft);

  // Writing records: store_writer.cpp.

  /// Drafts the whole record. False, with the result set, when the commit is refused.
  bool plan(const Key& key, const Ticket& ticket, const Commit& commit, Draft& draft, Result& result);
  /// The same for a copy of the record that `replacement` replaces.
  bool plan_copy(const Key& key, const Draft& replacement, Draft& copy);
  /// Finds the draft a row, or makes `eviction` the removal of a record that must give way first.
  bool place(const Key& key, Draft& draft, Draft& eviction);
  static void plan_removal(u8 id, Draft& draft);

  void write_base(const Key& key, const Draft& draft);
  /// Writes one frame of up to `size` bytes from `extent` on, and gives how many. Without a draft, they are
  /// of the record that is being collected.
  u32 write_chunk(const Draft* draft, u32 extent, u32 size);
  /// Finds room for the draft, then writes and commits it, going past sectors that fail.
  bool transact(const Key& key, const Draft& draft);
  /// Commits, and brings the table up to date.
  bool finish();
  [[nodiscard]] u32 commit_number(Position at) const;

  // Room: store_collector.cpp.

  static u32 cost_of(u32 name_size, u32 size);
  /// The room for records in so many sectors, once they are collected.
  [[nodiscard]] u32 capacity(u32 sectors) const;
  /// Stays free when records grow, for small changes and removals.
  [[nodiscard]] u32 margin() const;
  [[nodiscard]] u32 sound_sectors() const;
  [[nodiscard]] u32 spares_for(u32 load) const;
  /// True while collecting can bring room for `size` bytes nearer or, with `shorten`, a log that is quick to
  /// read.
  [[nodiscard]] bool should_collect(u32 size, bool shorten) const;
  /// Copies one name or one chunk out of the oldest sector or, when none is left, retires it.
  void collect_step();
  /// Finds what to copy next from the oldest sector. Gives the record whose name that is, if it is one.
  u32 sweep();
  void move_name(u32 id);
  void retire();

  FlashRecord* table_;
  u8 table_size_;
  u8 moving_id_ = 0;
  /// `maintain` has run out of sectors to try, and rests until the next store.
  bool stuck_ = false;

  /// The start of the range whose differences are in the window, or `max_record`.
  u32 compared_from_ = 0;
  /// The size and generation of the record whose name was last read; 0 if it could not be.
  u32 extent_ = 0;
  /// The room that all records take, as `look_up` last found it.
  u32 load_ = 0;

  u32 last_delta_size_ = 0;
  /// The last frame that `transact` wrote.
  Position last_frame_ = 0;

  // A collection that is under way: its place in the oldest sector, and what it has yet to copy from there.
  Position sweep_ = 0;

  u32 moving_extent_ = 0;
  u32 moving_size_ = 0;

  Buffers buffers;
};

}  // namespace memcard::flash
