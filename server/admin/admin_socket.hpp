#pragma once

#include <nlohmann/json_fwd.hpp>

#include <filesystem>
#include <functional>
#include <memory>

#include "common/io/event_loop.hpp"
#include "server/admin/verbs.hpp"

/// The operator's way in: a Unix socket in the data folder that only its owner can open, so that
/// the file system decides who may give orders. A connection carries one order and its answer.
namespace inarow::server {

class AdminSocket {
 public:
  using Reply = std::function<void(Parsed<Report>)>;
  /// Called on the loop. It may reply later, on the loop, or never.
  using Handler = std::function<void(const Order&, Reply)>;

  /// `folder` must be locked by this process. Throws if the socket cannot be made.
  AdminSocket(EventLoop& loop, const std::filesystem::path& folder, Handler handler);
  ~AdminSocket();

 private:
  struct Parts;
  std::shared_ptr<Parts> parts_;
};

/// Gives an order to the server that runs on `folder`. Returns the fields of its Report.
/// Throws if that fails, or if it refuses.
nlohmann::json send_order(const std::filesystem::path& folder, const OrderWords& words);

}  // namespace inarow::server
