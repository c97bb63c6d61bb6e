#include <deque>
#include <utility>

#include "story_compiler/expression.hpp"
#include "story_compiler/flow.hpp"
#include "story_compiler/spelling.hpp"

namespace memcard::story::detail {
namespace {

/// A loop is a mistake when it cannot be left before something is shown, or when nothing in it changes
/// the conditions that keep it going.
class LoopFinder {
 public:
  explicit LoopFinder(const Program& program) : program_{program}, sections_(program.sections.size()) {}

  void run(Report& report) {
    summarise();
    for (std::uint32_t section = 0; section < size_of(sections_); ++section) find_suspects(section);
    for (std::uint32_t section = 0; section < size_of(sections_); ++section) search(section, report);
  }

 private:
  enum class Search : std::uint8_t { ahead, open, done };

  /// What can happen from the top of a section before anything is shown.
  struct Summary {
    bool stops = false;  ///< it shows something, or ends the story
    bool returns = false;
    bool queued = true;
    Search search = Search::ahead;
    std::vector<std::uint32_t> readers;   ///< sections whose summary depends on this one
    std::vector<std::uint32_t> suspects;  ///< jumps that would be part of such a loop
  };

  static bool shows(Op op) { return op == Op::line || op == Op::decision || op == Op::wait || op == Op::end; }

  void summarise() {
    std::deque<std::uint32_t> work;
    for (std::uint32_t index = 0; index < size_of(sections_); ++index) {
      walk(program_, program_.sections[index], reached_, [&](std::uint32_t, const Statement& statement) {
        if (statement.op() == Op::go || statement.op() == Op::call)
          sections_[statement.a].readers.push_back(index);
        return !shows(statement.op());
      });
      work.push_front(index);
    }
    for (; !work.empty(); work.pop_front()) {
      sections_[work.front()].queued = false;
      if (!update(work.front())) continue;
      for (const std::uint32_t reader : sections_[work.front()].readers) {
        if (!std::exchange(sections_[reader].queued, true)) work.push_back(reader);
      }
    }
  }

  bool update(std::uint32_t index) {
    Summary& summary = sections_[index];
    const auto before = std::pair{summary.stops, summary.returns};
    walk(program_, program_.sections[index], reached_, [&](std::uint32_t, const Statement& statement) {
      const Op op = statement.op();
      summary.stops |= shows(op) || ((op == Op::go || op == Op::call) && sections_[statement.a].stops);
      summary.returns |=
          op == Op::leave || op == Op::finish || (op == Op::go && sections_[statement.a].returns);
      return !shows(op) && (op != Op::call || statement.b != 0 || sections_[statement.a].returns);
    });
    return before != std::pair{summary.stops, summary.returns};
  }

  void find_suspects(std::uint32_t index) {
    Summary& summary = sections_[index];
    const bool trapped = !summary.stops && !summary.returns;
    walk(program_, program_.sections[index], reached_, [&](std::uint32_t at, const Statement& statement) {
      const Op op = statement.op();
      const bool jumps = op == Op::go || op == Op::call;
      if (!trapped && (jumps || op == Op::unless) && varies(program_, statement.b)) return false;
      if (jumps) summary.suspects.push_back(at);
      return trapped || op == Op::go || op == Op::scene || op >= Op::unless;
    });
  }

  void search(std::uint32_t root, Report& report) {
    if (sections_[root].search != Search::ahead) return;
    for (std::vector<std::uint32_t> path{root}; !path.empty();) {
      Summary& summary = sections_[path.back()];
      summary.search = summary.suspects.empty() ? Search::done : Search::open;
      if (summary.suspects.empty()) {
        path.pop_back();
        continue;
      }
      const std::uint32_t at = summary.suspects.back();
      summary.suspects.pop_back();
      const std::uint32_t target = program_.statements[at].a;
      if (sections_[target].search == Search::ahead) path.push_back(target);
      if (sections_[target].search != Search::open) continue;
      report.add(Problem::silent_loop, *program_.sources[at], program_.sources[at]->name,
                 join("this loops back to ", program_.name(target), " for ever without showing anything"),
                 "put a line, a DECISION or a WAIT in the loop, or a way out of it");
    }
  }

  const Program& program_;
  std::vector<Summary> sections_;
  std::vector<bool> reached_;
};

}  // namespace

void check_loops(const Program& program, Report& report) { LoopFinder{program}.run(report); }

}  // namespace memcard::story::detail
