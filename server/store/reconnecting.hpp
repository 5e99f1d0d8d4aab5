#pragma once

#include <optional>

#include "server/store/source.hpp"

namespace inarow::server {

/// A reader that outlives its connection, which a proxy may close when it is idle.
template <class Reader>
class Reconnecting {
 public:
  /// A file is opened at once, while there are descriptors. A take-over does not wait for readers.
  explicit Reconnecting(Source source) : source_(std::move(source)) {
    if (!source_.file().empty()) reader_.emplace(source_);
  }

  /// Calls `read(Reader&)`, a second time if need be. Throws sql::Unavailable if that fails too.
  template <class Read>
  auto use(Read read) {
    try {
      if (reader_) return read(*reader_);
    } catch (const sql::Unavailable&) {
      reader_.reset();
    }
    return read(reader_.emplace(source_));
  }

 private:
  Source source_;
  std::optional<Reader> reader_;
};

}  // namespace inarow::server
