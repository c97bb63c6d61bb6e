#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "arcade/canvas.hpp"
#include "memcard/flash_card.hpp"
#include "memcard/launch_record.hpp"
#include "memcard/launcher.hpp"

/// Draws the arcade's own screens on the stage.
namespace arcade {

/// What the arcade itself saves.
struct Cabinet {
  memcard::LaunchRecord launches;
  std::string last_outcome;
  bool colour_wave = true;
};

/// What this run started from.
struct Origin {
  std::string place;
  memcard::Result loaded;
};

struct MenuRow {
  std::string title;
  std::string badge;
  std::string description;
};

/// Rows that are scrolled out of sight have an empty box.
Box menu_box(std::size_t row, std::size_t selected, std::size_t count);
void draw_menu(Canvas& canvas, std::span<const MenuRow> rows, std::size_t selected,
               std::uint32_t milliseconds, memcard::ColourWave wave);

Box choice_box(std::size_t row);
void draw_offer(Canvas& canvas, const memcard::GameListing& game, std::span<const std::string_view> choices,
                std::size_t selected);

inline constexpr memcard::NameCells name_cells{144, 128, 64, 124};
void draw_name_entry(Canvas& canvas, memcard::Launcher& launcher);
void draw_scores(Canvas& canvas, const memcard::Launcher& launcher, std::uint32_t milliseconds,
                 memcard::ColourWave wave);

void draw_between_runs(Canvas& canvas, const Cabinet& cabinet, const Origin& origin);

inline constexpr memcard::FlashGeometry flash_geometry{
    .sector_size = 4096, .sector_count = 16, .program_size = 1};

struct Wear {
  explicit Wear(memcard::FlashCard& card);

  std::array<memcard::FlashSector, flash_geometry.sector_count> sectors{};
  memcard::FlashUsage usage;
  memcard::Result result;
};

void draw_wear(Canvas& canvas, const Wear& wear);
/// The same in small, for the title bar.
void draw_wear_strip(Canvas& canvas, const Wear& wear, Point corner);

}  // namespace arcade
