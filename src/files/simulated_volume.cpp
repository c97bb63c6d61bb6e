#include "files/simulated_volume.hpp"

#include <algorithm>

namespace memcard::simulation {
namespace {

void apply_change(const Volume::Change& change, std::map<std::string, NodePointer>& entries) {
  for (const auto& [path, node] : change) {
    if (node == nullptr) {
      entries.erase(path);
    } else {
      entries[path] = node;
    }
  }
}

void copy_range(const std::vector<std::byte>& from, std::vector<std::byte>& to, std::size_t start,
                std::size_t size) {
  const std::size_t end = std::min({start + size, from.size(), to.size()});
  if (start < end) std::copy_n(&from[start], end - start, &to[start]);
}

}  // namespace

void Node::write(std::size_t offset, Bytes bytes) {
  if (bytes.empty()) return;
  cached.resize(std::max(cached.size(), offset + bytes.size()));
  std::copy_n(bytes.data(), bytes.size(), &cached[offset]);
  for (std::size_t index = offset / block; index * block < offset + bytes.size(); ++index)
    dirty_blocks.insert(index);
}

void Node::flush() {
  durable.resize(cached.size());
  for (const std::size_t index : std::exchange(dirty_blocks, {}))
    copy_range(cached, durable, index * block, block);
}

void Node::cut_power(std::mt19937_64& random) {
  constexpr std::size_t sector = 512;
  if (random() % 2 == 0) durable.resize(cached.size());
  for (const std::size_t index : std::exchange(dirty_blocks, {})) {
    // Whole blocks that land or are lost are the common case, and must not be drowned by torn ones.
    const std::uint64_t block_fate = random() % 4;
    for (std::size_t at = index * block; at < std::min((index + 1) * block, durable.size()); at += sector) {
      const std::uint64_t fate = block_fate < 2 ? block_fate : random() % (block_fate == 2 ? 2 : 4);
      if (fate == 1) copy_range(cached, durable, at, sector);
      if (fate < 2) continue;
      std::generate_n(&durable[at], std::min(sector, durable.size() - at),
                      [&] { return static_cast<std::byte>(fate == 2 ? 0 : random()); });
    }
  }
  cached = durable;
}

std::string parent_of(const std::string& path) {
  const std::size_t slash = path.rfind('/');
  return slash == 0 || slash == std::string::npos ? "/" : path.substr(0, slash);
}

Volume::Volume() { cached_["/"] = durable_["/"] = make_node(true); }

NodePointer Volume::make_node(bool is_folder) {
  return std::make_shared<Node>(Node{.identity = ++nodes_made_, .is_folder = is_folder});
}

NodePointer Volume::find(const std::string& path) const {
  const auto found = cached_.find(path);
  return found == cached_.end() ? nullptr : found->second;
}

void Volume::change(Change change, bool durable) {
  apply_change(change, cached_);
  for (const auto& entry : change) ++find(parent_of(entry.first))->changes;
  pending_.push_back({std::move(change), durable});
  // Like a real journal, this one does not grow without end.
  constexpr std::size_t max_pending = 64;
  if (pending_.size() > max_pending) {
    apply_change(pending_.front().change, durable_);
    pending_.erase(pending_.begin());
  }
}

void Volume::flush_folder(const std::string& folder) {
  for (Pending& pending : pending_) {
    for (const auto& entry : pending.change)
      pending.durable = pending.durable || parent_of(entry.first) == folder;
  }
}

void Volume::cut_power(std::mt19937_64& random) {
  for (const Pending& pending : std::exchange(pending_, {})) {
    if (pending.durable || random() % 2 == 0) apply_change(pending.change, durable_);
  }
  // A parent sorts before its children, so one pass drops all that lost a folder.
  for (auto entry = durable_.begin(); entry != durable_.end();) {
    entry->second->cut_power(random);
    entry = durable_.contains(parent_of(entry->first)) ? std::next(entry) : durable_.erase(entry);
  }
  cached_ = durable_;
}

}  // namespace memcard::simulation
