#include "common/rules/named_opening.hpp"

#include "common/rules/notation.hpp"
#include "common/rules/symmetry.hpp"

namespace inarow {
namespace {

/// The openings that share a second stone, in the order of their numbers.
struct OpeningGroup {
  struct Member {
    std::string_view third;
    std::string_view name;
  };

  char letter;
  std::string_view second;
  std::array<Member, 13> members;
};

// clang-format off
constexpr std::array<OpeningGroup, 2> families{{
    {'D', "h9", {{{"h10", "Kansei"}, {"i10", "Keigetsu"}, {"j10", "Sosei"}, {"i9", "Kagetsu"},
                  {"j9", "Zangetsu"}, {"i8", "Ugetsu"}, {"j8", "Kinsei"}, {"h7", "Shogetsu"},
                  {"i7", "Kyugetsu"}, {"j7", "Shingetsu"}, {"h6", "Zuisei"}, {"i6", "Sangetsu"},
                  {"j6", "Yusei"}}}},
    {'I', "i9", {{{"j10", "Chosei"}, {"j9", "Kyogetsu"}, {"j8", "Kosei"}, {"j7", "Suigetsu"},
                  {"j6", "Ryusei"}, {"i8", "Ungetsu"}, {"i7", "Hogetsu"}, {"i6", "Rangetsu"},
                  {"h7", "Gingetsu"}, {"h6", "Myojo"}, {"g7", "Shagetsu"}, {"g6", "Meigetsu"},
                  {"f6", "Suisei"}}}},
}};
// clang-format on

}  // namespace

std::optional<NamedOpening> named_opening(const Game& game) {
  const Ruleset& rules = game.rules();
  const Cell centre = rules.centre();
  if (!rules.is_standard_renju() || game.plies() < 3 || game.moves()[0] != centre)
    return std::nullopt;
  for (int turn = 0; turn < Symmetry::turns; ++turn) {
    const auto turned = [&](int ply) {
      const Cell cell = game.moves()[ply];
      const Cell from_centre{cell.row - centre.row, cell.col - centre.col};
      return cell_name(Symmetry{turn, centre}(from_centre), rules);
    };
    const auto* const family = std::ranges::find(families, turned(1), &OpeningGroup::second);
    if (family == families.end()) continue;
    const auto* const member =
        std::ranges::find(family->members, turned(2), &OpeningGroup::Member::third);
    if (member == family->members.end()) continue;
    return NamedOpening{family->letter + std::to_string(member - family->members.begin() + 1),
                        member->name};
  }
  return std::nullopt;
}

}  // namespace inarow
