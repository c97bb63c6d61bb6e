#include "story/place.hpp"

namespace memcard::story::detail {
namespace {

/// An effect that ran is kept as the top of its fingerprint, its twins after it, and its twins before it.
constexpr std::uint32_t twin_mask = 0x1F;

std::uint32_t tag_of(const Statement& effect) {
  return (effect.print & ~0x3FFU) | std::min(effect.twins() >> 12U, twin_mask) << 5U |
         std::min(effect.twins() & most_twins, twin_mask);
}

}  // namespace

void describe(Place& place, const Tables& tables, std::uint32_t section, std::uint32_t index, Phase phase,
              History& history) {
  const Section now = section_at(tables, section);
  const Window window{index, now.length};
  std::uint32_t from = window.first;
  if (place.body == now.body && place.length == now.length && place.index <= index) {
    from = std::max(from, Window{place.index, now.length}.end);
  }
  for (; from < window.end; ++from) {
    history.put(place.window[from % window_size], print_at(tables, now.first + from));
  }
  const Statement statement = statement_at(tables, now.first + index);
  history.put(place.section, symbol_at(tables, section).key);
  history.put(place.body, now.body);
  history.put(place.length, now.length);
  history.put(place.index, index);
  history.put(place.phase, phase);
  history.put(place.twins, statement.twins());
  history.put(place.words[0], statement.words[0]);
  history.put(place.words[1], statement.words[1]);
}

Pass::Pass(const StateView& state, std::uint32_t depth, History& history)
    : ran_{state.ran},
      place_{state.places.at<Place>(depth)},
      history_{history},
      first_{depth == 0 ? 0 : std::min(state.places.at<Place>(depth - 1).effects, ran_.room)},
      end_{std::clamp(place_.effects, first_, ran_.room)} {}

void Pass::begin(std::uint32_t muted, Caution caution) {
  history_.put(place_.effects, caution == Caution::none ? first_ : end_);
  history_.put(*ran_.count, place_.effects);
  history_.put(place_.caution, caution);
  history_.put(place_.touched, muted);
  history_.put(place_.muted, muted);
}

void Pass::note(const Statement& effect) {
  history_.put(place_.touched, place_.touched | effect.words[0]);
  if (end_ == ran_.room) return;
  history_.put(ran_.at(end_), tag_of(effect));
  history_.put(place_.effects, end_ + 1);
  history_.put(*ran_.count, end_ + 1);
}

bool Pass::has_run(const Statement& effect) const {
  const std::uint32_t tag = tag_of(effect);
  if ((tag & twin_mask) == twin_mask) return false;
  // With more twins before it, it is a later or a new one. With fewer after it, the one that ran was cut.
  for (std::uint32_t index = first_; index < end_; ++index) {
    const std::uint32_t ran = ran_.at(index);
    if ((ran ^ tag) >> 10U == 0 && (tag & twin_mask) <= (ran & twin_mask) &&
        (tag >> 5U & twin_mask) >= (ran >> 5U & twin_mask)) {
      return true;
    }
  }
  return false;
}

}  // namespace memcard::story::detail
