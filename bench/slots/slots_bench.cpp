#include <optional>

#include "memcard/background.hpp"
#include "memcard/codec.hpp"
#include "memcard/folder_card.hpp"
#include "memcard/slots.hpp"
#include "support/race.hpp"
#include "support/workloads.hpp"

namespace bench {
namespace {

namespace fs = std::filesystem;

struct Summary {
  std::string place;
  int level;
};

template <class World>
struct Game {
  World world;
  int level = 0;

  [[nodiscard]] Summary summary() const { return {"Orne", level}; }
};

/// A hundred slots of five commits each, with a thumbnail.
template <class World>
class Shelf {
 public:
  Shelf(const fs::path& folder, World world) : card_{folder} {
    slots_.data.world = std::move(world);
    slots_.set_thumbnail(std::vector<std::byte>(4000));
    for (; slots_.data.level < 5; ++slots_.data.level) require(slots_.store("0"), "store");
    // Links spare the disk 99 copies, and read just the same.
    for (int slot = 1; slot < 100; ++slot)
      fs::create_hard_link(card_.path({"game", "0"}), card_.path({"game", std::to_string(slot)}));
  }

  void list() {
    const auto all = slots_.list();
    require(all.size() == 100 && all.back().summary.level == 4, "list");
  }

 private:
  memcard::FolderCard card_;
  memcard::Slots<Game<World>> slots_{card_, "game"};
};

void listing(const fs::path& root) {
  Shelf small{root / "small", make_s2()};
  Shelf large{root / "large", make_s3()};
  Race race{51, 1};
  race.add("8 KB each", [&] { small.list(); });
  race.add("13 MB each", [&] { large.list(); });
  race.run("List 100 slots with their summaries, warm");
  at_most("large, over small", race["13 MB each"] / race["8 KB each"], 1.5);
}

template <class T, class Change>
void background(const std::string& title, const fs::path& folder, T start, Change change, bool has_target) {
  memcard::FolderCard card{folder};
  memcard::Save<T> save{card, "game"};
  memcard::HeapBuffer record;
  std::optional<memcard::StoreHandle> last;
  save.data = std::move(start);
  const auto next_frame = [&] {
    require(!last || last->wait(), "store");
    change(save.data);
  };
  Race race{41, 1};
  race.add("encode alone", [&] { require(memcard::encode(save.data, record), "encode"); }, next_frame);
  race.add("store_in_background", [&] { last = memcard::store_in_background(save); }, next_frame);
  race.run("The game's thread during a background store of " + title);
  if (has_target) at_most("over the encode time", race["store_in_background"] / race["encode alone"], 1.5);
}

}  // namespace
}  // namespace bench

int main(int count, char** arguments) {
  using namespace bench;
  require(count == 2, "usage: slots_bench FOLDER");
  const fs::path root = fs::absolute(arguments[1]) / "scratch";
  fs::remove_all(root);
  listing(root);
  background("S3", root / "s3", make_s3(), [](S3& save) { ++save.entities[7].health; }, true);
  background("S2", root / "s2", make_s2(), [](S2& save) { ++save.items[7].count; }, false);
  fs::remove_all(root);
}
