#pragma once

#include <filesystem>

#include "arcade/canvas.hpp"
#include "memcard/launcher.hpp"

/// The games in C++. The canvas must outlive the launcher.
namespace arcade {

memcard::GameListing list_estates(Canvas& canvas);

/// Throws `std::runtime_error` when the script does not compile.
memcard::GameListing list_story(Canvas& canvas, const std::filesystem::path& script);

/// A game that draws on the canvas, where a Lua game draws on the `Lcd`.
class OnCanvas {
 public:
  explicit OnCanvas(Canvas& target) : canvas{target} {}

  /// What buttons 0 and 1 do now; empty for nothing.
  [[nodiscard]] virtual std::array<std::string_view, 2> buttons() const = 0;

 protected:
  ~OnCanvas() = default;

  Canvas& canvas;
};

}  // namespace arcade
