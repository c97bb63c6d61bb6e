#include <span>

#include "codec/migration.hpp"
#include "codec/plans.hpp"
#include "codec/rules.hpp"

namespace memcard::detail {
namespace {

/// Works out the step for the stored field at `at`, and moves `at` to the next.
inline void next_step(Migration& migration, const Move& move, Matcher& matcher, std::uint32_t& at,
                      Step& step) {
  step.entry_at = at;
  const Schema::Entry field = migration.stored().next_entry(at);
  const Fate fate = matcher.match(field);
  if (fate != Fate::kept) {
    step.action = fate == Fate::removed ? Step::Action::drop : Step::Action::refuse;
    step.route.move.stored_type = field.type;
    return;
  }
  const Access& access = *move.access->children[matcher.index()];
  void* const member = move.access->open(move.object, matcher.index());
  step.offset =
      static_cast<std::uint32_t>(static_cast<std::byte*>(member) - static_cast<std::byte*>(move.object));
  step.size = static_cast<std::uint32_t>(access.size);
  if (!bare_metal && copies_straight(field.type, matcher.entry().type, access)) {
    step.action = Step::Action::copy;
  } else {
    step.action = Step::Action::migrate;
    ::new (&step.route) Route{migration.route(field.type, matcher.entry().type, access, member)};
  }
}

inline void take_step(Migration& migration, Migration::Level& level, Step& step, void* object) {
  void* const member = static_cast<std::byte*>(object) + step.offset;
  if (!bare_metal && step.action == Step::Action::copy) return migration.in.read(member, step.size);
  level.entry_at = step.entry_at;
  level.start = migration.in.at();
  if (step.action == Step::Action::migrate) {
    // A struct that contains itself comes back to this step.
    void* const outer = std::exchange(step.route.move.object, member);
    migration.follow(step.route);
    step.route.move.object = outer;
    return;
  }
  if (step.action == Step::Action::refuse) migration.refuse(Cause::unknown_field);
  migration.skip(step.route.move.stored_type);
}

/// The steps for this pair of structs, made on first use. Empty when there is no room for them.
std::span<Step> plan_for(Migration& migration, const Move& move) {
  Plans& plans = *migration.plans;
  for (const Plans::Plan& plan : std::span{plans.plans, plans.plan_count}) {
    if (plan.stored_type == move.stored_type && plan.access == move.access)
      return {plans.steps + plan.first, plan.count};
  }
  if (plans.plan_count == Plans::max_plans || move.stored.count > Plans::max_steps - plans.step_count)
    return {};

  Step* const steps = plans.steps + plans.step_count;
  std::uint16_t count = 0;
  Matcher matcher{migration.stored(), move.stored, migration.wanted, move.wanted};
  for (std::uint32_t i = 0, at = move.stored.entries; i < move.stored.count; ++i) {
    Step& step = steps[count];
    next_step(migration, move, matcher, at, step);
    Step* const last =
        count != 0 && steps[count - 1].action == Step::Action::copy ? &steps[count - 1] : nullptr;
    if (step.action == Step::Action::copy && last != nullptr && last->offset + last->size == step.offset) {
      last->size += step.size;
    } else {
      ++count;
    }
  }
  plans.plans[plans.plan_count++] = {move.stored_type, move.access,
                                     static_cast<std::uint16_t>(plans.step_count), count};
  plans.step_count += count;
  return {steps, count};
}

}  // namespace

void migrate_fields(Migration& migration, const Move& move) {
  if (move.stored.count == 0) return migration.in.advance(1);
  Migration::Level level{migration};
  if (!bare_metal && migration.plans != nullptr) {
    const std::span<Step> plan = plan_for(migration, move);
    for (Step& step : plan) take_step(migration, level, step, move.object);
    if (!plan.empty()) return;
  }
  Matcher matcher{migration.stored(), move.stored, migration.wanted, move.wanted};
  Step step{};
  for (std::uint32_t i = 0, at = move.stored.entries; i < move.stored.count && migration.in.good(); ++i) {
    next_step(migration, move, matcher, at, step);
    take_step(migration, level, step, move.object);
  }
}

void migrate_variant(Migration& migration, const Move& move) {
  const Schema::Entry held = migration.stored().entry(move.stored, migration.in.choice(move.stored.count));
  Matcher matcher{migration.stored(), move.stored, migration.wanted, move.wanted};
  const Migration::Level level{migration};
  if (matcher.match(held) != Fate::kept) {
    migration.refuse(Cause::unknown_alternative, held.name);
    return migration.skip(held.type);
  }
  migration.value(held.type, matcher.entry().type, *move.access->children[matcher.index()],
                  move.access->open(move.object, matcher.index()));
}

void migrate_optional(Migration& migration, const Move& move) {
  const bool was_optional = move.stored.kind == Kind::optional;
  void* const held = move.access->open(move.object, was_optional ? migration.in.choice(2) : 1);
  if (held == nullptr) return;
  const Migration::Level level{migration};
  migration.value(was_optional ? move.stored.element : move.stored_type, move.wanted.element,
                  *move.access->children[0], held);
}

}  // namespace memcard::detail
