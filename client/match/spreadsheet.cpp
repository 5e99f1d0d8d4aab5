#include "client/match/spreadsheet.hpp"

#include <fmt/format.h>

#include "common/rating/elo.hpp"
#include "common/report/standings_csv.hpp"
#include "common/text/csv.hpp"

namespace inarow::client {
namespace {

constexpr std::array forfeit_reasons{Reason::timeout, Reason::crash, Reason::illegal,
                                     Reason::protocol, Reason::abandoned};

std::string whole_or_empty(std::optional<double> number) {
  return number ? std::to_string(std::lround(*number)) : "";
}

}  // namespace

std::string marks_csv(const v1::Tournament& tournament, const GameLog& log,
                      const Originals& originals,
                      const std::map<std::string, std::string>& obstacles) {
  std::string text(csv_start);
  text += "rank,name,entry,points,games,wins,draws,losses,byes,elo,elo_error";
  for (const Reason reason : forfeit_reasons)
    text += fmt::format(",forfeits_{}", to_string(reason));
  text += ",moves,mean_ms,longest_ms,cannot_start\r\n";

  for (const auto& standing : tournament.standings()) {
    const std::string& name = standing.player().name();
    const auto text_in = [&name](const auto& texts) {
      return csv_text(texts.contains(name) ? texts.at(name) : "");
    };
    const Tally tally = tally_of(standing.tally());
    const auto estimate = estimate_elo(tally);
    text +=
        fmt::format("{},{},{},{},{},{},{},{},{},{},{}", rank_field(standing), csv_text(name),
                    text_in(originals), standing.points(), tally.games(), tally.wins, tally.draws,
                    tally.losses, standing.byes(), estimate ? whole_or_empty(estimate->elo) : "",
                    estimate ? whole_or_empty(estimate->error()) : "");
    GameLog::Conduct conduct = log.conduct_of(name);
    for (const Reason reason : forfeit_reasons)
      text += fmt::format(",{}", conduct.forfeits[reason]);
    text += fmt::format(",{},{:.1f},{},{}\r\n", conduct.moves, conduct.mean_ms(),
                        conduct.longest.count(), text_in(obstacles));
  }
  return text;
}

}  // namespace inarow::client
