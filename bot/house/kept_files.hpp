#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include "bot/house/quick_answers.hpp"
#include "common/record/collection.hpp"

namespace inarow::bot {

/// Answers the questions about files. For each asker it keeps the games of one file, and the
/// message that is on its way in pieces.
class KeptFiles {
 public:
  /// The server counts what files take as they are sent, and some grow as they are read. Beyond
  /// `most_bytes` the largest are dropped, and their owners send them again.
  explicit KeptFiles(std::size_t most_bytes = std::size_t{512} << 20U) : most_bytes_(most_bytes) {}

  /// `file` is as in `Question`.
  Reply answer(std::uint64_t file, const v1::Study& study);
  void drop(std::uint64_t file) { files_.erase(file); }
  void clear() { files_.clear(); }

 private:
  struct File {
    std::optional<GameCollection> games;
    /// The pieces that have come, of a message of this size and kind.
    std::string incoming;
    std::uint64_t size = 0;
    bool is_read = false;
    /// An answer whose last piece has not been asked for.
    std::string outgoing;

    std::size_t bytes() const;
    Reply take_piece(const v1::Study& study);
    Reply give_piece(std::uint64_t offset);
    Reply answer(const v1::Study& study);
  };

  std::size_t most_bytes_;
  std::map<std::uint64_t, File> files_;
};

}  // namespace inarow::bot
