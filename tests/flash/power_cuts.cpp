#include "flash/power_cuts.hpp"

#include <algorithm>
#include <memory>

#include "flash/board.hpp"

namespace memcard::testing {
namespace {

using enum PowerCut::Tear;
constexpr PowerCut cuts[] = {{nothing, false}, {prefix, false}, {prefix, true}, {suffix, false},
                             {suffix, true},   {bits, false},   {bits, true},   {whole, false},
                             {whole, true},    {noise, false}};
constexpr std::uint32_t most_later_cuts = 3;

/// What every game has saved; null for one that has not.
using World = std::vector<std::shared_ptr<const Data>>;

class Runner {
 public:
  explicit Runner(const Campaign& campaign)
      : campaign_{campaign}, chance_{campaign.seed * 2654435761U | 1U} {}

  CampaignResult run() {
    const Workload& workload = campaign_.workload;
    Board board{campaign_.geometry};
    World before(workload.games);
    World after = before;
    std::uint32_t since_erase = 0;
    board.flash.before_write = [&](const SimulatedFlash::Write& write) {
      ++result_.writes;
      since_erase = write.bytes.empty() ? 0 : since_erase + 1;
      const std::uint32_t sample = since_erase < 8 ? campaign_.sample / 8 + 1 : campaign_.sample;
      for (const PowerCut& cut : cuts) {
        if (chance_() % sample == 0) try_cut(board.flash, write, cut, {before, after});
      }
    };

    Random random;
    std::uint64_t last_erase = 0;
    for (std::uint32_t save = 0; save < workload.games || board.flash.counters().erases < last_erase;
         ++save) {
      const std::uint32_t game = save < workload.games ? save : workload.pick_game(random);
      after = changed(before, game, random);
      if (board.store(game_id(game), *after[game]) != Status::stored) {
        fail("a store without a cut failed");
        break;
      }
      before = after;
      if (campaign_.maintained) board.maintain();
      if (save < workload.games) {
        last_erase = board.flash.counters().erases + campaign_.laps * campaign_.geometry.sector_count + 1;
      }
    }
    return result_;
  }

 private:
  World changed(World world, std::uint32_t game, Random& random) const {
    Data data = world[game] ? *world[game] : Data(campaign_.workload.size);
    if (world[game]) {
      campaign_.workload.change(random, data);
    } else {
      Workload::fill(random, data);
    }
    world[game] = std::make_shared<const Data>(std::move(data));
    return world;
  }

  void fail(const std::string& what) {
    if (result_.failures++ != 0) return;
    result_.first_failure = what + ", at write " + std::to_string(result_.writes) + " after cuts" + history_;
  }

  void note(PowerCut cut, const char* where) {
    history_ += std::string{" "} + where + ":" + std::to_string(static_cast<int>(cut.tear)) +
                (cut.unstable ? "u" : "");
  }

  /// Reboots, and gives the one of `worlds` that the card holds, or null.
  const World* boot(Board& board, const std::vector<World>& worlds) {
    board.reboot();
    const std::uint64_t writes = board.flash.counters().programs + board.flash.counters().erases;
    std::vector<Loaded> found;
    found.reserve(campaign_.workload.games);
    for (std::uint32_t game = 0; game < campaign_.workload.games; ++game)
      found.push_back(board.load(game_id(game)));
    if (board.flash.counters().programs + board.flash.counters().erases != writes) fail("loading wrote");
    const auto matches = [](const Loaded& loaded, const std::shared_ptr<const Data>& data) {
      return data ? loaded.status == Status::loaded && loaded.data == *data : loaded.status == Status::empty;
    };
    for (const World& world : worlds) {
      if (std::equal(found.begin(), found.end(), world.begin(), matches)) return &world;
    }
    fail("the card holds neither the old data nor the new; game 0 is " + std::string{name(found[0].status)});
    return nullptr;
  }

  void try_cut(const SimulatedFlash& flash, const SimulatedFlash::Write& write, PowerCut cut,
               std::vector<World> worlds) {
    ++result_.first_cuts;
    history_.clear();
    note(cut, write.bytes.empty() ? "erase" : "program");
    Board board{flash};
    board.flash.reseed(chance_());
    board.flash.cut_power_after(0, cut);
    board.flash.perform(write);

    for (std::uint32_t later = 0;; ++later) {
      const World* found = boot(board, worlds);
      if (found == nullptr) return;
      const std::uint32_t game = campaign_.workload.pick_game(chance_);
      const World next = changed(*found, game, chance_);
      cut = cuts[chance_() % std::size(cuts)];
      // Recovery does its delicate work first, so early writes are cut most often.
      const std::uint32_t writes = chance_() % (chance_() % 4 != 0 ? 7 : 40);
      if (later < most_later_cuts) board.flash.cut_power_after(writes, cut);
      if (chance_() % 2 == 0) board.maintain();
      const Status status = board.store(game_id(game), *next[game]);
      if (status == Status::stored) {
        // A later commit has built on what this boot read, so from now on nothing else will do.
        if (!board.flash.powered()) ++result_.later_cuts;
        boot(board, {next});
        break;
      }
      if (board.flash.powered()) return fail("the next store gave " + std::string{name(status)});
      ++result_.later_cuts;
      note(cut, std::to_string(writes).c_str());
      worlds.push_back(next);
    }
    if (board.flash.counters().violations != 0) fail("a write broke the chip's rules");
  }

  const Campaign& campaign_;
  Random chance_;
  CampaignResult result_;
  std::string history_;
};

}  // namespace

CampaignResult run_campaign(const Campaign& campaign) { return Runner{campaign}.run(); }

}  // namespace memcard::testing
