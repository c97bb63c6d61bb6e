#include "disk/peers.hpp"

#include <fcntl.h>
#include <lmdb.h>
#include <sqlite3.h>
#include <unistd.h>

#include "support/race.hpp"

namespace bench {
namespace {

namespace fs = std::filesystem;

void write_and_flush(int file, Store::Value value) {
  require(pwrite(file, value.data(), value.size(), 0) == static_cast<ssize_t>(value.size()) &&
              fdatasync(file) == 0,
          "write");
}

/// A temporary file, a flush, a rename and a flush of the folder.
class RenameStore final : public Store {
 public:
  explicit RenameStore(const fs::path& folder)
      : folder_{folder}, file_{folder / "save"}, temporary_{folder / "save.tmp"} {}

  void put(Value value) override {
    const int file = open(temporary_.c_str(), O_WRONLY | O_CREAT | O_TRUNC, 0666);
    write_and_flush(file, value);
    close(file);
    fs::rename(temporary_, file_);
    const int folder = open(folder_.c_str(), O_RDONLY);
    require(fsync(folder) == 0, "flush");
    close(folder);
  }

  void get(const std::function<void(Value)>& use) override {
    const int file = open(file_.c_str(), O_RDONLY);
    const auto size = static_cast<std::size_t>(lseek(file, 0, SEEK_END));
    const auto bytes = std::make_unique_for_overwrite<char[]>(size);
    require(pread(file, bytes.get(), size, 0) == static_cast<ssize_t>(size), "read");
    close(file);
    use({bytes.get(), size});
  }

 private:
  fs::path folder_;
  fs::path file_;
  fs::path temporary_;
};

class SqliteStore final : public Store {
 public:
  explicit SqliteStore(const fs::path& folder) {
    require(sqlite3_open((folder / "save.db").c_str(), &database_) == SQLITE_OK, "open");
  }
  ~SqliteStore() override {
    sqlite3_finalize(update_);
    sqlite3_close(database_);
  }

  void put(Value value) override {
    if (update_ == nullptr) {
      sqlite3_exec(database_,
                   "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; CREATE TABLE IF NOT EXISTS saves(id "
                   "INTEGER PRIMARY KEY, value);"
                   "INSERT OR IGNORE INTO saves VALUES(1, '')",
                   nullptr, nullptr, nullptr);
      sqlite3_prepare_v2(database_, "UPDATE saves SET value = ? WHERE id = 1", -1, &update_, nullptr);
    }
    sqlite3_bind_blob64(update_, 1, value.data(), value.size(), nullptr);
    require(sqlite3_step(update_) == SQLITE_DONE, "update");
    sqlite3_reset(update_);
  }

  void get(const std::function<void(Value)>& use) override {
    sqlite3_stmt* select = nullptr;
    sqlite3_prepare_v2(database_, "SELECT value FROM saves WHERE id = 1", -1, &select, nullptr);
    require(sqlite3_step(select) == SQLITE_ROW, "select");
    use({static_cast<const char*>(sqlite3_column_blob(select, 0)),
         static_cast<std::size_t>(sqlite3_column_bytes(select, 0))});
    sqlite3_finalize(select);
  }

 private:
  sqlite3* database_ = nullptr;
  sqlite3_stmt* update_ = nullptr;
};

class LmdbStore final : public Store {
 public:
  explicit LmdbStore(const fs::path& folder) {
    mdb_env_create(&environment_);
    mdb_env_set_mapsize(environment_, std::size_t{1} << 30U);
    require(mdb_env_open(environment_, folder.c_str(), 0, 0666) == 0, "open");
  }
  ~LmdbStore() override { mdb_env_close(environment_); }

  void put(Value value) override {
    MDB_val data{value.size(), const_cast<char*>(value.data())};
    begin(0);
    require(mdb_put(transaction_, table_, &key_, &data, 0) == 0 && mdb_txn_commit(transaction_) == 0, "put");
  }

  void get(const std::function<void(Value)>& use) override {
    MDB_val data{};
    begin(MDB_RDONLY);
    require(mdb_get(transaction_, table_, &key_, &data) == 0, "get");
    use({static_cast<const char*>(data.mv_data), data.mv_size});
    mdb_txn_abort(transaction_);
  }

 private:
  void begin(unsigned flags) {
    require(mdb_txn_begin(environment_, nullptr, flags, &transaction_) == 0 &&
                mdb_dbi_open(transaction_, nullptr, 0, &table_) == 0,
            "begin");
  }

  MDB_env* environment_ = nullptr;
  MDB_txn* transaction_ = nullptr;
  MDB_dbi table_ = 0;
  char name_ = 's';
  MDB_val key_{1, &name_};
};

}  // namespace

std::unique_ptr<Store> open_store(const std::string& name, const fs::path& folder) {
  if (name == "SQLite") return std::make_unique<SqliteStore>(folder);
  if (name == "LMDB") return std::make_unique<LmdbStore>(folder);
  return std::make_unique<RenameStore>(folder);
}

FloorFile::FloorFile(const fs::path& path)
    : file_{open(path.c_str(), O_WRONLY | O_CREAT, 0666)}, bytes_(4096) {
  commit(bytes_.size());
}

FloorFile::~FloorFile() { close(file_); }

void FloorFile::commit(std::size_t size) {
  ++bytes_[0];
  write_and_flush(file_, {bytes_.data(), size});
}

}  // namespace bench
