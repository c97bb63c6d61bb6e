#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "memcard/detail/record_type.hpp"
#include "memcard/input.hpp"
#include "memcard/status.hpp"

namespace memcard {

class Launcher;

/// What a `Launcher` runs. Derive from `TypedGame` or `RawGame`. A game gets its screen from its factory.
class Game {
 public:
  Game() = default;
  Game(const Game&) = delete;
  Game& operator=(const Game&) = delete;
  virtual ~Game() = default;

  /// Names the game's saves on the card.
  [[nodiscard]] virtual std::string_view id() const = 0;
  /// As `SaveOptions::version`.
  [[nodiscard]] virtual std::uint32_t version() const { return 1; }

  /// Play begins: from the save when `resumed`, else in a newly made object.
  virtual void start(bool /*resumed*/) {}
  virtual void update(const Input& input) = 0;
  virtual void draw() {}
  /// While it is true the card does no upkeep, which could drop a frame.
  [[nodiscard]] virtual bool animating() const { return false; }

 protected:
  // These four take effect when the present call from the launcher returns.

  /// The state is one to continue from: save it.
  void checkpoint() { wants_.checkpoint = true; }
  /// Saves, and returns to the launcher.
  void exit() { wants_.exit = true; }
  /// Enters the score in the game's table, if it ranks, and asks for a name.
  void submit_score(double score) { wants_.score = score; }
  /// Returns to the launcher, which shows the message. The last save stays.
  void fail(std::string_view message) { wants_.failure.emplace(message); }

  /// The top of the game's score table, or 0.
  [[nodiscard]] double best_score() const { return best_score_; }

  struct Binding {
    const detail::RecordType& type;
    void* object;
  };

 private:
  friend class Launcher;

  virtual Binding binding() = 0;
  /// Both leave `result` alone unless they fail.
  virtual void after_load(Result& /*result*/) {}
  virtual void before_store(Result& /*result*/) {}

  struct {
    bool checkpoint = false;
    bool exit = false;
    std::optional<double> score;
    std::optional<Text<255>> failure;
  } wants_;
  double best_score_ = 0;
};

/// A game whose save is a struct, which migrates as that of a `Save` does.
template <class State>
class TypedGame : public Game {
 public:
  State state = State();

 protected:
  /// `state` has just been read. False when the game cannot go on from it: the save is then `incompatible`.
  virtual bool load() { return true; }
  /// `state` is about to be stored. False when it could not be brought up to date.
  virtual bool save() { return true; }

 private:
  Binding binding() final { return {detail::record_type<State>, &state}; }
  void after_load(Result& result) final {
    if (!load()) result.set(Status::incompatible, Cause::load_refused);
  }
  void before_store(Result& result) final {
    if (!save()) result.set(Status::too_large, Cause::out_of_memory);
  }
};

/// A game that packs its own bytes.
class RawGame : public Game {
 protected:
  /// False when the game cannot go on from these bytes: the save is then `incompatible`.
  virtual bool load(Bytes bytes) = 0;
  /// Appends to an empty buffer. False when that failed.
  virtual bool save(Buffer& out) = 0;

 private:
  struct Stored {
    std::vector<std::byte> bytes;
  };

  Binding binding() final;
  void after_load(Result& result) final;
  void before_store(Result& result) final;

  Stored stored_;
};

}  // namespace memcard
