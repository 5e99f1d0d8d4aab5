#include "bot/engine/plain_acts.hpp"
#include "bot/engine/runner/adapter.hpp"
#include "common/rules/notation.hpp"
#include "common/text/json.hpp"

namespace inarow::engine {
namespace {

using OrderedJson = nlohmann::ordered_json;

std::vector<std::string> rows_of(const Game& game) {
  std::vector<std::string> rows(game.rules().height());
  for (int row = 0; row < game.rules().height(); ++row) {
    for (int col = 0; col < game.rules().width(); ++col) {
      const auto side = game.at({row, col});
      rows[row] += side ? mark_of(*side) : '.';
    }
  }
  return rows;
}

OrderedJson pairs_of(const std::vector<Cell>& cells) {
  OrderedJson pairs = OrderedJson::array();
  for (const Cell cell : cells) pairs.push_back(std::array{cell.row, cell.col});
  return pairs;
}

void describe_step(const Game& game, OrderedJson& request) {
  const Turn turn = game.turn();
  request["step"] = to_string(turn.step);
  if (turn.square > 0) request["square"] = turn.square;
  if (turn.step == Step::count) request["most_offers"] = turn.most_offers;
  if (turn.offer_count == 0) return;
  request["offer_count"] = turn.offer_count;
  request["offers"] = pairs_of(game.offers());
}

void describe_terms(const TurnTerms& terms, OrderedJson& request) {
  request["game_id"] = terms.game_id;
  request["time_ms"] = terms.move.count();
  if (terms.whole > Millis::zero()) {
    request["clock_ms"] = terms.left.count();
    request["opponent_clock_ms"] = terms.opponent_left.count();
    request["increment_ms"] = terms.increment.count();
  }
  if (terms.nodes) request["nodes"] = *terms.nodes;
  if (terms.depth) request["depth"] = *terms.depth;
  if (terms.threads) request["threads"] = *terms.threads;
  request["options"] = terms.options;
  if (!terms.error.empty()) request["error"] = terms.error;
}

std::optional<Cell> bracketed_cell(std::string_view text) {
  if (!text.starts_with('[') || !text.ends_with(']')) return std::nullopt;
  const auto pair = parse_pair(text.substr(1, text.size() - 2));
  return pair ? std::optional(Cell{pair->first, pair->second}) : std::nullopt;
}

Heard hear_act(std::string_view text, const Game& game) {
  if (const auto cell = bracketed_cell(text)) return {Heard::Kind::move, {act_for(*cell, game)}};
  const bool quoted = text.size() > 2 && text.starts_with('"') && text.ends_with('"');
  if (quoted) text = trimmed(text.substr(1, text.size() - 2));
  if (ascii_lower(text) == "resign") return {Heard::Kind::resignation};
  if (const auto cell = parse_cell(text, game)) return {Heard::Kind::move, {act_for(*cell, game)}};
  const std::string_view word = text.substr(0, text.find(' '));
  const auto kind = choice_named(word);
  if (!kind) return {};
  const std::string_view argument = trimmed(text.substr(word.size()));
  if (const auto cell = bracketed_cell(argument); cell && kind == ChoiceKind::offer)
    return {Heard::Kind::move, {OpeningChoice::offer_of(*cell)}};
  const auto choice = parse_choice(*kind, argument, game.rules());
  return choice ? Heard{Heard::Kind::move, {*choice}} : Heard{};
}

class JsonAdapter final : public Adapter {
 public:
  std::string begin_game(const Ruleset& /*rules*/) override { return {}; }

  std::string ask(const Game& game, const TurnTerms& terms) override {
    const Ruleset& rules = game.rules();
    OrderedJson request{{"width", rules.width()},
                        {"height", rules.height()},
                        {"k", rules.k()},
                        {"gravity", rules.gravity()},
                        {"exact", rules.exact()}};
    for (const Rule rule : all_rules) {
      if (rules.has(rule)) request[std::string(to_string(rule))] = true;
    }
    request["moves"] = pairs_of(game.moves());
    describe_terms(terms, request);
    request["you"] = std::string(1, mark_of(game.to_move()));
    request["board"] = rows_of(game);
    request["legal"] = pairs_of(answerable_cells(game));
    if (game.in_opening()) describe_step(game, request);
    if (rules.has_opening()) request["chosen"] = words_of(game.chosen(), rules);
    if (!game.turn().choices.empty()) request["choices"] = words_of(game.choices(), rules);
    asked_ = game;
    return json_line(request) + '\n';
  }

  Heard hear(std::string_view line) override {
    if (line == ready_word()) return {Heard::Kind::ready};
    if (!line.starts_with('{')) return hear_act(line, asked_);
    // Copying or writing a value takes a frame of the stack for each of its levels.
    const auto is_shallow = [](int depth, auto /*event*/, auto& /*value*/) { return depth <= 2; };
    const auto answer = OrderedJson::parse(line, is_shallow, false);
    const auto move = answer.find("move");
    if (move == answer.end()) return {};
    Heard heard = hear_act(json_line(*move), asked_);
    heard.note = read_note(answer);
    return heard;
  }

  std::string_view ready_word() const override { return "ready"; }
  std::string_view move_form() const override {
    return asked_.turn().choices.empty() ? "[row,col]" : "[row,col] or one of the choices";
  }

 private:
  Game asked_;
};

}  // namespace

std::unique_ptr<Adapter> make_json_adapter() { return std::make_unique<JsonAdapter>(); }

std::string json_cells(const std::vector<Cell>& cells) { return json_line(pairs_of(cells)); }

}  // namespace inarow::engine
