#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace bench {

/// Keeps one value durably in a folder of its own.
class Store {
 public:
  using Value = std::span<const char>;

  virtual ~Store() = default;
  virtual void put(Value value) = 0;
  virtual void get(const std::function<void(Value)>& use) = 0;
};

/// "rename", "SQLite" or "LMDB".
std::unique_ptr<Store> open_store(const std::string& name, const std::filesystem::path& folder);

/// The disk's floor: one write into a written file, and one flush.
class FloorFile {
 public:
  explicit FloorFile(const std::filesystem::path& path);
  FloorFile(const FloorFile&) = delete;
  FloorFile& operator=(const FloorFile&) = delete;
  ~FloorFile();

  void commit(std::size_t size);

 private:
  int file_;
  std::vector<char> bytes_;
};

}  // namespace bench
