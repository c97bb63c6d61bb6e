#pragma once

#include "flash/log.hpp"
#include "memcard/flash_card.hpp"

namespace memcard::flash {

/// The bytes of a record that one pass over the log can compare: 4 KB of values with their schema.
inline constexpr u32 compare_size = window_size * 8;
inline constexpr u32 no_record = 255;

/// A range of a record, and what a pass over the log does with its bytes.
struct Range {
  u32 from;
  u32 size;
  /// Gets the bytes or, with `compare`, one bit for each: set where it differs.
  u8* out;
  /// The whole of another version of the record.
  const u8* compare;
};

/// What `Store::look_up` found out about one name and about the rest of the table.
struct Census {
  u32 id;
  u32 flags;
  u32 free_id;
  /// A record that gives way when room is short.
  u32 spare_id;
  /// The room that all records take, and the part of it that gives way.
  u32 load;
  u32 spare_load;
};

/// Named records on a `Log`. Every public call starts with `enter` and, if that is true, ends with `leave`.
class Store : public Log {
 public:
  Store(Flash& flash, std::span<FlashRecord> table) : Log{flash, buffers}, table_{table.data()} {
    table_size_ =
        static_cast<u32>(table.size() < FlashCard::max_records ? table.size() : FlashCard::max_records);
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
  void enumerate(std::string_view game, Card::Visitor visit);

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
    u32 id;
    u32 flags;
    u32 size;
    /// Null to copy the record `source`.
    const u8* bytes;
    u32 source;
    /// For a delta, the end of the last range with changes. Otherwise 0.
    u32 changes_end;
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
  /// Where the record's frames start, or 0 for the start of the log.
  Position first_frame(u32 id);
  /// True for a chunk of the record's present generation. Gives its offset.
  bool is_current(const Frame& chunk, u32& offset);
  void apply(const Range& range, u32 offset, Position at, u32 size);
  void apply_delta(const Range& range, const Frame& frame);

  // Deltas: store_delta.cpp.

  /// Compares a record with the draft. Gives the size of the delta, or 0 when they are the same.
  u32 plan_delta(Draft& draft, Status& status);
  Status compare(const Draft& draft, u32 from);
  u32 encode_runs(const Draft& draft, u32& at, u32 budget, bool write);
  void write_delta(const Draft& draft);

  // Writing records: store_writer.cpp.

  void keep_copy(const Key& key, u32 id, u32 size, u32 other_cost);
  bool evict(u32 id);
  void write_base(const Key& key, const Draft& draft);
  /// Writes as much of `draft` from `extent` on as one frame holds, but no more than `size`. Gives how much.
  u32 write_chunk(const Draft& draft, u32 extent, u32 size);
  /// Finds room for the draft's `size` and `extra` bytes more, then writes and commits it, going past sectors
  /// that fail. `load` is the room that all records take.
  bool transact(const Key& key, const Draft& draft, u32 size, u32 extra, u32 load);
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
  /// Does one step towards room for `size` bytes. False when there is room, or no more can be gained.
  bool collect_for(u32 size, u32 spares);
  void collect_step();

  FlashRecord* table_;
  u32 table_size_;
  /// This call has found no flaw from here to the end of the log. 0 until it has looked.
  Position checked_from_ = 0;
  /// The start of the range whose differences are in the window, or `max_record`.
  u32 compared_from_ = 0;
  /// The bytes of deltas that the last replay went through.
  u32 replayed_ = 0;
  u32 last_delta_size_ = 0;
  /// The last frame that `transact` wrote.
  Position last_frame_ = 0;

  // A collection that is under way: its place in the oldest sector, and what it has yet to copy from there.
  Position sweep_ = 0;
  u32 moving_id_ = 0;
  u32 moving_from_ = 0;
  u32 moving_size_ = 0;

  Buffers buffers;
};

}  // namespace memcard::flash
