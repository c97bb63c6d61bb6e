#pragma once

#include <algorithm>
#include <map>
#include <random>
#include <string>
#include <vector>

namespace memcard::story::test {

/// A generated story whose statements keep an id through edits, so that a test knows where each went.
/// Sections lead only onwards, so no playthrough has an effect twice. A third of the lines are repeats.
class Model {
 public:
  enum class Type { line, command, count, other };
  struct Statement {
    Type type;
    std::string text;
    int id;
  };
  struct Section {
    int label;
    std::vector<Statement> body{};
    std::vector<int> ways{};  ///< one is a `GOTO`; more are a menu
    bool renamed = false;
    bool called = false;
  };

  explicit Model(unsigned seed) : random_{seed} {
    const int count = 4 + below(5);
    for (int label = 0; label < count; ++label) {
      Section& section = sections_.emplace_back(Section{.label = label});
      const int length = below(6) == 0 ? 30 + below(50) : 2 + below(12);
      for (int i = 0; i < length; ++i) section.body.push_back(below(5) == 0 ? effect(label) : line());
      if (below(3) == 0) add_block(section);
      for (int ways = label + 1 == count ? 0 : 1 + below(3); ways != 0; --ways) {
        section.ways.push_back(label + 1 + below(std::min(2, count - label - 1)));
      }
    }
    auto& caller = sections_[below(count)].body;
    caller.insert(caller.begin() + below(caller.size()), {Type::other, "CALL", ++ids_});
    sections_.push_back({.label = callee, .body = {line(), effect(callee), line(), line()}, .called = true});
  }

  void edit() {
    Section& section = sections_[below(sections_.size())];
    auto& body = section.body;
    const auto at = body.begin() + below(body.size());
    const bool on_line = at != body.end() && at->type == Type::line;
    switch (below(12)) {
      case 0:
      case 1: body.insert(at, line()); break;
      case 2: body.insert(at, {line(), effect(section.label), line(), line()}); break;
      case 3:
      case 4:
        if (at != body.end() && at->type != Type::other) body.erase(at);
        break;
      case 5:
        if (on_line) at->text += " " + word();
        break;
      case 6:
        if (on_line) at->text = at->text.substr(0, at->text.find(':') + 1) + sentence();
        break;
      case 7: section.renamed = section.label != 0; break;
      case 8:
        std::rotate(sections_.begin(), sections_.begin() + below(sections_.size()), sections_.end());
        break;
      case 9:
        if (!section.ways.empty()) section.ways.insert(section.ways.begin(), section.ways.back());
        break;
      case 10:
        if (at != body.end() && at->type == Type::command) std::rotate(at, at + 1, body.end());
        break;
      default:
        if (below(3) == 0 && section.label != 0 && !section.called) remove(section.label);
    }
  }

  /// `by_line` gets the statement on each line of the script that has one.
  std::string script(std::map<unsigned, Statement>& by_line) const {
    std::string text;
    unsigned lines = 0;
    const auto add = [&](const std::string& line) { return text += line + "\n", ++lines; };
    for (const auto& [label, total] : counts_) add("VAR n" + std::to_string(label) + " = 0");
    for (const Section& section : sections_) {
      add("#" + name(section.label));
      for (const Statement& it : section.body)
        by_line[add(it.text == "CALL" ? "CALL " + name(callee) : it.text)] = it;
      if (section.ways.size() == 1) add("GOTO " + name(section.ways[0]));
      if (section.ways.size() < 2) continue;
      add("DECISION");
      for (const int way : section.ways) add("- To " + std::to_string(way) + ", " + name(way));
    }
    return text;
  }

  /// How many statements that add one to the variable `n<label>` there have ever been.
  [[nodiscard]] const std::map<int, int>& counts() const { return counts_; }
  int below(std::size_t limit) { return limit == 0 ? 0 : static_cast<int>(random_() % limit); }

 private:
  static constexpr int callee = 99;

  [[nodiscard]] std::string name(int label) const {
    const bool renamed = std::ranges::find(sections_, label, &Section::label)->renamed;
    return label == 0 ? "START" : (renamed ? "NEW" : "S") + std::to_string(label);
  }
  std::string word() { return "w" + std::to_string(below(below(2) == 0 ? 20 : 500)); }
  std::string sentence() {
    std::string text;
    for (int words = 2 + below(9); words != 0; --words) text += " " + word();
    return text;
  }
  Statement line() {
    static constexpr const char* repeats[] = {"Ann: ...", "Bob: ...", "Ann: Yes.", "Bob: No.", "Bob: Well?"};
    if (below(3) == 0) return {Type::line, repeats[below(5)], ++ids_};
    const char* speaker = below(2) == 0 ? "Ann:" : "Bob:";
    return {Type::line, speaker + sentence(), ++ids_};
  }
  Statement effect(int label) {
    const int id = ++ids_;
    if (below(2) == 0)
      return {Type::command, "DO fx" + std::to_string(id % 3) + "(" + std::to_string(id) + ")", id};
    ++counts_[label];
    return {Type::count, "SET n" + std::to_string(label) + " += 1", id};
  }
  void add_block(Section& section) {
    const auto other = [&](const char* text) { return Statement{Type::other, text, ++ids_}; };
    const auto at = section.body.begin() + below(section.body.size());
    section.body.insert(
        at, {other("IF random(0, 1) = 1"), line(), other("ELSE"), line(), line(), other("END IF")});
  }
  void remove(int label) {
    std::erase_if(sections_, [label](const Section& section) { return section.label == label; });
    for (Section& section : sections_) std::erase(section.ways, label);
  }

  std::mt19937 random_;
  std::vector<Section> sections_;
  std::map<int, int> counts_;
  int ids_ = 0;
};

}  // namespace memcard::story::test
