#include <fmt/format.h>

#include <cmath>
#include <map>

#include "cli/lua/view.hpp"
#include "lua/format.hpp"
#include "memcard/lua.hpp"

namespace memcard::cli {
namespace {

using lua::Tag;

/// Always reads back as a float.
std::string spell(double number) {
  const std::string digits = fmt::format("{}", number);
  return digits.find_first_of(".en") == std::string::npos ? digits + ".0" : digits;
}

class Printer {
 public:
  Printer(const Document& document, JsonSink& sink) : in_{document}, sink_{sink} {}

  void run() {
    value();
    if (in_.remaining() != 0) in_.fail(Cause::malformed);
    check();
  }

 private:
  void check() const {
    if (!in_.good()) throw Failure{"the Lua table is malformed, or nested past the limit"};
  }
  Tag tag(Tag last) { return static_cast<Tag>(in_.choice(static_cast<std::uint32_t>(last) + 1)); }
  std::uint32_t length() { return in_.length({.kind = Kind::list}).used; }
  std::int64_t integer(Tag sort) {
    return static_cast<std::int64_t>(in_.number(sort == Tag::i32 ? Kind::i32 : Kind::i64));
  }
  double number() { return std::bit_cast<double>(in_.number(Kind::f64)); }
  std::string text() {
    std::string bytes(length(), '\0');
    if (!bytes.empty()) in_.read(bytes.data(), bytes.size());
    return bytes;
  }

  std::string key() {
    const Tag sort = tag(Tag::text);
    if (sort == Tag::boolean) return in_.number(Kind::u8) != 0 ? "[true]" : "[false]";
    if (sort == Tag::f64) return fmt::format("[{}]", spell(number()));
    if (sort != Tag::text) return fmt::format("[{}]", integer(sort));
    const std::string name = text();
    return key_of(name.starts_with('[') || name.starts_with('$') ? fmt::format("['{}']", name) : name);
  }

  void marked(std::string_view mark, auto content) {
    sink_.begin_object();
    sink_.member(mark, content);
    sink_.end();
  }

  void value() {
    const Tag sort = tag(Tag::nil);
    check();
    switch (sort) {
      case Tag::boolean: return sink_.boolean(in_.number(Kind::u8) != 0);
      case Tag::i32:
      case Tag::i64: return sink_.integer(integer(sort));
      case Tag::f64: {
        const double real = number();
        return std::isfinite(real) ? sink_.literal(spell(real))
                                   : marked("$float", std::string_view{spell(real)});
      }
      case Tag::text: return sink_.text(text());
      case Tag::table:
      case Tag::shared: return table(sort == Tag::shared);
      case Tag::reference: return marked("$ref", in_.number(Kind::u32));
      case Tag::nil: in_.advance(1); return sink_.null();
    }
  }

  /// Whether the table that starts here has fields. They follow its items, so one pass finds out for all.
  bool has_fields() {
    if (!has_fields_.contains(in_.at())) {
      const Cursor start = in_;
      survey(1);
      check();
      in_ = start;
    }
    return has_fields_.extract(in_.at()).mapped();
  }

  void survey(int depth) {
    if (depth > lua::max_nesting) in_.fail(Cause::too_deep);
    const std::size_t start = in_.at();
    const auto pass = [&] {
      const Tag sort = tag(Tag::nil);
      if (sort == Tag::table || sort == Tag::shared) return survey(depth + 1);
      in_.advance(sort == Tag::text ? length() : lua::width(sort));
    };
    for (std::uint32_t items = length(); items != 0 && in_.good(); --items) pass();
    const std::uint32_t fields = length();
    for (std::uint64_t left = 2ULL * fields; left != 0 && in_.good(); --left) pass();
    has_fields_[start] = fields != 0;
  }

  void table(bool shared) {
    const bool is_object = has_fields() || shared;
    const std::uint32_t items = length();
    is_object || items == 0 ? sink_.begin_object() : sink_.begin_array();
    if (shared) sink_.member("$id", shared_++);
    for (std::uint32_t item = 1; item <= items; ++item) {
      if (is_object) sink_.key(fmt::format("[{}]", item));
      value();
    }
    for (std::uint32_t fields = length(); fields != 0; --fields) {
      sink_.key(key());
      value();
    }
    sink_.end();
  }

  Cursor in_;
  JsonSink& sink_;
  std::map<std::size_t, bool> has_fields_;
  std::uint32_t shared_ = 0;
};

const Registered<View> lua_view{{
    .recognises = lua::is_lua_record,
    .to_json = [](const Document& document, JsonSink& sink) { Printer{document, sink}.run(); },
    .from_json = [](const Json& json, const Document& /*present*/,
                    Buffer& record) { append_lua_table(json, record); },
}};

}  // namespace
}  // namespace memcard::cli
