#include "bot/house/quick_answers.hpp"

#include <utility>
#include <vector>

#include "bot/coach/course.hpp"
#include "bot/house/coach_messages.hpp"
#include "bot/house/messages.hpp"
#include "bot/search/levels/scale.hpp"
#include "common/rules/named_opening.hpp"

namespace inarow::bot {

Reply lesson_for(const v1::Drill& drill) {
  if (std::cmp_greater_equal(drill.index(), Course::size()))
    return bad_request("there is no such drill");
  Course course(static_cast<int>(drill.index()));
  v1::Analysis analysis;
  v1::Analysis::Lesson& lesson = *analysis.mutable_lesson();
  for (const v1::Cell& move : drill.moves()) {
    const auto cell = wire::read(move);
    if (!cell || course.solved() || lesson.slip())
      return bad_request("those moves do not fit the drill");
    *lesson.mutable_attempt() = written(course.judge(*cell)).attempt();
    lesson.set_slip(!lesson.attempt().right());
  }
  if (drill.hint() && !course.solved()) {
    *lesson.mutable_hint() = written(course.advise(), course.game().rules()).hint();
  }
  lesson.set_text(lesson.has_hint() ? lesson.hint().text() : lesson.attempt().text());
  lesson.set_topic(code_of<v1::Analysis::Lesson::Topic>(course.index()));
  lesson.set_pupil(wire::write(course.pupil()));
  lesson.set_goal(written(course.goal()));
  lesson.set_drills(Course::size());
  lesson.set_title(course.title());
  lesson.set_task(course.task());
  lesson.set_solved(course.solved());
  add_cells(course.game().moves(), lesson.mutable_moves());
  add_cells(course.game().winning_cells(), lesson.mutable_line());
  return analysis;
}

Reply board_for(const v1::Position& position) {
  return game_of(position).map([](const Game& game) {
    v1::Analysis analysis;
    v1::Analysis::Board& board = *analysis.mutable_board();
    for (const auto& [cell, foul] : game.forbidden_cells())
      *board.add_forbidden() = wire::write(cell);
    add_cells(game.winning_cells(), board.mutable_line());
    if (const auto named = named_opening(game)) *board.mutable_named() = wire::write(*named);
    const auto ending = game.ending();
    if (!ending) return analysis;
    board.set_ending(ending_text({game}));
    board.set_result(code_of<v1::Result>(ending->result));
    board.set_reason(wire::write(ending->reason));
    if (ending->reason == Reason::illegal) {
      const auto fouls = game.up_to(game.plies() - 1).forbidden_cells();
      board.set_foul(code_of<v1::Foul>(fouls.at(game.moves().back())));
    }
    return analysis;
  });
}

Reply puzzle_for(const v1::Study::Puzzle& wanted) {
  return board_rules(wanted.ruleset()).map([&wanted](const Ruleset& rules) {
    const std::vector<Puzzle> puzzles = puzzles_for(rules);
    v1::Analysis analysis;
    if (wanted.index() < puzzles.size())
      *analysis.mutable_puzzle() = written(puzzles[wanted.index()]);
    analysis.mutable_puzzle()->set_count(static_cast<std::uint32_t>(puzzles.size()));
    return analysis;
  });
}

Reply levels_for(const v1::Study::Levels& wanted) {
  return board_rules(wanted.ruleset()).map([&wanted](const Ruleset& rules) {
    v1::Analysis analysis;
    v1::Analysis::Levels& levels = *analysis.mutable_levels();
    for (const search::Level level : search::all_levels()) {
      v1::Analysis::Levels::Entry& entry = *levels.add_entries();
      entry.set_level(std::string(to_string(level)));
      entry.set_rating(rating_of(level, rules));
      entry.set_manner(std::string(manner_of(level, rules)));
      if (const auto skill = rounded_skill_of(level, rules)) entry.set_skill(*skill);
    }
    std::vector<search::GameAgainst> games;
    for (const v1::Study::Levels::Played& played : wanted.played()) {
      const auto level = search::parse_level(played.level());
      if (level && played.score() >= 0 && played.score() <= 1)
        games.push_back({*level, played.score()});
    }
    if (const auto match = close_match(games, rules))
      levels.set_suggested(std::string(to_string(*match)));
    return analysis;
  });
}

}  // namespace inarow::bot
