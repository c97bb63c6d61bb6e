#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "flash/workloads.hpp"
#include "memcard/flash_card.hpp"
#include "memcard/simulated_flash.hpp"

namespace memcard::testing {

using Data = std::vector<std::uint8_t>;

inline Data random_data(std::size_t size, std::uint32_t seed = 1) {
  Random random{seed * 2654435761U | 1U};
  Data data(size);
  Workload::fill(random, data);
  return data;
}

struct Loaded {
  Status status;
  Data data;

  friend bool operator==(const Loaded&, const Loaded&) = default;
};

/// A simulated chip and the card on it.
class Board {
 public:
  explicit Board(FlashGeometry geometry = {}) : Board{SimulatedFlash{geometry}} {}
  explicit Board(SimulatedFlash chip) : flash{std::move(chip)} {
    flash.before_write = nullptr;
    card_.emplace(flash);
  }

  FlashCard& card() { return *card_; }

  void reboot() {
    flash.reboot();
    card_.emplace(flash);
  }

  Status store(std::string_view game, const Data& data, std::string_view slot = "main") {
    return card_->write({game, slot}, std::as_bytes(std::span{data})).status;
  }

  Loaded load(std::string_view game, std::string_view slot = "main") {
    HeapBuffer buffer;
    const Status status = card_->read({game, slot}, buffer).status;
    const auto* bytes = reinterpret_cast<const std::uint8_t*>(buffer.data());
    return {status, {bytes, bytes + buffer.size()}};
  }

  bool holds(std::string_view game, const Data& data, std::string_view slot = "main") {
    return load(game, slot) == Loaded{Status::loaded, data};
  }

  void maintain() {
    while (card_->maintain()) {
    }
  }

  /// Stores small changes to one game until the ring has turned so many times. False if one fails.
  bool churn(std::string_view game, Data& data, std::uint32_t laps, std::uint32_t change = 120) {
    const std::uint64_t until = flash.counters().erases + std::uint64_t{laps} * flash.geometry().sector_count;
    const auto size = static_cast<std::uint32_t>(data.size());
    while (flash.counters().erases < until) {
      Workload{"", 1, size, 1, change < size ? change : size}.change(random_, data);
      if (store(game, data) != Status::stored) return false;
    }
    return true;
  }

  SimulatedFlash flash;

 private:
  std::optional<FlashCard> card_;
  Random random_;
};

}  // namespace memcard::testing
