#include <gtest/gtest.h>
#include <sqlite3.h>

#include <fstream>
#include <map>
#include <random>

#include "server/store/database_file.hpp"
#include "server/store/upkeep.hpp"
#include "tests/support/temp_folder.hpp"

namespace inarow::server {
namespace {

/// Stands between SQLite and the system, and notes what each file held when it was last synced.
/// After a power cut, each block is either that or what was written since.
class PowerCut : public testing::Test {
 protected:
  PowerCut() {
    recover_file(path);
    synced[path] = test::contents_of(path);
    watcher_.zName = "watcher";
    watcher_.xOpen = open_file;
    sqlite3_vfs_register(&watcher_, 1);
  }

  ~PowerCut() override {
    sqlite3_vfs_unregister(&watcher_);
    sqlite3_vfs_register(real, 1);
  }

  /// Each is large, so that a hundred of them pass a checkpoint.
  static void commit_ban(Store& store, int number) {
    store.commit(
        std::vector<Write>{BanRow{"192.0.2." + std::to_string(number), std::string(100'000, 'x')}});
  }

  /// Expects them to be the first so many that were committed.
  int bans_after_a_cut() {
    constexpr std::size_t block = 4096;
    const test::TempFolder after;
    for (const std::string suffix : {"", "-wal"}) {
      const std::string written = test::contents_of(path + suffix);
      std::string left = synced[path + suffix];
      left.resize(written.size());
      for (std::size_t at = 0; at < left.size(); at += block) {
        if (random_() % 2 == 0) left.replace(at, block, written, at, block);
      }
      std::ofstream(after / "inarow.db" + suffix, std::ios::binary) << left;
    }
    const std::vector<BanRow> bans = recover_file(after / "inarow.db").bans;
    for (const BanRow& ban : bans) {
      EXPECT_LT(std::stoi(ban.network.substr(ban.network.rfind('.') + 1)), std::ssize(bans));
      EXPECT_TRUE(ban.reason == std::string(100'000, 'x')) << ban.network;
    }
    return static_cast<int>(bans.size());
  }

  test::TempFolder folder;
  const std::string path = std::filesystem::canonical(folder.path()) / "inarow.db";

 private:
  struct Watched {
    sqlite3_io_methods methods;
    std::string name;
  };

  static int open_file(sqlite3_vfs* /*watcher*/, const char* name, sqlite3_file* file, int flags,
                       int* granted) {
    const int status = real->xOpen(real, name, file, flags, granted);
    if (status != SQLITE_OK || name == nullptr) return status;
    Watched& entry = watched[file] = {*file->pMethods, name};
    entry.methods.xSync = [](sqlite3_file* synced_file, int /*flags*/) {
      const std::string& its_name = watched.at(synced_file).name;
      synced[its_name] = test::contents_of(its_name);
      return SQLITE_OK;
    };
    file->pMethods = &entry.methods;
    return status;
  }

  static inline sqlite3_vfs* real = nullptr;
  static inline std::map<sqlite3_file*, Watched> watched;
  static inline std::map<std::string, std::string> synced;
  sqlite3_vfs watcher_ = *(real = sqlite3_vfs_find(nullptr));
  std::mt19937 random_{1};
};

TEST_F(PowerCut, CostsAMatchOnlyItsLatestCommits) {
  Store store(path, Store::Durability::crash);
  for (int number = 0; number < 100; ++number) {
    commit_ban(store, number);
    // SQLite makes a checkpoint after 1,000 pages, which some forty of these fill.
    if (number % 20 == 19) {
      EXPECT_GE(bans_after_a_cut(), number - 45);
    }
  }
  sync_database(path);
  EXPECT_EQ(bans_after_a_cut(), 100);
}

TEST_F(PowerCut, CostsAServerNothing) {
  Store store(path);
  for (int number = 0; number < 3; ++number) {
    commit_ban(store, number);
    EXPECT_EQ(bans_after_a_cut(), number + 1);
  }
}

}  // namespace
}  // namespace inarow::server
