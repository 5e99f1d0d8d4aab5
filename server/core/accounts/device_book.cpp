#include "server/core/accounts/device_book.hpp"

#include <algorithm>
#include <tuple>

#include "server/model/user_text.hpp"

namespace inarow::server {
namespace {

std::string label_from(std::string_view text) { return user_text(text, 60); }

}  // namespace

void DeviceBook::add(Account& account, const TokenHash& token, std::string_view label) {
  if (account.device_count() >= most_devices) {
    const auto wanted = [&account](const DeviceRow& each) {
      return std::tuple(each.is_link(), account.is_online_on(each.id), each.used_unix_ms);
    };
    drop_only(account, std::ranges::min_element(account.devices, {}, wanted)->id);
  }
  // Not counted up, so that an id which is sent twice cannot sign out a later device.
  std::string id = DeviceRow::first;
  while (!account.devices.empty() && (id == DeviceRow::first || account.device(id) != nullptr))
    id = base32(environment_.random_bits(), 6);
  const std::int64_t now = environment_.unix_ms();
  account.devices.push_back({account.id(), id, token, label_from(label), now, now});
  effects_.writes.emplace_back(account.devices.back());
}

void DeviceBook::add_link(Account& account, LinkKind kind, const TokenHash& code) {
  std::erase_if(account.devices, [&kind](const DeviceRow& each) { return each.id == kind.id; });
  const std::int64_t now = environment_.unix_ms();
  account.devices.push_back({.player = account.id(),
                             .id = kind.id,
                             .token = code,
                             .added_unix_ms = now,
                             .expires_unix_ms = now + kind.life.count()});
  effects_.writes.emplace_back(account.devices.back());
}

bool DeviceBook::has_expired(const DeviceRow& device) const {
  return device.is_link() && device.expires_unix_ms <= environment_.unix_ms();
}

const DeviceRow* DeviceBook::link_with(const Account& account, const TokenHash& code) const {
  for (const DeviceRow& each : account.devices) {
    if (each.is_link() && each.token == code && !has_expired(each)) return &each;
  }
  return nullptr;
}

void DeviceBook::change_token(Account& account, const std::string& id, const TokenHash& token) {
  drop_only(account, own_link.id);
  DeviceRow& device = *std::ranges::find(account.devices, id, &DeviceRow::id);
  device.token = token;
  effects_.writes.emplace_back(device);
}

void DeviceBook::note_use(DeviceRow& device, std::string_view label) {
  // So that reconnecting seldom costs a write.
  constexpr Millis precision = std::chrono::minutes{2};
  const std::int64_t now = environment_.unix_ms();
  const std::string named = device.label.empty() ? label_from(label) : device.label;
  if (Millis{now - device.used_unix_ms} < precision && named == device.label) return;
  device.used_unix_ms = now;
  device.label = named;
  effects_.writes.emplace_back(device);
}

void DeviceBook::drop_if(Account& account,
                         const std::function<bool(const DeviceRow&)>& is_unwanted) {
  for (const DeviceRow& each : std::vector(account.devices)) {
    if (!is_unwanted(each)) continue;
    drop_only(account, each.id);
    if (!each.is_link()) drop_only(account, own_link.id);
  }
}

void DeviceBook::drop_only(Account& account, std::string id) {
  if (std::erase_if(account.devices, [&id](const DeviceRow& each) { return each.id == id; }) > 0)
    effects_.writes.emplace_back(DropDevice{account.id(), std::move(id)});
}

}  // namespace inarow::server
