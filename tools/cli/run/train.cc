// `twinzero train`: starts or resumes a run.
#include <cmath>
#include <iostream>

#include "absl/strings/str_format.h"
#include "base/stop_signal.h"
#include "common/config.h"
#include "tools/cli/command.h"
#include "tools/cli/run/figures.h"
#include "tools/cli/run/local_processes.h"
#include "tools/cli/run/local_run.h"

namespace twinzero {
namespace {

// Threads in one process share a network in the cache; more processes limit what a crash costs.
constexpr int kThreadsPerWorker = 8;

class Train : public Command {
 public:
  std::vector<Option> Options() override {
    return {
        {"--game", &game_, "chess or xiangqi; a run remembers it"},
        {"--run", &run_, "The run's folder (default: runs/GAME)"},
        {"--minutes",
         &minutes_,
         "This call's wall time (default: until Ctrl-C)",
         false,
         {{0, 1e7}}},
        {"--positions",
         &positions_,
         "Stop once this call has added so many positions",
         false,
         {{1, 1e15}}},
        {"--seed", &seed_,
         "Decides the first weights, the openings and the batches (default: random)"},
        {"--threads", &threads_, "Cores to use in all", false, {{1, 1024}}},
        {"--workers",
         &workers_,
         "Local self-play processes (default: one for every 8 threads)",
         false,
         {{0, 1024}}},
        {"--listen", &listen_,
         "HOST:PORT for workers and evaluators (default: a free loopback port)"},
        {"--config", &config_file_, "Settings in protobuf text format"},
        {"--set", &settings_, "One setting, such as self_play.simulations=64"},
        {"--move-limit",
         &move_limit_,
         "Xiangqi is drawn after this many moves without a capture (default: 60)",
         false,
         {{1, RuleSettings::kMaxMoveLimit}}},
    };
  }

  absl::Status Run() override {
    CatchStopSignals();
    LocalRunOptions options;
    options.threads = threads_;
    options.workers = workers_.value_or((threads_ + kThreadsPerWorker - 1) / kThreadsPerWorker);
    if (options.workers > threads_) {
      return Invalid("--workers ", options.workers, " needs at least as many --threads, not ",
                     threads_);
    }
    if (minutes_) options.end = started_ + absl::Minutes(*minutes_);
    if (!listen_.empty()) {
      ASSIGN_OR_RETURN(options.listen, Address::Parse(listen_));
    }
    ASSIGN_OR_RETURN(const proto::RunConfig wanted, WantedSettings());
    if (run_.empty() && !wanted.has_game())
      return Invalid("give --game chess or --game xiangqi, or --run DIR to resume");
    if (run_.empty()) run_ = "runs/" + wanted.game();
    proto::RunConfig if_new;
    if_new.mutable_network()->set_value_width(
        ValueWidthFor(minutes_.value_or(INFINITY) * threads_, positions_.value_or(INT64_MAX)));

    ASSIGN_OR_RETURN(const auto trainer, Trainer::Open(run_, wanted, threads_, if_new));
    const GenerationFacts facts = trainer->Facts();
    if (positions_) options.end_positions = facts.positions + *positions_;
    std::cerr << (facts.games > 0 ? "Resuming " : "Starting ") << trainer->config().game()
              << " run " << trainer->hub().run().run_id() << " in " << run_ << " at generation "
              << facts.generation << ", step " << facts.steps << ", on " << threads_
              << (threads_ == 1 ? " thread\n" : " threads\n");
    for (const std::string& notice : trainer->notices()) std::cerr << "Note: " << notice << '\n';
    RETURN_IF_ERROR(TrainLocally(*trainer, options));
    return PrintSummary(*trainer);
  }

 private:
  absl::StatusOr<proto::RunConfig> WantedSettings() const {
    proto::RunConfig wanted;
    if (!config_file_.empty()) {
      ASSIGN_OR_RETURN(wanted, ReadConfig(config_file_));
    }
    for (const std::string& setting : settings_) {
      ASSIGN_OR_RETURN(const proto::RunConfig one, ParseSetting(setting));
      ApplySettings(one, wanted);
    }
    if (!game_.empty()) wanted.set_game(game_);
    if (seed_) wanted.set_seed(*seed_);
    if (move_limit_) wanted.set_move_limit(*move_limit_);
    if (wanted.has_game()) RETURN_IF_ERROR(GameId::FromName(wanted.game()).status());
    return wanted;
  }

  absl::Status PrintSummary(Trainer& trainer) const {
    const GenerationFacts facts = trainer.Facts();
    const LeagueStandings standings =
        trainer.hub().WithLeague([](League& league) { return league.Standings(); });
    std::cout << "After " << ClockText(facts.seconds) << " the run has " << facts.games
              << " games, " << facts.positions << " positions and " << facts.generation
              << " generations.\nThe best is generation " << standings.best
              << (standings.confirmed ? "" : " (unconfirmed)");
    if (const RatedPlayer* leader = Leader(standings);
        leader != nullptr && leader->generation == standings.best) {
      std::cout << ": " << absl::StrFormat("%+.0f ±%.0f", leader->elo, leader->error)
                << " Elo over random weights";
    }
    ASSIGN_OR_RETURN(Path program, OwnProgram());
    std::error_code error;
    const Path nearby = std::filesystem::relative(program, error);
    if (!error && !nearby.string().starts_with(".."))
      program = nearby.has_parent_path() ? nearby : "." / nearby;
    const std::string file = trainer.config().game() + ".safetensors";
    std::cout << ".\n\nExport it, and play it over UCI:\n  " << ShellWord(program.string())
              << " export --run " << ShellWord(run_) << " --out " << file << "\n  "
              << ShellWord((program.parent_path() / "twinzero-engine").string()) << " --net "
              << file << '\n';
    return absl::OkStatus();
  }

  const absl::Time started_ = absl::Now();
  std::string game_, run_, listen_, config_file_;
  std::vector<std::string> settings_;
  std::optional<double> minutes_;
  std::optional<int64_t> positions_, seed_;
  int threads_ = AvailableCores();
  std::optional<int> workers_, move_limit_;
};

const bool kRegistered =
    RegisterCommand<Train>("train", "Starts or resumes a run: trainer, workers and evaluator.",
                           "twinzero train --game chess --minutes 5");

}  // namespace
}  // namespace twinzero
