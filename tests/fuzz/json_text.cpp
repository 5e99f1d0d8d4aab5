#include "tests/fuzz/json_text.hpp"

#include <fmt/format.h>
#include <google/protobuf/descriptor.h>
#include <google/protobuf/util/json_util.h>
#include <google/protobuf/util/type_resolver.h>
#include <google/protobuf/util/type_resolver_util.h>

#include <array>
#include <memory>

#include "server/websocket/json_mapping.hpp"

namespace inarow::sim {
namespace {

namespace protobuf = google::protobuf;

protobuf::util::TypeResolver* resolver() {
  static const std::unique_ptr<protobuf::util::TypeResolver> made(
      protobuf::util::NewTypeResolverForDescriptorPool("types", &server::protocol_descriptors()));
  return made.get();
}

std::string any_token(FuzzedDataProvider& input) {
  if (input.ConsumeIntegralInRange(0, 7) == 1) return input.ConsumeRandomLengthString(8);
  return input.PickValueInArray({"1", "-1", "0.1", "1e99", "18446744073709551616", "true", "null",
                                 "\"\"", "\"1\"", "'\"'", R"("\ud800")", "{}", "[]", "a:1", " "});
}

/// Copies of `piece` within `room`. One byte of the input decides how many, up to thousands.
std::string repeated(const std::string& piece, std::size_t room, FuzzedDataProvider& input) {
  const std::size_t most = room / std::max<std::size_t>(piece.size(), 1);
  const std::array<std::size_t, 8> counts{0,         0,        0,        most / 4096,
                                          most / 64, most / 8, most / 2, most};
  const std::size_t count = input.PickValueInArray(counts);
  std::string text;
  for (std::size_t made = 0; made < count; ++made) text += piece;
  return text;
}

bool leads_to_a_list(const protobuf::FieldDescriptor& field) {
  const protobuf::Descriptor* const type = field.message_type();
  for (int index = 0; type != nullptr && index < type->field_count(); ++index) {
    if (leads_to_a_list(*type->field(index))) return true;
  }
  return field.is_repeated();
}

/// Few fields lead to a list, and it is those that can cost the most.
const protobuf::FieldDescriptor& any_field(const protobuf::Descriptor& type,
                                           FuzzedDataProvider& input) {
  const int count = type.field_count();
  const int first = input.ConsumeIntegralInRange(0, count - 1);
  const int tries = input.ConsumeBool() ? count : 0;
  for (int next = first; next < first + tries; ++next) {
    if (leads_to_a_list(*type.field(next % count))) return *type.field(next % count);
  }
  return *type.field(first);
}

/// Of that message or, if it is null, of any other type. It is seldom much larger than `room`.
std::string any_value(const protobuf::Descriptor* type, std::size_t room,
                      FuzzedDataProvider& input) {
  if (type == nullptr || type->field_count() == 0 || input.ConsumeIntegralInRange(0, 7) == 1) {
    return any_token(input);
  }
  const auto& field = any_field(*type, input);
  std::string value = any_value(field.message_type(), room, input);
  const auto left = [&] { return room - std::min(room, value.size()); };
  if (field.is_repeated() || input.ConsumeIntegralInRange(0, 15) == 1) {
    value += repeated("," + value, left(), input);
    const std::size_t depth = 1 + repeated("[", left() / 2, input).size();
    value = std::string(depth, '[') + value + std::string(depth, ']');
  }
  value = fmt::format(R"("{}":{})", std::string(field.json_name()), value);
  if (input.ConsumeIntegralInRange(0, 3) == 1) value += repeated("," + value, left(), input);
  return fmt::format("{{{}}}", value);
}

}  // namespace

std::string json_of(const v1::ClientMessage& message) {
  std::string json;
  const auto status = protobuf::util::BinaryToJsonString(
      resolver(), "types/inarow.v1.ClientMessage", message.SerializeAsString(), &json);
  return status.ok() ? json : "{}";
}

bool read_json(std::string_view json, v1::ServerMessage& message) {
  std::string bytes;
  const auto status = protobuf::util::JsonToBinaryString(
      resolver(), "types/inarow.v1.ServerMessage", std::string(json), &bytes);
  return status.ok() && message.ParseFromString(bytes);
}

std::string any_json(FuzzedDataProvider& input) {
  const auto* const request =
      server::protocol_descriptors().FindMessageTypeByName("inarow.v1.ClientMessage");
  std::string text = any_value(request, most_json_bytes - 500, input);
  if (text.starts_with("{\"")) text.insert(1, R"("requestId":1,)");
  return text;
}

std::string mutated(std::string text, FuzzedDataProvider& input) {
  for (int edits = input.ConsumeIntegralInRange(1, 3); edits > 0; --edits) {
    const auto at = input.ConsumeIntegralInRange<std::size_t>(0, text.size());
    const auto size = input.ConsumeIntegralInRange<std::size_t>(0, 40);
    const std::size_t room = most_json_bytes - std::min(most_json_bytes, text.size());
    switch (input.ConsumeIntegralInRange(0, 2)) {
      case 0: text.insert(at, repeated(text.substr(at, size), room, input)); break;
      case 1: text.erase(at, size); break;
      default: {
        const std::string token = any_token(input);
        text.insert(at, token + repeated(token, room, input));
      }
    }
  }
  return text;
}

}  // namespace inarow::sim
