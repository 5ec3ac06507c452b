#include "evaluator/match/commands/tuning.h"

#include <algorithm>

#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "base/status_macros.h"
#include "common/run/report/formats.h"
#include "evaluator/match/commands/setup.h"
#include "evaluator/match/tournament/spsa.h"
#include "protos/results.pb.h"

namespace twinzero {
namespace {

constexpr int kTuningGames = 10'000;
constexpr int kGamesBetweenTuningReports = 200;

// Returns the options for a match of the player against itself.
absl::StatusOr<MatchOptions> SelfMatchOptions(const TuningOptions& options) {
  ASSIGN_OR_RETURN(const PlayerSpec given, ParsePlayerSpec(options.player));
  if (given.kind != PlayerSpec::Kind::kNetwork && given.kind != PlayerSpec::Kind::kRun) {
    return Invalid("'", options.player, "' is not a network or a run, so it has no search to tune");
  }
  MatchOptions match = options.match;
  match.players = {options.player, options.player};
  match.games = match.games.value_or(kTuningGames);
  return match;
}

// Returns the search that the player would play with. If the player names none, the first constant
// to be tuned asks for its own search.
SearchKind SearchToTune(PlayerSpec player, const TuningOptions& options) {
  if (player.search.kind == SearchKind::kAuto && !options.constants.empty()) {
    if (const auto constant = FindSearchConstant(options.constants[0]); constant.ok())
      player.search.kind = (*constant)->search;
  }
  return *player.Search();
}

absl::StatusOr<std::vector<const SearchConstant*>> TunedConstants(
    const std::vector<std::string>& names, SearchKind search) {
  for (const std::string& name : names) {
    const absl::StatusOr<const SearchConstant*> constant = FindSearchConstant(name);
    RETURN_IF_ERROR(WithContext(constant.status(), "--constant " + name));
    if ((*constant)->search == search) continue;
    return Invalid("--constant ", name, " is not one of ", SearchName(search),
                   "'s; give the network the key search=", SearchName((*constant)->search));
  }
  std::vector<const SearchConstant*> tuned;
  for (const SearchConstant& constant : AllSearchConstants()) {
    if (constant.search != search) continue;
    if (names.empty() || std::ranges::count(names, constant.name) > 0) tuned.push_back(&constant);
  }
  return tuned;
}

struct Tuning {
  SearchKind search;
  std::vector<const SearchConstant*> constants;
  ResumeSettings settings;
};

absl::StatusOr<Tuning> PlanTuning(const TuningOptions& options, const MatchOptions& match,
                                  MatchSetup setup, SearchKind search) {
  for (PlayerSpec& player : setup.plan.players) player.search.kind = search;
  ASSIGN_OR_RETURN(auto constants, TunedConstants(options.constants, search));
  // Unlike a match, a tuning cannot resume with another number of games, because SPSA's steps and
  // gains depend on it.
  ASSIGN_OR_RETURN(ResumeSettings settings, ResumeSettingsOf(match, setup));
  settings["--games"] = absl::StrCat(setup.plan.games());
  settings["--rate"] = absl::StrCat(options.rate);
  for (const SearchConstant* constant : constants) {
    settings[absl::StrCat("the tuning step of ", constant->name)] = absl::StrCat(constant->step);
  }
  return Tuning{search, std::move(constants), std::move(settings)};
}

}  // namespace

absl::StatusOr<TuningReport> TuneSearch(const TuningOptions& options, const MatchContext& context) {
  ASSIGN_OR_RETURN(const MatchOptions match, SelfMatchOptions(options));
  ASSIGN_OR_RETURN(MatchSetup setup, SetUpMatch(match, context));
  MatchPlan& plan = setup.plan;
  // Give both players the same network: a live run may have published another between the two
  // loads.
  plan.players[1].network = plan.players[0].network;
  ASSIGN_OR_RETURN(Tuning tuning,
                   PlanTuning(options, match, setup, SearchToTune(plan.players[0], options)));
  // As in a match, a progress file that names no search was played with MCTS, and goes on with it.
  absl::StatusOr<Tuning> by_mcts = tuning;
  if (plan.players[0].search.kind == SearchKind::kAuto) {
    by_mcts = PlanTuning(options, match, setup, SearchKind::kMcts);
  }
  std::vector<GameSummary> resumed;
  ASSIGN_OR_RETURN(Journal journal, Journal::Open(
                                        match.resume, "", tuning.settings,
                                        [&](const GameSummary& game) { resumed.push_back(game); },
                                        by_mcts.value_or(tuning).settings));
  if (journal.has_older_settings()) tuning = *std::move(by_mcts);
  for (PlayerSpec& player : plan.players) player.search.kind = tuning.search;

  TuningReport report;
  report.start = plan.players[0].search;
  report.tuned = tuning.constants;
  Spsa spsa(
      {.tuned = report.tuned, .rounds = plan.rounds, .rate = options.rate, .seed = plan.play.seed},
      report.start.constants);
  const auto learn = [&](const GameSummary& game) {
    // Player 0 moves first in the first game of each pair.
    const bool first = report.games % 2 == 0;
    spsa.Learn(report.games++ / 2, first ? game.first_half_points : 2 - game.first_half_points);
  };
  std::ranges::for_each(resumed, learn);
  if (report.games > 0) context.progress(absl::StrCat("Resuming after ", report.games, " games\n"));

  plan.vary = [&](int64_t round, int player, PlayerSpec& spec) {
    spec.search.constants = spsa.Perturbed(round, player);
  };
  const auto record = [&](int64_t, const PlayedGame& game) -> absl::StatusOr<bool> {
    const GameSummary summary = GameSummary::Of(game);
    RETURN_IF_ERROR(journal.Append(summary, ""));
    learn(summary);
    if (!match.quiet && report.games % kGamesBetweenTuningReports == 0) {
      report.values = spsa.Current();
      context.progress(
          absl::StrFormat("Game %d of %d: %s\n", report.games, plan.games(), report.Keys()));
    }
    return true;
  };
  context.on_start();
  const absl::Status status = RunMatch(plan, report.games, record);
  report.status = ExplainInterruption(status, "a tuning", report.games, journal);
  report.values = spsa.Current();
  report.complete = report.games == plan.games();
  return report;
}

std::string TuningReport::Keys() const {
  return absl::StrJoin(tuned, ",", [&](std::string* text, const SearchConstant* constant) {
    absl::StrAppendFormat(text, "%s=%.4g", constant->name, values.Get(*constant));
  });
}

std::string TuningReport::Text() const {
  std::string text = absl::StrFormat("%-30s %8s %8s %8s\n", "Constant", "Start", "Tuned", "Step");
  for (const SearchConstant* constant : tuned) {
    absl::StrAppendFormat(&text, "%-30s %8.4g %8.4g %8.3g\n", constant->name,
                          start.constants.Get(*constant), values.Get(*constant), constant->step);
  }
  return absl::StrCat(text, "\nAfter ", games,
                      " games. To see whether they are better, give a player of `twinzero match` "
                      "these keys:\nsearch=",
                      SearchName(start.kind), ",", Keys(), "\n");
}

std::string TuningReport::Json() const {
  proto::TuningResult result;
  result.set_search(SearchName(start.kind));
  result.set_games(games);
  result.set_complete(complete);
  result.set_keys(absl::StrCat("search=", SearchName(start.kind), ",", Keys()));
  for (const SearchConstant* constant : tuned) {
    proto::TuningResult::Constant& row = (*result.mutable_constants())[constant->name];
    row.set_start(start.constants.Get(*constant));
    row.set_value(values.Get(*constant));
    row.set_step(constant->step);
  }
  return JsonLine(result);
}

}  // namespace twinzero
