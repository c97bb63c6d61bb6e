#include "memcard/compatibility.hpp"

#include <algorithm>
#include <span>

#include "codec/numbers.hpp"
#include "codec/rules.hpp"
#include "memcard/limits.hpp"

namespace memcard {
namespace {

using detail::Fate;
using detail::Matcher;
using Node = Schema::Node;
using Sort = SchemaChange::Sort;

class Comparison {
 public:
  Comparison(const Schema& stored, const Schema& wanted, detail::FunctionRef<void(const SchemaChange&)> visit)
      : stored_{stored}, wanted_{wanted}, visit_{visit} {}

  Cause run() {
    compare({stored_.root(), wanted_.root(), nullptr, 0, true});
    return fault_;
  }

 private:
  struct Pair {
    TypeId stored;
    TypeId wanted;
    const Pair* outer;
    unsigned depth;
    bool certain;

    [[nodiscard]] Pair inner(TypeId stored_type, TypeId wanted_type, bool always) const {
      return {stored_type, wanted_type, this, depth + 1, certain && always};
    }
  };

  /// Adds to the path until it is destroyed.
  struct Deeper {
    Deeper(TextBase& whole, std::string_view name) : path{whole}, size{whole.size()} {
      path.append(size == 0 || name == "[]" ? "" : ".").append(name);
    }
    Deeper(const Deeper&) = delete;
    Deeper& operator=(const Deeper&) = delete;
    ~Deeper() { path.truncate(size); }

    TextBase& path;
    std::size_t size;
  };

  void report(const Pair& pair, Sort sort, Cause cause = Cause::none, std::string_view note = {}) {
    visit_({sort, path_, cause, note, pair.certain});
  }

  void report_type(const Pair& pair, Sort sort, Cause cause = Cause::does_not_fit) {
    Text<63> note;
    const auto spell = [&](const Node& node) {
      note.append(name(node.kind));
      if (node.kind >= Kind::array && node.count != 0) note.append("[").append_number(node.count).append("]");
    };
    spell(stored_.node(pair.stored));
    note.append(" to ");
    spell(wanted_.node(pair.wanted));
    report(pair, sort, sort == Sort::converted ? Cause::none : cause, note);
  }

  bool is_new(const Pair& pair, const Node& from, const Node& to) {
    // Types that share their parts can have far more paths than bytes.
    constexpr std::uint32_t max_paths = 1U << 22U;
    if (from.kind == Kind::invalid || to.kind == Kind::invalid) fault_ = Cause::malformed;
    work_ += 1 + pair.depth / 16 + (has_entries(from.kind) ? from.count / 4 : 0);
    if (pair.depth > limits::nesting || work_ > max_paths) fault_ = Cause::too_deep;
    for (const Pair* outer = pair.outer; outer != nullptr; outer = outer->outer) {
      if (outer->stored == pair.stored && outer->wanted == pair.wanted) return false;
    }
    return fault_ == Cause::none;
  }

  void compare(const Pair& pair) {
    const Node from = stored_.node(pair.stored);
    const Node to = wanted_.node(pair.wanted);
    if (!is_new(pair, from, to)) return;
    const bool was_optional = from.kind == Kind::optional;
    if (was_optional || to.kind == Kind::optional) {
      if (from.kind != to.kind) report_type(pair, was_optional ? Sort::may_refuse : Sort::converted);
      compare(pair.inner(was_optional ? from.element : pair.stored,
                         to.kind == Kind::optional ? to.element : pair.wanted, !was_optional));
    } else if (!detail::related(from.kind, to.kind)) {
      report_type(pair, Sort::refuses, Cause::changed_type);
    } else if (is_number(from.kind)) {
      const Kind number = to.kind == Kind::enumeration ? static_cast<Kind>(to.element) : to.kind;
      if (from.kind != to.kind)
        report_type(pair, detail::always_converts(from.kind, number) ? Sort::converted : Sort::may_refuse);
    } else if (has_entries(from.kind)) {
      compare_entries(pair, from, to);
    } else if (from.kind == Kind::bits) {
      if (from.count != to.count) report_type(pair, from.count < to.count ? Sort::converted : Sort::refuses);
    } else if (is_sequence(from.kind)) {
      if (from.kind != to.kind || from.count != to.count) report_type(pair, sequence_change(from, to));
      const Deeper deeper{path_, "[]"};
      compare(pair.inner(from.element, to.element, from.kind == Kind::array && from.count != 0));
    }
  }

  static Sort sequence_change(const Node& from, const Node& to) {
    const bool was_fixed = from.kind == Kind::array || from.kind == Kind::table;
    if (to.kind == Kind::set || to.kind == Kind::map) return Sort::may_refuse;  // keys may repeat
    if ((to.kind != Kind::array && to.kind != Kind::table) || (was_fixed && from.count <= to.count))
      return Sort::converted;
    const bool may_be_unused = to.element == static_cast<TypeId>(Kind::character) ||
                               (from.kind == Kind::table && to.kind == Kind::table);
    return was_fixed && !may_be_unused ? Sort::refuses : Sort::may_refuse;
  }

  void compare_entries(const Pair& pair, const Node& from, const Node& to) {
    const bool fields = has_fields(from.kind);
    const bool enumerators = from.kind == Kind::enumeration;
    if (enumerators &&
        !detail::always_converts(static_cast<Kind>(from.element), static_cast<Kind>(to.element))) {
      report(pair, Sort::may_refuse, Cause::does_not_fit, "an unnamed value may not fit the narrower enum");
    }
    std::uint8_t matched[detail::bare_metal ? 32 : 512]{};
    Matcher matcher{stored_, from, wanted_, to};
    for (std::uint32_t i = 0, at = from.entries; i < from.count && fault_ == Cause::none; ++i) {
      const Schema::Entry entry = stored_.next_entry(at);
      const Deeper deeper{path_, entry.name};
      const Fate fate = matcher.match(entry);
      if (fate == Fate::removed) {
        report(pair, Sort::dropped);
      } else if (fate == Fate::unknown) {
        const Cause absent = enumerators ? Cause::unknown_enumerator : Cause::unknown_alternative;
        report(pair, fields ? Sort::refuses : Sort::may_refuse, fields ? Cause::unknown_field : absent);
      } else {
        const Schema::Entry now = matcher.entry();
        matched[matcher.index() / 8 % sizeof matched] |=
            static_cast<std::uint8_t>(1U << (matcher.index() % 8));
        if (now.name != entry.name) report(pair, Sort::renamed, Cause::none, now.name);
        if (enumerators && now.type != entry.type) report(pair, Sort::renumbered);
        if (!enumerators) compare(pair.inner(entry.type, now.type, fields));
      }
    }
    for (std::uint32_t i = 0, at = to.entries; i < to.count; ++i) {
      const Deeper deeper{path_, wanted_.next_entry(at).name};
      if (((unsigned{matched[i / 8 % sizeof matched]} >> (i % 8)) & 1U) == 0) report(pair, Sort::added);
    }
  }

  const Schema& stored_;
  const Schema& wanted_;
  detail::FunctionRef<void(const SchemaChange&)> visit_;
  decltype(Result::detail) path_;
  std::uint32_t work_ = 0;
  Cause fault_ = Cause::none;
};

}  // namespace

Cause compare_schemas(const Schema& stored, const Schema& wanted,
                      detail::FunctionRef<void(const SchemaChange&)> visit) {
  return Comparison{stored, wanted, visit}.run();
}

}  // namespace memcard
