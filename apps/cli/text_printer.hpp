#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "cli/json.hpp"

namespace memcard::cli {

/// Prints values for a person: a field a line, with each item under its index, and numbers side by side.
class TextPrinter final : public JsonSink {
 public:
  void begin_object() override { begin(false); }
  void key(std::string_view name) override;
  void begin_array() override { begin(true); }
  void end() override;
  void literal(std::string_view spelling) override;
  void string(std::string_view utf8) override;

 private:
  struct Level {
    bool is_array = false;
    std::size_t count = 0;
    /// How many numbers stand on the present line.
    std::size_t run = 0;
  };

  void begin(bool is_array);
  void begin_value(bool shares_line);
  void begin_line(std::string_view label);
  void finish_value();

  std::string out_;
  std::vector<Level> levels_;
  bool started_ = false;
};

}  // namespace memcard::cli
