#include <cstring>
#include <random>

#include "game.hpp"
#include "journal/crc32c.hpp"
#include "story/format.hpp"

namespace memcard::story::test {
namespace {

Compiled everything() { return compile_file(MEMCARD_TEST_DATA "/everything.story"); }

void reseal(std::vector<std::byte>& image) {
  memcard::detail::store_little_endian(&image[12], journal::crc32c(Bytes{image}.subspan(16)));
}

/// Gives the number of events.
int wander(RunnerBase& runner) {
  int events = 0;
  for (; events < 40; ++events) {
    const Event event = runner.next();
    if (!event) break;
    EXPECT_LT(spell(event).size(), 5000U);
    if (event.kind == Event::Kind::decision) runner.choose(events % event.options.size());
    if (events % 7 == 6) runner.back();
  }
  return events;
}

TEST(StoryImage, RunsInPlaceAtAnyAddress) {
  const Compiled compiled = must_compile(ferry());
  std::vector<std::byte> padded(1 + compiled.image.size() + 3);
  std::ranges::copy(compiled.image, padded.begin() + 1);
  State<> state;
  Runner runner{Story{Bytes{padded}.subspan(1)}, state};
  const Event event = runner.next();
  EXPECT_EQ(event.text, "Is this the ferry to Orne?");
  const auto* text = reinterpret_cast<const std::byte*>(event.text.data());
  EXPECT_TRUE(text > padded.data() && text < padded.data() + padded.size());
}

TEST(StoryImage, EveryCutAndEveryFlippedBitIsRefused) {
  auto image = everything().image;
  ASSERT_TRUE(Story{image});
  for (std::size_t size = 0; size < image.size(); ++size) {
    const std::vector<std::byte> cut{image.begin(), image.begin() + static_cast<std::ptrdiff_t>(size)};
    ASSERT_EQ(Story{cut}.fault(), size < 4 ? Fault::not_a_story : Fault::damaged);
  }
  for (std::size_t bit = 0; bit < 8 * image.size(); ++bit) {
    image[bit / 8] ^= std::byte{1} << bit % 8;
    ASSERT_FALSE(Story{image}) << bit;
    image[bit / 8] ^= std::byte{1} << bit % 8;
  }
  image[4] = std::byte{2};
  State<> state;
  Runner runner{Story{image}, state};
  EXPECT_EQ(runner.start().fault, Fault::newer_format);
  EXPECT_EQ(runner.next().fault, Fault::newer_format);
}

TEST(StoryImage, WhatPassesValidationIsSafeToPlay) {
  const auto good = everything().image;
  int refused = 0;
  int played = 0;
  for (std::size_t at = 16; at < good.size(); ++at) {
    auto image = good;
    image[at] ^= std::byte{1} << at * 7 / 4 % 8;
    reseal(image);
    State<> state;
    Runner runner{Story{image}, state};
    refused += runner.resume() ? 0 : 1;
    played += wander(runner) > 0 ? 1 : 0;
  }
  EXPECT_GT(refused, 300);
  EXPECT_GT(played, 300);
}

TEST(StoryState, AnyBytesAreSafeToResumeFrom) {
  constexpr Capacity small{
      .sections = 12, .once_options = 3, .numbers = 6, .texts = 5, .text_bytes = 12, .calls = 2};
  const Compiled compiled = everything();
  std::mt19937 random{1};
  int refused = 0;
  for (int round = 0; round < 3000; ++round) {
    Game<small> game{compiled};
    for (int steps = round % 23; steps != 0; --steps, game.runner.choose(0)) game.next();
    std::uint32_t words[sizeof game.state / 4];
    std::memcpy(words, &game.state, sizeof words);
    for (int changes = 1 + round % 60; changes != 0; --changes) {
      const std::uint32_t values[] = {
          0, 1, 2, 40, ~0U, static_cast<std::uint32_t>(random()), words[random() % std::size(words)]};
      words[random() % std::size(words)] = values[random() % std::size(values)];
    }
    std::memcpy(static_cast<void*>(&game.state), words, sizeof words);
    if (game.runner.resume()) {
      wander(game.runner);
    } else {
      ++refused;
      ASSERT_EQ(std::memcmp(&game.state, words, sizeof words), 0);
      ASSERT_TRUE(game.runner.start());
    }
  }
  EXPECT_GT(refused, 100);
  EXPECT_LT(refused, 1500);
}

}  // namespace
}  // namespace memcard::story::test
