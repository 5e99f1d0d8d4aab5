#pragma once

#include <string>
#include <string_view>

#include "common/text/parse.hpp"

namespace google::protobuf {
class DescriptorPool;
}

/// Between the protocol's messages as bytes, and as text in protobuf's JSON mapping.
namespace inarow::server {

/// The generated code is for the lite runtime, and knows no field's name. These do.
const google::protobuf::DescriptorPool& protocol_descriptors();

/// A field that this version does not know is an error: it is most likely a slip of the pen.
Parsed<std::string> client_message_from_json(std::string_view json);

std::string server_message_to_json(std::string_view bytes);

}  // namespace inarow::server
