#pragma once

#include <condition_variable>
#include <mutex>
#include <thread>

#include "common/io/address/address.hpp"
#include "common/process/spawn.hpp"

namespace inarow::server {

/// Runs `inarow-bot house` beside the server, logs what it says, and starts it again if it ends.
/// The house ends with this object, or with the process however that ends.
class HouseKeeper {
 public:
  /// Throws if there is no inarow-bot beside this program or on PATH.
  static Launch find_program();

  /// What the house must know, from the file in that data folder, which is made if need be.
  static std::string secret_in(const std::filesystem::path& data);

  HouseKeeper(Launch program, Address server, const std::filesystem::path& data);
  ~HouseKeeper();

  /// For its next start, once the certificate has been renewed.
  void set_fingerprint(const std::string& fingerprint);

 private:
  void keep();
  /// Returns once it has ended.
  void run_once(std::unique_lock<std::mutex>& lock);

  Launch program_;
  std::filesystem::path secret_file_;
  std::mutex mutex_;
  std::condition_variable stop_wanted_;
  Address server_;
  pid_t pid_ = -1;
  bool stopping_ = false;
  std::thread thread_;
};

}  // namespace inarow::server
