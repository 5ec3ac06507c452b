#include "evaluator/analysis/analysed_game.h"

#include <algorithm>
#include <cmath>

#include "absl/strings/escaping.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "base/status_macros.h"
#include "base/stopwatch.h"
#include "engine/notation/reader.h"
#include "engine/play/score.h"
#include "engine/play/search_choice.h"

namespace twinzero {
namespace {

// The worst comes first, because BlameFor takes the first that applies. The losses are those at
// which the marks agree best with the ones that players know; docs/analysis.md has the comparison.
constexpr Blame kBlames[] = {{0.18, "blunder", 4}, {0.08, "mistake", 2}, {0.05, "inaccuracy", 6}};
// A player who is well behind has too little left to lose for a blunder. A mistake is therefore
// also a blunder if it loses this share of the mover's expected score.
constexpr double kBlunderShare = 0.9;

// Adds one operand of "bm", "am" or "dm" to the puzzle.
absl::Status AddOperand(const GameState& start, std::string_view opcode, std::string_view text,
                        Puzzle& puzzle) {
  if (opcode == "dm" || (opcode == "bm" && text.starts_with('#'))) {
    int moves = 0;
    if (!absl::SimpleAtoi(absl::StripPrefix(text, "#"), &moves) || moves == 0)
      return Invalid("it is not a number of moves to mate");
    puzzle.mate_moves = moves;
    return absl::OkStatus();
  }
  ASSIGN_OR_RETURN(const Move move, ReadMove(start, text));
  (opcode == "bm" ? puzzle.best : puzzle.avoided).push_back(move);
  return absl::OkStatus();
}

// Returns the fields of the position's FEN. The fifth is the no-progress count in both games.
constexpr size_t kNoProgressField = 4;
std::vector<std::string> FenFieldsOf(const GameState& state) {
  return absl::StrSplit(state.Fen(), ' ');
}

// Plays the record on `state`, and finds the endings that it goes on past or that its result
// contradicts. It gives only the first in each stretch without progress.
std::vector<IgnoredEnding> FindIgnoredEndings(const Record& record, GameState& state) {
  std::vector<IgnoredEnding> endings;
  for (size_t plies = 0, begin = 0;; state.Play(record.moves[plies++])) {
    if (FenFieldsOf(state)[kNoProgressField] == "0") begin = plies;
    const bool last = plies == record.moves.size();
    if (!endings.empty() && endings.back().begin == begin) {
      endings.back().end = plies + 1;
    } else if (const Outcome outcome = state.Judge();
               outcome.over() && !state.LegalMoves().empty() &&
               (!last || (record.result != Result::kOngoing && record.result != outcome.result))) {
      endings.push_back({plies, begin, plies + 1});
    }
    if (last) return endings;
  }
}

}  // namespace

absl::StatusOr<std::unique_ptr<Searcher>> CreateAnalysisSearcher(
    std::shared_ptr<const Network> network, int64_t nodes, absl::Duration time,
    std::shared_ptr<TowerBackend> backend) {
  const SearchKind kind = SearchChoice().Resolve(*network, nodes, 0);
  // Size the memory to the search, because the table is cleared for every position. An alpha-beta
  // node takes about a microsecond, which turns a time into a number of nodes.
  if (nodes == 0) nodes = absl::ToInt64Microseconds(time);
  const size_t bytes =
      std::clamp<int64_t>(nodes * (kind == SearchKind::kMcts ? 1024 : 32), 1 << 20, 128 << 20);
  return CreateSearcher(std::move(network), kind, {}, bytes, 1, std::move(backend));
}

absl::StatusOr<AnalysedGame> AnalysedGame::Of(Record record, const Rules& rules, int64_t number) {
  AnalysedGame game = {std::move(record), rules, number};
  game.findings.resize(game.record.moves.size() + 1);
  const std::unique_ptr<GameState> start = game.StateAt(0);
  Puzzle puzzle;
  for (const Tag& tag : game.record.tags) {
    if (tag.name != "bm" && tag.name != "am" && tag.name != "dm") continue;
    for (const std::string_view text :
         absl::StrSplit(tag.value, absl::ByAnyChar(" \t,"), absl::SkipEmpty())) {
      if (const absl::Status status = AddOperand(*start, tag.name, text, puzzle); !status.ok()) {
        return Invalid("game ", number, ", ", tag.name, " '",
                       absl::Utf8SafeCHexEscape(text.substr(0, 40)), "': ", status.message(),
                       " (position ", start->Fen(), ")");
      }
    }
  }
  if (!puzzle.best.empty() || !puzzle.avoided.empty() || puzzle.mate_moves)
    game.puzzle = std::move(puzzle);
  game.ignored_endings = FindIgnoredEndings(game.record, *start);
  return game;
}

std::unique_ptr<GameState> AnalysedGame::StateAt(size_t plies) const {
  std::unique_ptr<GameState> state = *GameState::Create(rules, record.start_fen);
  for (const Move move : std::span(record.moves).first(plies)) state->Play(move);
  return state;
}

absl::Status AnalysedGame::Search(size_t plies, Searcher& searcher, int64_t nodes,
                                  absl::Duration time) {
  std::unique_ptr<GameState> state = StateAt(plies);
  // Around an ending that the players ignored, the search must not count on it either, or it would
  // find mates and draws that were never on offer. So it gets the position without its past.
  if (std::ranges::any_of(ignored_endings, [&](const IgnoredEnding& ending) {
        return plies >= ending.begin && plies < ending.end;
      })) {
    std::vector<std::string> fields = FenFieldsOf(*state);
    fields[kNoProgressField] = "0";
    ASSIGN_OR_RETURN(state, GameState::Create(rules, absl::StrJoin(fields, " ")));
  }
  Finding& finding = findings[plies];
  if (!state->LegalMoves().empty()) {
    // Clear the searcher, so that the result does not depend on what this thread searched before.
    searcher.Clear();
    searcher.SetRoot(*state);
    const Stopwatch stopwatch;
    searcher.Run(nodes, [&] { return stopwatch.Elapsed() < time; });
    RETURN_IF_ERROR(searcher.status());
    const SearchReport report = searcher.Report();
    const SearchLine& best = report.lines[0];
    finding = {.line = best.moves,
               .wdl = best.mate_plies ? Wdl{*best.mate_plies > 0 ? 1.0F : -1.0F, 0} : best.wdl,
               .mate_plies = best.mate_plies,
               .depth = std::max<int>(1, std::lround(report.mean_depth)),
               .nodes = report.nodes};
  }
  if (const Outcome outcome = state->Judge(); outcome.over()) {
    const bool drawn = outcome.result == Result::kDraw;
    finding.wdl =
        drawn ? Wdl{0, 1} : Wdl{outcome.result == WinFor(state->side()) ? 1.0F : -1.0F, 0};
    finding.mate_plies = drawn ? std::nullopt : std::optional(0);
  }
  return absl::OkStatus();
}

double AnalysedGame::Loss(size_t ply) const {
  const Finding& before = findings[ply];
  const Move played = record.moves[ply];
  if (before.line.empty() || before.line[0] == played || played == Move::Null()) return 0;
  return std::max(before.expected_score() - (1 - findings[ply + 1].expected_score()), 0.0);
}

const Blame* AnalysedGame::BlameFor(size_t ply) const {
  const double loss = Loss(ply);
  const auto& [blunder, mistake, inaccuracy] = kBlames;
  if (loss >= mistake.min_loss && loss >= kBlunderShare * findings[ply].expected_score())
    return &blunder;
  for (const Blame& blame : kBlames) {
    if (loss >= blame.min_loss) return &blame;
  }
  return nullptr;
}

std::optional<bool> AnalysedGame::Solved() const {
  if (!puzzle) return std::nullopt;
  const Finding& finding = findings[0];
  if (finding.line.empty()) return false;
  if (const std::optional<int> wanted = puzzle->mate_moves) {
    // A quicker mate than the one asked for counts too.
    const int moves = MateMoves(finding.mate_plies.value_or(0));
    if (*wanted > 0 ? moves <= 0 || moves > *wanted : moves >= 0 || moves < *wanted) return false;
  }
  const Move found = finding.line[0];
  return (puzzle->best.empty() || std::ranges::count(puzzle->best, found) > 0) &&
         std::ranges::count(puzzle->avoided, found) == 0;
}

}  // namespace twinzero
