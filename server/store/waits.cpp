#include "server/store/waits.hpp"

#include "server/store/community.hpp"

namespace inarow::server {
namespace {

const std::string challenge_columns =
    "challenger, seek, opponent, " + settings_columns + ", expires_unix_ms, address";

void read_start(RowReader& row, Settings& settings) {
  settings.start = row.cells();
  if (!wire::read(wire::write(settings))) throw Damage("an invitation or a rematch is impossible");
}

}  // namespace

void WaitWriter::take_over() {
  spent_invitations_ = number_from(database_, "SELECT max(number) FROM spent_invitations");
}

void WaitWriter::write(const InvitationRow& row) {
  Binder{invitation_}(row.code, row.settings, row.host, row.seek, row.side == Side::b,
                      row.expires_unix_ms, row.settings.start, row.address)
      .run();
}

void WaitWriter::write(const DropInvitation& drop) {
  constexpr int most_spent = 100'000;
  Binder{drop_invitation_}(drop.code).run();
  Binder{spent_invitation_}(++spent_invitations_, drop.code, drop.fate).run();
  Binder{forget_invitations_}(spent_invitations_ - most_spent).run();
}

void WaitWriter::write(const ChallengeRow& row) {
  run_once(database_, insertion("challenges", challenge_columns), row.owner, row.seek, row.opponent,
           row.settings, row.expires_unix_ms, row.address);
}

void WaitWriter::write(const DropChallenge& drop) {
  run_once(database_, "DELETE FROM challenges WHERE challenger = ? AND seek = ?", drop.owner,
           drop.seek);
}

void WaitWriter::write(const RematchRow& row) {
  Binder{rematch_}(row.game, row.by == Side::b, row.settings, row.expires_unix_ms, row.address,
                   row.settings.start)
      .run();
}

void WaitWriter::write(const DropRematch& drop) { Binder{drop_rematch_}(drop.game).run(); }

void read_waits(sql::Connection& database, Recovered& recovered) {
  const auto player = [&recovered](RowReader& row) {
    return checked_player(row.number<PlayerId>(), recovered);
  };
  const auto side = [](RowReader& row) { return row.number<bool>() ? Side::b : Side::a; };
  for_each_row(
      database,
      "SELECT code, host, seek, " + settings_columns +
          ", host_is_b, expires_unix_ms, address, start FROM invitations "
          "ORDER BY expires_unix_ms, code",
      [&](RowReader& row) {
        recovered.invitations.push_back({row.text(), player(row), row.number<SeekId>(),
                                         row.settings(), side(row), row.number(), row.text()});
        read_start(row, recovered.invitations.back().settings);
      });
  for_each_row(
      database,
      "SELECT " + challenge_columns + " FROM challenges ORDER BY expires_unix_ms, challenger, seek",
      [&](RowReader& row) {
        recovered.challenges.push_back({player(row), row.number<SeekId>(), player(row),
                                        row.settings(), row.unix_ms(), row.text()});
        if (recovered.challenges.back().owner == recovered.challenges.back().opponent)
          throw Damage("a challenge is impossible");
      });
  for_each_row(
      database,
      "SELECT game, by_b, " + settings_columns + ", expires_unix_ms, address, start FROM rematches",
      [&](RowReader& row) {
        recovered.rematches.push_back(
            {row.text(), side(row), row.settings(), row.unix_ms(), row.text()});
        read_start(row, recovered.rematches.back().settings);
      });
}

}  // namespace inarow::server
