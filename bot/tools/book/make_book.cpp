// Solves every Connect Four position of up to so many discs, and writes the scores as a book.
//
// Only the deepest positions are searched; the others follow from them. The first player's win is
// followed further, so that it is not lost on a short clock. The file is saved as the work goes on,
// and a run that finds one carries on from it.

#include <fmt/format.h>

#include <atomic>
#include <fstream>
#include <future>
#include <mutex>
#include <set>
#include <sstream>

#include "bot/search/board/tactics.hpp"
#include "bot/search/book/book.hpp"
#include "bot/search/solver/solver.hpp"
#include "common/cli/command_line.hpp"
#include "common/identity/home.hpp"

namespace inarow {
namespace {

using namespace search;

struct Options {
  std::string path;
  int plies = 7;
  int threads = 1;
  int gibibytes = 2;
};

class BookMaker {
 public:
  explicit BookMaker(Options options) : options_(std::move(options)) {
    std::ostringstream saved;
    saved << std::ifstream(options_.path, std::ios::binary).rdbuf();
    scores_ = book::read(saved.str());
  }

  void make() {
    const Game start(book::rules());
    list_deepest(start);
    std::vector<std::future<void>> threads;
    threads.reserve(options_.threads);
    for (int i = 0; i < options_.threads; ++i) {
      threads.push_back(std::async(std::launch::async, [this] { solve_batches(); }));
    }
    for (std::future<void>& thread : threads) thread.get();
    score_of(start);
    Solver solver({.memory_bytes = memory_bytes()});
    follow_win(start, solver);
    save();
  }

 private:
  /// Neighbours in the list have much of their search in common, so one solver takes a run of them.
  static constexpr std::size_t batch = 500;

  /// What a solver with an empty table searches in a few milliseconds.
  static constexpr std::uint64_t few_nodes = 30'000;

  std::size_t memory_bytes() const { return static_cast<std::size_t>(options_.gibibytes) << 30U; }

  void list_deepest(const Game& game) {
    const book::Key key = book::key_of(game).value();
    if (game.over() || scores_.contains(key) || !listed_.insert(key).second) return;
    if (game.plies() == options_.plies) return unsolved_.push_back(game);
    for (const Cell cell : game.legal_moves()) list_deepest(after(game, cell));
  }

  void solve_batches() {
    Solver solver({.memory_bytes = memory_bytes()});
    for (std::size_t first = 0; (first = next_.fetch_add(batch)) < unsolved_.size();) {
      const std::size_t end = std::min(first + batch, unsolved_.size());
      book::Scores found;
      for (std::size_t i = first; i < end; ++i) {
        Budget endless({});
        found[book::key_of(unsolved_[i]).value()] =
            solver.solve(unsolved_[i], endless).proof.lower();
      }
      const std::scoped_lock lock(mutex_);
      scores_.merge(found);
      save();
      cli::print_error(fmt::format("{} of {} positions", end, unsolved_.size()));
    }
  }

  Score score_of(const Game& game) {
    if (game.over()) return Proof(game).lower();
    const book::Key key = book::key_of(game).value();
    if (const auto known = scores_.find(key); known != scores_.end()) return known->second;
    Score best = Proof(game).lower();
    for (const Cell cell : game.legal_moves()) best = std::max(best, -score_of(after(game, cell)));
    return scores_[key] = best;
  }

  /// The first player is to move, and wins.
  void follow_win(const Game& game, Solver& solver) {
    if (game.plies() >= book::most_plies || !followed_.insert(book::key_of(game).value()).second)
      return;
    for (const Cell move : fastest_wins(game, solver)) {
      const Game next = after(game, move);
      for (const Cell reply : next.legal_moves()) follow_win(after(next, reply), solver);
    }
  }

  /// Past the whole plies it is one move, which goes into the book, or none if the win is easy.
  std::vector<Cell> fastest_wins(const Game& game, Solver& solver) {
    if (game.plies() < options_.plies) {
      std::vector<Cell> moves = game.legal_moves();
      std::erase_if(moves,
                    [&](Cell move) { return -score_of(after(game, move)) != score_of(game); });
      return moves;
    }
    Budget brief({.nodes = few_nodes});
    if (Solver().solve(game, brief, Goal::value).proof.value() == Value::win) return {};
    Budget endless({});
    const auto [proof, best] = solver.solve(game, endless);
    scores_[book::key_of(game).value()] = proof.lower();
    scores_[book::key_of(after(game, *best)).value()] = -proof.lower();
    return {*best};
  }

  void save() const {
    if (const auto error = publish_file(options_.path, book::written(scores_), Existing::replace)) {
      throw std::system_error(error, "cannot write " + options_.path);
    }
  }

  Options options_;
  std::set<book::Key> listed_;
  std::set<book::Key> followed_;
  std::vector<Game> unsolved_;
  std::atomic<std::size_t> next_ = 0;
  /// Guards `scores_` and the file while the threads run.
  std::mutex mutex_;
  book::Scores scores_;
};

void describe(cli::Command& program) {
  const auto options = std::make_shared<Options>();
  program.option("FILE", "FILE", "The book to write or finish", options->path, cli::text)
      .required();
  program.option("--plies", "N", "The most discs in a position [7]", options->plies,
                 cli::integer(0, book::most_plies));
  program.option("--threads", "N", "[1]", options->threads, cli::integer(1, 256));
  program.option("--memory", "GIB", "For each thread [2]", options->gibibytes,
                 cli::integer(1, 1024));
  program.runs([options] {
    BookMaker(*options).make();
    return cli::exit_done;
  });
}

}  // namespace
}  // namespace inarow

int main(int argc, char** argv) {
  return inarow::cli::run({"make-book", "Makes the opening book for Connect Four",
                           "make-book bot/search/book/connect4.book --threads 2"},
                          argc, argv, inarow::describe);
}
