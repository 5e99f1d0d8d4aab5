#include "server/store/community.hpp"

#include <algorithm>

#include "common/io/address/subnet.hpp"

namespace inarow::server {
namespace {

const std::string player_columns_after_id =
    "name, name_key, bot, kind, muted, ban, former_keys, password, muted_until_unix_ms, "
    "banned_until_unix_ms, warning, moderator, disqualified, refunded, "
    "no_challenges_from_strangers, no_chat_from_strangers";
const std::string device_columns_after_key =
    "token_hash, label, added_unix_ms, used_unix_ms, expires_unix_ms";
const std::string report_columns_after_number =
    "reporter, subject, game, words, chat, made_unix_ms, closed_unix_ms, address";
const std::string action_columns_after_number =
    "unix_ms, moderator, verb, subject, words, until_unix_ms";

std::string text_of_chat(const std::vector<ChatLine>& chat) {
  std::string text;
  for (const ChatLine& line : chat) {
    append_number(text, static_cast<std::int64_t>(line.by), ',');
    append_number(text, line.unix_ms, ',');
    text += line.text + '\n';
  }
  return text;
}

std::vector<ChatLine> chat_in(std::string_view text, const Recovered& recovered) {
  std::vector<ChatLine> chat;
  while (!text.empty()) {
    const PlayerId by = checked_player(static_cast<PlayerId>(take_number(text, ',')), recovered);
    const std::int64_t unix_ms = take_number(text, ',');
    const std::size_t end = text.find('\n');
    if (end == text.npos) throw Damage("a report's chat is cut short");
    chat.push_back({by, unix_ms, std::string(text.substr(0, end))});
    text.remove_prefix(end + 1);
  }
  return chat;
}

void read_players(sql::Connection& database, Recovered& recovered) {
  const auto read = [&recovered](RowReader& row) {
    recovered.players.push_back({row.number<PlayerId>(),
                                 {row.text(), row.text()},
                                 row.number<bool>(),
                                 row.account_kind(),
                                 row.number<bool>(),
                                 row.optional_text(),
                                 row.text(),
                                 row.text(),
                                 row.unix_ms(),
                                 row.unix_ms(),
                                 row.text(),
                                 row.number<bool>(),
                                 row.number<bool>(),
                                 row.number<bool>(),
                                 row.number<bool>(),
                                 row.number<bool>()});
    if (static_cast<std::size_t>(recovered.players.back().id) != recovered.players.size())
      throw Damage("a player is missing");
  };
  for_each_row(database, "SELECT id, " + player_columns_after_id + " FROM players ORDER BY id",
               read);
}

}  // namespace

CommunityWriter::CommunityWriter(sql::Connection& database)
    : database_(database),
      player_(database.prepare(replacement("players", "id", player_columns_after_id))),
      device_(database.prepare(replacement("devices", "player, id", device_columns_after_key))),
      contact_(database.prepare(replacement("contacts", "player, other", "contact"))) {}

void CommunityWriter::write(const PlayerRow& row) {
  Binder{player_}(row.id, row.name.text, row.name.key, row.bot, row.kind, row.muted, row.ban,
                  row.former_keys, row.password, row.muted_until_unix_ms, row.banned_until_unix_ms,
                  row.warning, row.moderator, row.disqualified, row.refunded,
                  row.no_challenges_from_strangers, row.no_chat_from_strangers)
      .run();
}

void CommunityWriter::write(const DeviceRow& row) {
  Binder{device_}(row.player, row.id, row.token, row.label, row.added_unix_ms, row.used_unix_ms,
                  row.expires_unix_ms)
      .run();
}

void CommunityWriter::write(const DropDevice& drop) {
  run_once(database_, "DELETE FROM devices WHERE player = ? AND id = ?", drop.player, drop.id);
}

void CommunityWriter::write(const ContactRow& row) {
  if (row.contact != Contact::stranger)
    return Binder{contact_}(row.player, row.other, row.contact).run();
  run_once(database_, "DELETE FROM contacts WHERE player = ? AND other = ?", row.player, row.other);
}

void CommunityWriter::write(const BanRow& row) {
  if (!row.reason) return run_once(database_, "DELETE FROM bans WHERE network = ?", row.network);
  run_once(database_, replacement("bans", "network", "reason, until_unix_ms"), row.network,
           row.reason, row.until_unix_ms);
}

void CommunityWriter::write(const ReportRow& row) {
  run_once(database_, replacement("reports", "number", report_columns_after_number), row.number,
           row.by, row.subject, row.game, row.text, text_of_chat(row.chat), row.made_unix_ms,
           row.closed_unix_ms, row.address);
}

void CommunityWriter::write(const DropReport& drop) {
  run_once(database_, "DELETE FROM reports WHERE number = ?", drop.number);
}

void CommunityWriter::write(const ActionRow& row) {
  run_once(database_, replacement("actions", "number", action_columns_after_number), row.number,
           row.unix_ms, row.by, row.verb, row.subject, row.words, row.until_unix_ms);
}

void CommunityWriter::write(const NoticeRow& row) {
  run_once(database_, "UPDATE service SET notice = ?", row.text);
}

PlayerId checked_player(PlayerId id, const Recovered& recovered) {
  if (id >= PlayerId{1} && static_cast<std::size_t>(id) <= recovered.players.size()) return id;
  throw Damage("a row names a player who does not exist");
}

void read_community(sql::Connection& database, Recovered& recovered) {
  read_players(database, recovered);
  const auto known = [&recovered](PlayerId id) { return checked_player(id, recovered); };
  const auto player = [&known](RowReader& row) { return known(row.number<PlayerId>()); };
  const auto any_player = [&known](RowReader& row) {
    const auto id = row.optional_number<PlayerId>();
    return id ? std::optional(known(*id)) : std::nullopt;
  };
  const auto select = [&database](const std::string& what, auto read) {
    for_each_row(database, "SELECT " + what, read);
  };

  select("player, id, " + device_columns_after_key + " FROM devices", [&](RowReader& row) {
    recovered.devices.push_back({player(row), row.text(), row.token_hash(), row.text(),
                                 row.unix_ms(), row.unix_ms(), row.unix_ms()});
  });
  select("player, other, contact FROM contacts", [&](RowReader& row) {
    recovered.contacts.push_back(
        {player(row), player(row),
         static_cast<Contact>(row.count(static_cast<int>(Contact::blocked)))});
  });
  select("network, reason, until_unix_ms FROM bans", [&](RowReader& row) {
    recovered.bans.push_back({row.text(), row.text(), row.unix_ms()});
    if (!Subnet::parse(recovered.bans.back().network)) throw Damage("a ban is unreadable");
  });
  select("number, " + report_columns_after_number + " FROM reports ORDER BY number",
         [&](RowReader& row) {
           recovered.reports.push_back({row.count(1 << 30), player(row), player(row), row.text(),
                                        row.text(), chat_in(row.text(), recovered), row.unix_ms(),
                                        row.unix_ms(), row.text()});
         });
  select("number, " + action_columns_after_number + " FROM actions ORDER BY number",
         [&](RowReader& row) {
           recovered.actions.push_back({row.number<int>(), row.unix_ms(), any_player(row),
                                        row.text(), any_player(row), row.text(), row.unix_ms()});
           if (recovered.actions.back().number != std::ssize(recovered.actions))
             throw Damage("an entry of the moderation log is missing");
         });
  select("notice FROM service", [&](RowReader& row) { recovered.notice = row.text(); });
}

}  // namespace inarow::server
