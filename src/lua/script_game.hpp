#pragma once

#include <memory>

#include "lua/sandbox.hpp"
#include "memcard/lua_game.hpp"

namespace memcard::lua {

/// Runs a script, and saves its `game.vars`.
class ScriptGame final : public Game {
 public:
  ScriptGame(std::shared_ptr<const Script> script, Renderer& renderer, const GameLimits& limits);

  [[nodiscard]] std::string_view id() const override { return script_->id; }
  void start(bool resumed) override;
  void update(const Input& input) override;
  void draw() override;
  [[nodiscard]] bool animating() const override { return frame_updates_; }

 private:
  Binding binding() override;
  void after_load(Result& result) override;
  void before_store(Result& result) override;

  void run(detail::FunctionRef<void(lua_State*)> body);
  void open_game(lua_State* lua);
  void load_script(lua_State* lua) const;
  void restore(lua_State* lua) const;

  std::shared_ptr<const Script> script_;
  Renderer& renderer_;
  GameLimits limits_;
  Sandbox sandbox_;
  Encoder encoder_;
  HeapBuffer record_;
  std::uint32_t unsaved_milliseconds_ = 0;
  bool frame_updates_ = false;
  bool needs_drawing_ = true;
};

}  // namespace memcard::lua
