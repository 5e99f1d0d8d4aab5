#include "server/websocket/json_mapping.hpp"

#include <google/protobuf/descriptor.pb.h>
#include <google/protobuf/util/json_util.h>
#include <google/protobuf/util/type_resolver.h>
#include <google/protobuf/util/type_resolver_util.h>

#include <memory>
#include <stdexcept>

#include "common/text/unicode.hpp"

namespace inarow::embedded {
std::string_view proto_descriptors(std::string_view name);
}

namespace inarow::server {
namespace {

namespace protobuf = google::protobuf;

/// The generated code is for the lite runtime, and knows no field's name.
class Types {
 public:
  Types() {
    protobuf::FileDescriptorSet files;
    if (!files.ParseFromString(std::string(embedded::proto_descriptors("inarow.descriptors")))) {
      throw std::logic_error("the protocol's descriptors are damaged");
    }
    for (const auto& file : files.file()) pool_.BuildFile(file);
  }

  static protobuf::util::TypeResolver* resolver() {
    static const Types types;
    return types.resolver_.get();
  }

 private:
  protobuf::DescriptorPool pool_;
  std::unique_ptr<protobuf::util::TypeResolver> resolver_{
      protobuf::util::NewTypeResolverForDescriptorPool("types", &pool_)};
};

}  // namespace

Parsed<std::string> client_message_from_json(std::string_view json) {
  std::string bytes;
  const auto status = protobuf::util::JsonToBinaryString(
      Types::resolver(), "types/inarow.v1.ClientMessage", std::string(json), &bytes);
  if (!status.ok()) return failure(printable(std::string(status.message()), 200));
  return bytes;
}

std::string server_message_to_json(std::string_view bytes) {
  std::string json;
  const auto status = protobuf::util::BinaryToJsonString(
      Types::resolver(), "types/inarow.v1.ServerMessage", std::string(bytes), &json);
  // An event without a body, which every client skips.
  return status.ok() ? json : "{}";
}

}  // namespace inarow::server
