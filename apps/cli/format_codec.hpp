#pragma once

#include "cli/command.hpp"
#include "cli/format.hpp"
#include "memcard/codec.hpp"

namespace memcard::cli {

template <class T>
T decoded(Bytes record) {
  T value{};
  require(decode(record, value));
  return value;
}

}  // namespace memcard::cli
