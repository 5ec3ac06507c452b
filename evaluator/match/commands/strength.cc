#include "evaluator/match/commands/strength.h"

#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"
#include "base/cores.h"
#include "base/status_macros.h"
#include "base/stopwatch.h"
#include "common/run/report/formats.h"
#include "common/run/run_reader.h"
#include "evaluator/match/commands/setup.h"
#include "evaluator/players/network_player.h"
#include "protos/results.pb.h"

namespace twinzero {

absl::StatusOr<StrengthReport> MeasureStrength(const StrengthOptions& options,
                                               const MatchContext& context) {
  StrengthReport report;
  // Escape the commas: the source takes no KEY=VALUE fields, so any comma is part of its path.
  const absl::StatusOr<PlayerSpec> spec =
      ParsePlayerSpec(absl::StrReplaceAll(options.source, {{",", "\\,"}}));
  if (spec.ok() && spec->kind == PlayerSpec::Kind::kRun) {
    ASSIGN_OR_RETURN(const ChosenNetwork chosen, LoadRunNetwork(spec->path, spec->generation));
    report.network = chosen.network;
    report.generation = chosen.generation;
  } else {
    ASSIGN_OR_RETURN(report.network, Network::Load(options.source));
  }

  const int concurrency = options.concurrency.value_or(AvailableCores());
  WarnIfCrowded(concurrency);
  context.on_start();
  const Stopwatch stopwatch;
  absl::Duration next_report = absl::Seconds(5);
  const auto enough = [&](const RatingResult& result) {
    if (!options.quiet && stopwatch.Elapsed() >= next_report) {
      next_report = stopwatch.Elapsed() + absl::Seconds(10);
      context.progress(absl::StrCat(result.rating.Text(), " after ", result.games, " games\n"));
    }
    return result.rating.error <= options.error ||
           stopwatch.Elapsed() >= absl::Minutes(options.minutes);
  };
  const RatingPlan plan = {.concurrency = concurrency,
                           .pool = context.pool.get(),
                           .seed = static_cast<uint64_t>(options.seed),
                           .stop = context.stop,
                           .backend = context.backend,
                           .enough = enough};
  ASSIGN_OR_RETURN(report.result, RateNetwork(report.network, plan));
  report.elapsed = stopwatch.Elapsed();
  return report;
}

std::string StrengthReport::Text() const {
  const GameId game = network->rules().game;
  std::string text = absl::StrFormat(
      "Rating %s (95%%) in %s%s: %s.\n", result.rating.Text(), game.name(),
      generation ? absl::StrCat(" for generation ", *generation) : "", kRatingMeaning);
  const PlayerSpec player = RatedSpec(network);
  const int64_t nodes = player.settings.limits.nodes;
  absl::StrAppend(&text, "It played from the usual starting position, ",
                  player.kind == PlayerSpec::Kind::kRated
                      ? absl::StrCat("by the scale's frozen alpha-beta search (alphabeta) at ",
                                     nodes, " nodes a move.\n")
                      : absl::StrCat("by MCTS (mcts) at ", nodes,
                                     " simulations a move.\n"
                                     "A tower's strength at equal time depends on its device.\n"));
  text += "\nRung  Rating  Games  Score\n";
  for (const auto& [rung, pairs] : result.pairs) {
    absl::StrAppendFormat(&text, "%4d %7d %6d %5.0f%%\n", rung, Ladder(game)[rung].rating,
                          2 * pairs.pairs(), 100 * pairs.Score());
  }
  return text;
}

std::string StrengthReport::Json() const {
  const GameId game = network->rules().game;
  proto::StrengthResult figures;
  figures.set_rating(result.rating.rating);
  figures.set_rating_error(result.rating.error);
  figures.set_game(game.name());
  figures.set_search(SearchName(PlayingSearch({}, *network)));
  figures.set_games(result.games);
  figures.set_seconds(absl::ToDoubleSeconds(elapsed));
  if (generation) figures.set_generation(*generation);
  for (const auto& [rung, pairs] : result.pairs) {
    proto::StrengthResult::Rung& row = *figures.add_rungs();
    row.set_rung(rung);
    row.set_rating(Ladder(game)[rung].rating);
    row.set_games(2 * pairs.pairs());
    row.set_score(pairs.Score());
  }
  return JsonLine(figures);
}

}  // namespace twinzero
