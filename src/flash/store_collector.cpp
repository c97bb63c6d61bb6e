#include "flash/store.hpp"

namespace memcard::flash {

u32 Store::cost_of(u32 name_size, u32 size) {
  // A name is never split, so it may also waste its own size at the end of a sector.
  return 2 * (frame_overhead + name_size) + size + (size / 1024 + 1) * (frame_overhead + 4);
}

u32 Store::capacity(u32 sectors) const {
  // Each sector splits a chunk, and holds the end of one collection, which splits another.
  const u32 ending = retire_size + mark_size_ + 2 * unit_;
  if (sectors == 1) return sector_span() - ending;
  u32 loss = ending + 2 * split_cost;
  // A sector of eight units has no room for both.
  if (loss > sector_span() * 5 / 8) loss = sector_span() * 5 / 8;
  return sectors * (sector_span() - loss) - small_transaction;
}

u32 Store::margin() const {
  const u32 share = capacity(sector_count_ - 1) / 4;
  return share < small_transaction ? share : small_transaction;
}

u32 Store::sound_sectors() const {
  u32 count = 0;
  for (u32 index = 0; index < sector_count_; ++index) count += flagged(index, worn_sector) ? 0U : 1U;
  return count < 2 ? 2 : count;
}

u32 Store::spares_for(u32 load) const {
  // A second spare must leave two sectors for deltas, or it would cost more wear than it guards against.
  const u32 sectors = sound_sectors();
  return sectors > 4 && load <= capacity(sectors - 4) ? 2 : 1;
}

bool Store::collect_for(u32 size, u32 spares) {
  if (!collecting_) {
    if (has_room(size, spares) || oldest_ > untidy_) return false;
    if (prepare(1)) return true;
    if (oldest_ == head_) closed_ = true;
    begin(split_cost);
    collecting_ = true;
    sweep_ = moving_size_ = 0;
  }
  collect_step();
  return true;
}

/// Copies one name or one chunk out of the oldest sector or, when none is left, retires it.
void Store::collect_step() {
  compared_from_ = max_record;
  Walk walk;
  const Frame& frame = walk.frame;
  start_walk(walk, sweep_);
  // Neighbouring chunks are joined, or they would get shorter with every lap.
  for (; moving_size_ < max_chunk && precedes(frame.next, walk.end) && advance(walk); sweep_ = frame.next) {
    const u32 id = frame.owner;
    if (id == unknown_owner) names_lost_ = true;
    if (id >= table_size_ || table_[id].name_at == 0) continue;
    u32 offset = 0;
    if (frame.at == table_[id].name_at) {
      if (moving_size_ != 0) break;
      const bool suspect = amount_of(table_[id].extent) == 0 && check(id) != Status::loaded;
      const u32 size = read_name(id);
      if (size == 0) continue;
      reserve(size);
      start_frame(id, name_frame | more_flag | (suspect ? suspect_flag : Type{}), size);
      put_word(table_[id].extent);
      put_word(table_[id].commit);
      put(buffers.window + name_flags_at, size - name_flags_at);
      end_frame();
      sweep_ = frame.next;
      return;
    }
    if (frame.kind() != chunk_frame || frame.has(broken_flag) || !is_current(frame, offset)) continue;
    const Position first = first_frame(id);
    if (first != 0 && precedes(frame.at, first)) continue;
    if (moving_size_ == 0) {
      moving_id_ = id;
      moving_from_ = offset;
    } else if (id != moving_id_ || offset != moving_from_ + moving_size_) {
      break;
    }
    moving_size_ += frame.size - 4;
  }

  if (moving_size_ != 0) {
    // With a size of 0, no chunk ends the transaction.
    const Draft copy{
        .id = moving_id_, .flags = 0, .size = 0, .bytes = nullptr, .source = moving_id_, .changes_end = 0};
    const u32 size =
        write_chunk(copy, (table_[moving_id_].extent & ~max_record) | moving_from_, moving_size_);
    moving_from_ += size;
    moving_size_ -= size;
    return;
  }

  // Where later sectors were skipped, the log may now start in the one that is being written.
  const Turn oldest = after(oldest_);
  start_frame(card_owner, retire_frame | (names_lost_ ? suspect_flag : Type{}), 4);
  put_word(oldest);
  end_frame();
  collecting_ = false;
  if (!finish()) return;
  oldest_ = in_log_from(oldest);
  for (u32 id = 0; id < table_size_; ++id) {
    if (precedes(table_[id].name_at, start_of(oldest_))) table_[id].name_at = 0;
  }
}

bool Store::maintain(std::size_t bytes) {
  // A region that holds no save may hold another program's data.
  if (head_ == 0) return false;
  Census census;
  look_up({}, false, census);
  const u32 room = capacity(sound_sectors() - 1);
  if (census.load >= room && !collecting_) return false;
  // Never so much room that the ring would turn for every store.
  u32 size = static_cast<u32>(bytes < max_record ? bytes : max_record);
  if (size < last_delta_size_) size = last_delta_size_ + last_delta_size_ / 8;
  if (size > (room - census.load) / 2) size = (room - census.load) / 2;
  const bool worked = collect_for(size, spares_for(census.load + size)) ||
                      (has_room(size, 1) && sectors_for(size) != 0 && prepare(sectors_for(size)));
  return failed() ? recover() : worked;
}

}  // namespace memcard::flash
