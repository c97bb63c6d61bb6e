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

bool Store::should_collect(u32 size, bool shorten) const {
  // Every call reads the whole log. Past this length, collecting less often would save little wear.
  const u32 good_length = 3 * load_ + 64 * last_delta_size_ + 8192;
  const bool too_long =
      shorten && commit_number(start_of(head_)) - commit_number(start_of(oldest_)) > good_length / 8;
  return collecting_ || (oldest_ <= untidy_ && (too_long || !has_room(size, spares_for(load_ + size))));
}

void Store::collect_step() {
  if (!collecting_) {
    if (oldest_ == head_) closed_ = true;
    begin(split_cost);
    collecting_ = true;
    sweep_ = moving_size_ = 0;
  }
  compared_from_ = max_record;
  const u32 named = sweep();
  if (named != no_record) {
    move_name(named);
  } else if (moving_size_ != 0) {
    const u32 moved = write_chunk(nullptr, moving_extent_, moving_size_);
    moving_extent_ += moved;
    moving_size_ -= moved;
  } else {
    retire();
  }
}

// Out of line, so that its stack is free again before the copying goes deep.
[[gnu::noinline]] u32 Store::sweep() {
  Walk walk;
  const Frame& frame = walk.frame;
  start_walk(walk, sweep_);
  // Neighbouring chunks are joined, or they would get shorter with every lap.
  for (; moving_size_ < max_chunk && precedes(frame.next, walk.end) && advance(walk); sweep_ = frame.next) {
    const u32 id = frame.owner;
    if (id == unknown_owner) names_lost_ = true;
    if (id >= table_size_) continue;
    if (frame.at == table_[id].name_at) {
      if (moving_size_ != 0) break;
      sweep_ = frame.next;
      return id;
    }
    if (frame.kind() != chunk_frame || frame.has(broken_flag)) continue;
    const u32 extent = word(frame.payload());
    const Position first = first_frame(id);
    if (!is_current(frame, extent) || (first != 0 && precedes(frame.at, first))) continue;
    if (moving_size_ == 0) {
      moving_id_ = static_cast<u8>(id);
      moving_extent_ = extent;
    } else if (id != moving_id_ || extent != moving_extent_ + moving_size_) {
      break;
    }
    moving_size_ += frame.size - 4;
  }
  return no_record;
}

void Store::move_name(u32 id) {
  const u32 size = read_name(id);
  if (size == 0) return;
  // Records that have chunks carry this in them.
  const bool suspect = amount_of(extent_) == 0 && check(id) != Status::loaded;
  reserve(size);
  start_frame(id, name_frame | more_flag | (suspect ? suspect_flag : Type{}), size);
  put_word(extent_);
  put_word(table_[id].commit);
  put(buffers.window + name_flags_at, size - name_flags_at);
  end_frame();
}

void Store::retire() {
  const Turn oldest = after(oldest_);
  start_frame(card_owner, retire_frame | (names_lost_ ? suspect_flag : Type{}), 4);
  put_word(oldest);
  end_frame();
  collecting_ = false;
  if (!finish()) return;
  oldest_ = in_log_from(oldest);
  // Only names that were damaged are still there.
  for (u32 id = 0; id < table_size_; ++id) {
    if (precedes(table_[id].name_at, start_of(oldest_))) table_[id].name_at = 0;
  }
}

bool Store::maintain(std::size_t bytes) {
  // A region that holds no save may hold another program's data.
  if (head_ == 0 || stuck_) return false;
  Census census;
  look_up({}, false, census);
  const u32 room = capacity(sound_sectors() - 1);
  if (load_ >= room && !collecting_) return false;
  // Never so much room that the ring would turn for every store.
  u32 size = static_cast<u32>(bytes < max_record ? bytes : max_record);
  if (size < last_delta_size_ * 3 / 2) size = last_delta_size_ * 3 / 2;
  if (size > (room - load_) / 2) size = (room - load_) / 2;
  bool worked = true;
  if (!should_collect(size, true)) {
    worked = has_room(size, 1) && sectors_for(size) != 0 && prepare(sectors_for(size));
  } else if (collecting_ || !prepare(1)) {
    collect_step();
  }
  stuck_ = failed() && !recover();
  return worked && !stuck_;
}

}  // namespace memcard::flash
