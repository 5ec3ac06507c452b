// `twinzero status`: what a run has done so far.
#include <iostream>
#include <nlohmann/json.hpp>
#include <ranges>

#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "base/status_macros.h"
#include "tools/cli/command.h"
#include "tools/cli/run/figures.h"
#include "trainer/store/live_status.h"
#include "trainer/store/run_snapshot.h"

namespace twinzero {
namespace {

using Json = nlohmann::ordered_json;

using Live = std::optional<proto::LiveStatus>;

// The text lists no more; the JSON has them all.
constexpr int kWorkersShown = 40;

uint64_t DiskBytes(const Path& run) {
  uint64_t bytes = 0;
  std::error_code error, gone;
  for (std::filesystem::recursive_directory_iterator entry(run, error), end; !error && entry != end;
       entry.increment(error)) {
    const uint64_t size = entry->file_size(gone);
    if (!gone) bytes += size;
  }
  return bytes;
}

Json WorkersJson(const Live& live) {
  Json workers = Json::array();
  if (!live) return workers;
  for (const proto::WorkerStatus& worker : live->workers()) {
    workers.push_back(
        {{"name", worker.name()},
         {"threads", worker.threads()},
         {"games", worker.games()},
         {"rejected_games", worker.rejected()},
         {"positions_per_second", worker.positions_per_second()},
         {"network_lag", worker.has_network_lag() ? Json(worker.network_lag()) : Json()},
         {"spool_bytes", worker.spool_bytes()},
         {"silent_seconds", worker.silent_seconds()}});
  }
  return workers;
}

void PrintWorkers(const proto::LiveStatus& live) {
  if (live.workers().empty()) return;
  std::cout << absl::StrFormat("\n%7s %11s %11s %9s %8s %8s  %s\n", "Threads", "Positions/s",
                               "Network lag", "Games", "Rejected", "Spool MB", "Worker");
  for (const proto::WorkerStatus& worker : live.workers() | std::views::take(kWorkersShown)) {
    std::cout << absl::StrFormat(
        "%7d %11.0f %11s %9d %8d %8.1f  %s\n", worker.threads(), worker.positions_per_second(),
        worker.has_network_lag() ? absl::StrCat(worker.network_lag()) : "-", worker.games(),
        worker.rejected(), static_cast<double>(worker.spool_bytes()) / 1e6, worker.name());
  }
  if (live.workers_size() > kWorkersShown) {
    std::cout << "--json lists the other " << live.workers_size() - kWorkersShown << ".\n";
  }
}

Json ToJson(const RunSnapshot& run, const Live& live) {
  const proto::Tally& tally = run.games.tally;
  Json ratings = Json::array();
  for (const RatedPlayer& player : run.standings.players) {
    Json entry = {{"elo", player.elo},
                  {"error", player.error},
                  {"error_to_best", player.error_to_best},
                  {"games", player.games}};
    if (player.anchor.empty()) {
      entry["generation"] = player.generation;
    } else {
      entry["anchor"] = player.anchor;
    }
    ratings.push_back(std::move(entry));
  }
  Json calls = Json::array();
  for (const CallFacts& call : run.calls) {
    calls.push_back({{"unix_seconds", call.unix_seconds},
                     {"commit", call.commit},
                     {"threads", call.threads},
                     {"changes", call.changes}});
  }
  return {
      {"run_id", run.id},
      {"game", run.config.game()},
      {"move_limit", run.config.move_limit()},
      {"games", tally.games()},
      {"positions", tally.positions()},
      {"rejected_games", tally.rejected()},
      {"endings", std::map<std::string, int64_t>(tally.endings().begin(), tally.endings().end())},
      {"declined_resignations", tally.declined_resignations()},
      {"wrong_resignations", tally.wrong_resignations()},
      {"generation", run.newest().generation},
      {"steps", run.newest().steps},
      {"seconds", run.newest().seconds},
      {"value_loss", run.newest().losses.value},
      {"policy_loss", run.newest().losses.policy},
      {"best_generation", run.standings.best},
      {"best_confirmed", run.standings.confirmed},
      {"league_games", run.standings.games},
      {"ratings", ratings},
      {"seed", run.config.seed()},
      {"core_seconds", run.newest().core_seconds},
      {"calls", calls},
      {"stale_games", tally.stale_games()},
      {"pinned_generations", run.pinned_generations},
      {"disk_bytes", DiskBytes(run.folder.root)},
      {"live", live.has_value()},
      {"learner_load", live ? Json(live->learner().load()) : Json()},
      {"search_depth", live ? Json(live->learner().depth()) : Json()},
      {"workers", WorkersJson(live)}};
}

void PrintText(const RunSnapshot& run, const Live& live) {
  const proto::Tally& tally = run.games.tally;
  const auto line = [](std::string_view name, const std::string& text) {
    std::cout << absl::StrFormat("%-13s %s\n", name, text);
  };
  line("Run", absl::StrCat(run.id, ", ", run.config.game()));
  line("Games",
       absl::StrCat(tally.games(), " with ", tally.positions(), " positions; ", tally.rejected(),
                    " rejected, ", tally.stale_games(), " too stale to learn"));
  line("Endings", EndingsText(tally, proto::Tally(), tally.endings_size()));
  line("Resigning",
       absl::StrCat("would have been wrong in ", tally.wrong_resignations(), " of ",
                    tally.declined_resignations(), " games that were played out instead"));
  line("Generation",
       absl::StrFormat("%d, after %s and %d steps; value loss %.3f, policy loss %.3f",
                       run.newest().generation, ClockText(run.newest().seconds), run.newest().steps,
                       run.newest().losses.value, run.newest().losses.policy));
  line("Best",
       absl::StrCat(run.standings.best, run.standings.confirmed ? ", confirmed" : ", unconfirmed"));
  if (!run.pinned_generations.empty()) line("Pinned", absl::StrJoin(run.pinned_generations, ", "));
  line("Disk", absl::StrFormat("%.0f MB; games are kept up to %d MB",
                               static_cast<double>(DiskBytes(run.folder.root)) / 1e6,
                               run.config.storage().max_game_megabytes()));
  if (live) {
    line("Training", absl::StrFormat("with %d workers; the learner's load is %.0f%%, and searches "
                                     "are %.1f times as deep as usual",
                                     live->workers_size(), 100 * live->learner().load(),
                                     live->learner().depth()));
    PrintWorkers(*live);
  }
  if (run.standings.players.empty()) return;
  std::cout << absl::StrFormat("\n%12s  %-10s %7s\n", "Generation", "Elo (95%)", "Games");
  for (const RatedPlayer& player : run.standings.players) {
    std::cout << absl::StrFormat(
        "%12s  %s %7d%s\n", player.anchor.empty() ? absl::StrCat(player.generation) : player.anchor,
        RatingText(player), player.games, player.generation == run.standings.best ? "  best" : "");
  }
}

void PrintCsv(const RunSnapshot& run) {
  std::cout << "generation,seconds,core_seconds,games,positions,steps,value_loss,policy_loss,elo,"
               "elo_error\n";
  for (const GenerationFacts& facts : run.history) {
    std::cout << absl::StrFormat(
        "%d,%.1f,%.1f,%d,%d,%d,%.4f,%.4f,%s\n", facts.generation, facts.seconds, facts.core_seconds,
        facts.games, facts.positions, facts.steps, facts.losses.value, facts.losses.policy,
        facts.elo ? absl::StrFormat("%.1f,%.1f", *facts.elo, facts.elo_error) : ",");
  }
}

class Status : public Command {
 public:
  std::vector<Option> Options() override {
    return {{"--run", &run_, "The run's folder", /*required=*/true},
            {"--json", &json_, "Print one JSON object"},
            {"--csv", &csv_, "Print each generation's metrics as CSV"}};
  }

  absl::Status Run() override {
    if (json_ && csv_) return Invalid("give --json or --csv, not both");
    ASSIGN_OR_RETURN(const RunSnapshot run, RunSnapshot::Read(run_));
    if (csv_) {
      PrintCsv(run);
    } else if (json_) {
      std::cout << ToJson(run, ReadLiveStatus(run.folder))
                       .dump(-1, ' ', false, Json::error_handler_t::replace)
                << '\n';
    } else {
      PrintText(run, ReadLiveStatus(run.folder));
    }
    return absl::OkStatus();
  }

 private:
  std::string run_;
  bool json_ = false;
  bool csv_ = false;
};

const bool kRegistered =
    RegisterCommand<Status>("status", "Shows a run's progress and ratings, live or stopped.",
                            "twinzero status --run runs/chess --json");

}  // namespace
}  // namespace twinzero
