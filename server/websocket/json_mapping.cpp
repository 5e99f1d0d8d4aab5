#include "server/websocket/json_mapping.hpp"

#include <google/protobuf/descriptor.pb.h>
#include <google/protobuf/util/json_util.h>
#include <google/protobuf/util/type_resolver.h>
#include <google/protobuf/util/type_resolver_util.h>

#include <algorithm>
#include <memory>
#include <stdexcept>

#include "common/text/unicode.hpp"

namespace inarow::embedded {
std::string_view proto_descriptors(std::string_view name);
}

namespace inarow::server {
namespace {

namespace protobuf = google::protobuf;

protobuf::util::TypeResolver* resolver() {
  static const std::unique_ptr<protobuf::util::TypeResolver> made(
      protobuf::util::NewTypeResolverForDescriptorPool("types", &protocol_descriptors()));
  return made.get();
}

/// Refuses what is no message of ours, and would keep protobuf's parser busy: that takes time for
/// each value at each level of the lists around it, and reads on past a value that it rejects.
/// The rest of the syntax is left to it, since it stops at the first mistake there.
Parsed<void> check_shape(std::string_view json) {
  constexpr std::size_t most_levels = 16;
  // A cell, with its two numbers, is three values in 18 bytes.
  const std::size_t most_values = std::max<std::size_t>(json.size(), 64 << 10) / 5;
  std::string open;
  std::size_t values = 0;
  for (std::size_t at = 0; at < json.size(); ++at) {
    const char sign = json[at];
    if (sign == '"' || sign == '\'') {
      // Protobuf takes either kind of quote.
      for (++at; at < json.size() && json[at] != sign;) at += json[at] == '\\' ? 2 : 1;
    } else if (sign == '[' || sign == '{') {
      if (sign == '[' && open.ends_with('[')) return failure("a list cannot hold a list");
      if (open.size() == most_levels) return failure("it is nested too deeply");
      open += sign;
    } else if ((sign == ']' || sign == '}') && !open.empty()) {
      open.pop_back();
      ++values;
    } else if (sign == ',' || sign == '.' || sign == 'e' || sign == 'E') {
      // A fraction or an exponent takes as long again to reject.
      ++values;
    }
    if (values > most_values) return failure("it has too many values");
  }
  return {};
}

}  // namespace

const protobuf::DescriptorPool& protocol_descriptors() {
  static const auto pool = [] {
    protobuf::FileDescriptorSet files;
    if (!files.ParseFromString(std::string(embedded::proto_descriptors("inarow.descriptors")))) {
      throw std::logic_error("the protocol's descriptors are damaged");
    }
    auto made = std::make_unique<protobuf::DescriptorPool>();
    for (const auto& file : files.file()) made->BuildFile(file);
    return made;
  }();
  return *pool;
}

Parsed<std::string> client_message_from_json(std::string_view json) {
  if (const auto shape = check_shape(json); !shape) return failure(shape.error());
  std::string bytes;
  const auto status = protobuf::util::JsonToBinaryString(
      resolver(), "types/inarow.v1.ClientMessage", std::string(json), &bytes);
  if (!status.ok()) return failure(printable(std::string(status.message()), 200));
  return bytes;
}

std::string server_message_to_json(std::string_view bytes) {
  std::string json;
  const auto status = protobuf::util::BinaryToJsonString(
      resolver(), "types/inarow.v1.ServerMessage", std::string(bytes), &json);
  // An event without a body, which every client skips.
  return status.ok() ? json : "{}";
}

}  // namespace inarow::server
