#include "trainer/service/metrics.h"

#include <unistd.h>

#include <fstream>

#include "absl/strings/str_format.h"
#include "absl/time/clock.h"

namespace twinzero {
namespace {

int64_t ResidentBytes() {
  int64_t mapped = 0, resident = 0;
  std::ifstream("/proc/self/statm") >> mapped >> resident;
  return resident * sysconf(_SC_PAGESIZE);
}

}  // namespace

std::string FormatMetrics(Hub& hub) {
  std::string text;
  const auto add = [&](std::string_view name, double value, std::string_view help) {
    absl::StrAppendFormat(&text,
                          "# HELP twinzero_%1$s %2$s\n# TYPE twinzero_%1$s %3$s\n"
                          "twinzero_%1$s %4$.15g\n",
                          name, help, name.ends_with("_total") ? "counter" : "gauge", value);
  };
  const LeagueStandings standings = hub.WithLeague([](League& each) { return each.Standings(); });
  if (standings.rating) {
    add("rating", standings.rating->rating, "The best generation's, on the fixed scale.");
    add("rating_error", standings.rating->error, "Half the width of its 95% interval.");
  }

  const proto::Tally tally = hub.store().tally();
  add("games_total", tally.games(), "Games stored, over the whole run.");
  add("positions_total", tally.positions(), "Positions stored, over the whole run.");
  add("rejected_games_total", tally.rejected(), "Games refused as illegal or malformed.");
  add("stale_games_total", tally.stale_games(), "Games stored but too old to be learnt.");

  const Intake::Counters& intake = hub.intake().counters();
  add("batches_total", intake.batches, "Batches stored.");
  add("duplicate_batches_total", intake.duplicates, "Batches that had been stored before.");
  add("flushes_total", hub.store().flushes(), "Groups of batches flushed to the disk.");
  add("deferred_deliveries_total", intake.turned_away,
      "Deliveries turned away by a full queue or a failed write.");
  add("queue_bytes", intake.waiting_bytes, "Deliveries being checked or written.");
  add("queue_limit_bytes", Intake::kMaxWaitingBytes, "Deliveries are turned away beyond this.");
  add("stored_game_bytes", hub.store().bytes(), "The size of the games on disk.");
  add("stored_game_limit_bytes", 1e6 * hub.run().config().storage().max_game_megabytes(),
      "The oldest games are removed beyond this.");
  add("window_positions", hub.window().size(), "Positions in the replay window.");
  add("resident_bytes", ResidentBytes(), "The trainer's memory.");

  const proto::LearnerStatus learner = hub.learner();
  add("steps_total", learner.steps(), "The learner's steps, over the whole run.");
  add("value_loss", learner.value_loss(), "A running mean over the training batches.");
  add("policy_loss", learner.policy_loss(), "A running mean over the training batches.");
  add("learner_load", learner.load(), "The share of its time that the learner needs to keep up.");
  add("search_depth", learner.depth(), "What workers multiply their simulations by.");
  add("disk_full", !learner.disk_fault().empty(), "1 while checkpoints cannot be written.");

  const int64_t generation = hub.newest().generation;
  const std::vector<proto::WorkerStatus> workers = hub.roster().List(generation, absl::Now());
  int64_t lag = 0;
  for (const proto::WorkerStatus& worker : workers) lag = std::max(lag, worker.network_lag());
  add("generation", generation, "The newest network.");
  add("workers", workers.size(), "Workers connected.");
  add("worst_network_lag", lag, "The most generations that any worker is behind.");
  add("network_sent_bytes_total", hub.network_bytes_sent(), "Networks sent to clients.");

  add("league_games_total", standings.games, "Games played by evaluators, but for the rungs'.");
  add("ladder_games_total", standings.ladder_games, "Games against the rungs.");
  add("best_generation", standings.best, "The generation that would be exported.");
  for (const RatedPlayer& player : standings.players) {
    if (player.generation == standings.best) add("best_elo", player.elo, "Over generation 0.");
  }
  return text;
}

}  // namespace twinzero
