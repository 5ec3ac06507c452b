#include "trainer/supervisor/supervisor.h"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/str_format.h"
#include "base/faults.h"
#include "base/logging.h"
#include "base/posix/watchdog.h"
#include "base/status_macros.h"
#include "common/run/report/text.h"
#include "common/run/settings/config.h"
#include "trainer/supervisor/local_processes.h"
#include "trainer/supervisor/progress_display.h"
#include "trainer/supervisor/worker_plan.h"

namespace twinzero {
namespace {

// How often the local processes are checked and the progress is shown.
constexpr absl::Duration kSupervisionInterval = absl::Milliseconds(100);
// The time that workers get to deliver their last games. Undelivered games stay in their spools.
constexpr absl::Duration kStopWait = absl::Milliseconds(1500);
// The finals may be extended to this long, if the last generation has yet to play.
constexpr absl::Duration kWaitForFirstPair = absl::Seconds(10);
// This much of --minutes is set aside for stopping.
constexpr absl::Duration kShutdownTime = absl::Milliseconds(600);

// Starts and watches the local processes, shows the progress, and decides when to stop. Until the
// run is stopping, it never waits for another thread or process. Everything that it is given by
// reference must outlive it.
class Supervisor {
 public:
  Supervisor(Trainer& trainer, Invocation& invocation, const Endpoints& endpoints, Path program,
             std::string slots, StopCheck stop)
      : trainer_(trainer),
        run_(trainer.run()),
        clock_(run_.clock()),
        invocation_(invocation),
        endpoints_(endpoints),
        program_(std::move(program)),
        slots_(std::move(slots)),
        stop_(std::move(stop)) {}

  // Trains until the budget is spent or the stop check fires, and then plays the league's finals.
  // `end` is the time by which everything should have stopped.
  absl::Status Supervise(std::optional<absl::Time> end) {
    const absl::Time start = clock_.Now();
    const absl::Time finals_end = end.value_or(absl::InfiniteFuture()) - kShutdownTime;
    Budget budget;
    if (end) budget.end = finals_end - FinalsTime(finals_end - start);
    if (invocation_.positions)
      budget.positions = run_.games().fresh_positions() + *invocation_.positions;
    if (invocation_.core_minutes) budget.core_seconds = 60 * *invocation_.core_minutes;
    std::vector<ComputeSlot> slots;
    for (int slot = 0; slot < invocation_.run.threads; ++slot) {
      ASSIGN_OR_RETURN(slots.emplace_back(), ComputeSlot::Open(slots_, slot, clock_));
    }
    trainer_.Start(budget, std::move(slots), std::move(invocation_.importer));
    absl::Status status = Watch(budget, end);

    // A trainer that is only interrupted may be back at once, as when it is requeued, so its
    // workers play on. A pool's workers may be wanted for another job.
    const bool over = !invocation_.endpoints.pool.empty() || (status.ok() && !stop_());
    Roster& roster = run_.roster();
    roster.Close();
    if (over) endpoints_.server->EndSelfPlay();
    const absl::Time workers_end =
        std::min(clock_.Now() + kStopWait, finals_end + kShutdownTime / 3);
    workers_.AskToStop();
    status.Update(trainer_.StopLearning(stop_));
    workers_.Stop(workers_end);
    if (over) roster.AwaitEmpty(workers_end - clock_.Now());
    if (status.ok()) PlayFinals(FinalsTime(clock_.Now() - start), finals_end);
    evaluator_.Stop(clock_.Now() + kShutdownTime / 2);
    if (over) endpoints_.server->Dismiss();
    return status;
  }

 private:
  // Returns the time to set aside for the finals. The last generation is usually the best, and the
  // league needs a moment to find that out. It gets 1% of the invocation, up to 30 seconds. A short
  // invocation gives it 10%, up to a second.
  absl::Duration FinalsTime(absl::Duration invocation) const {
    if (run_.config().evaluator_share() == 0) return absl::ZeroDuration();
    return std::clamp(std::max(invocation / 100, std::min(invocation / 10, absl::Seconds(1))),
                      absl::ZeroDuration(), absl::Seconds(30));
  }

  std::vector<std::string> ClientArguments(std::string command, const LocalWorker& process) const {
    const std::string device =
        process.gpu ? absl::StrCat("cuda:", *process.gpu) : std::string("cpu");
    std::vector<std::string> argv = {program_,
                                     std::move(command),
                                     absl::StrCat("--threads=", process.threads),
                                     "--slots=" + slots_,
                                     "--device=" + device,
                                     absl::StrCat("--first-slot=", process.first_slot)};
    std::ranges::copy(endpoints_.client_arguments, std::back_inserter(argv));
    return argv;
  }

  // Only a tower's self-play uses the GPUs. A sparse network plays on the CPU.
  std::span<const int> GpusForPlay() const {
    return IsTower(run_.config()) ? invocation_.gpus : std::span<const int>();
  }

  void AddWorkers() {
    // Mix in the count of positions, so that a resumed run does not repeat its earlier seeds.
    Random seeds(Random(~run_.config().seed()).Next() + run_.games().tally().positions());
    const std::vector<LocalWorker> plan =
        PlanWorkers(invocation_.run.threads, invocation_.workers, GpusForPlay());
    for (size_t worker = 0; worker < plan.size(); ++worker) {
      std::vector<std::string> argv = ClientArguments("selfplay", plan[worker]);
      argv.push_back("--spool=" + (run_.folder().spools() / absl::StrCat(worker)).string());
      argv.push_back(absl::StrCat("--name=local-", worker));
      argv.push_back(absl::StrCat("--seed=", seeds.Next() >> 1));
      workers_.Add(absl::StrCat("worker ", worker), std::move(argv));
    }
  }

  bool HasEvaluator() const {
    return run_.config().evaluator_share() > 0 && !invocation_.no_evaluator;
  }

  // The evaluator has a thread for every slot and borrows a little of each, so that it can use them
  // all during the finals.
  void AddEvaluator() {
    if (!HasEvaluator()) return;
    const float share = run_.config().evaluator_share();
    LocalWorker process = {.threads = invocation_.run.threads};
    // Use the last GPU, because the learner is on the first.
    if (!invocation_.gpus.empty()) process.gpu = invocation_.gpus.back();
    std::vector<std::string> argv = ClientArguments("evaluate", process);
    argv.emplace_back("--name=local-evaluator");
    argv.push_back(absl::StrCat("--duty=", std::max(share, 0.001F)));
    std::ranges::copy(AnchorArguments(run_.config().league()), std::back_inserter(argv));
    evaluator_.Add("evaluator", std::move(argv));
  }

  absl::Status Watch(const Budget& budget, std::optional<absl::Time> end) {
    ProgressDisplay display(run_, end);
    AddEvaluator();
    bool playing = false;
    const StopCheck over = [&] {
      return stop_() || clock_.Now() >= budget.end.value_or(absl::InfiniteFuture()) ||
             run_.games().fresh_positions() >= budget.positions.value_or(INT64_MAX) ||
             run_.core_seconds() >= budget.core_seconds.value_or(INFINITY);
    };
    for (; !over(); clock_.SleepUnless(over, kSupervisionInterval)) {
      // Self-play starts only once any import has finished.
      if (!trainer_.importing() && !std::exchange(playing, true)) AddWorkers();
      RETURN_IF_ERROR(trainer_.status());
      RETURN_IF_ERROR(workers_.Tend());
      RETURN_IF_ERROR(evaluator_.Tend());
      display.Update();
    }
    return absl::OkStatus();
  }

  // Waits while the evaluators play the finals: normally for `usual`, and never beyond `latest`.
  void PlayFinals(absl::Duration usual, absl::Time latest) {
    const absl::Time start = clock_.Now();
    LeagueHost& league = run_.league();
    league.BeginFinals();
    const auto last_has_played = [&] {
      const LeagueStandings standings = league.Standings();
      const RatedPlayer* last = standings.Find(run_.networks().newest().generation);
      return last != nullptr && last->games > 0;
    };
    // Until the last generation has played, its rating is a guess. That is worth a few more seconds
    // of waiting, if the deadline allows.
    const bool played =
        HasEvaluator() || (usual > absl::ZeroDuration() && !run_.roster().Evaluators().empty());
    const absl::Duration longest = played ? std::max(usual, kWaitForFirstPair) : usual;
    clock_.SleepUnless(
        [&] {
          return stop_() || league.FinalsDecided() ||
                 (clock_.Now() - start >= usual && last_has_played());
        },
        std::min(longest, latest - start));
  }

  Trainer& trainer_;
  Run& run_;
  Clock& clock_;
  Invocation& invocation_;
  const Endpoints& endpoints_;
  const Path program_;
  const std::string slots_;
  const StopCheck stop_;
  LocalProcesses workers_{clock_};
  LocalProcesses evaluator_{clock_};
};

void Announce(Run& run, int threads) {
  const proto::RunReport report = run.Report();
  const std::string line = absl::StrCat(
      report.games() > 0 ? "Resuming " : "Starting ", report.game(), " run ", run.id(), " in ",
      run.folder().root.string(), " at generation ", report.generation(), ", step ", report.steps(),
      ", on ", threads, threads == 1 ? " thread" : " threads");
  PrintToConsole(line + "\n");
  LOG(INFO) << line;
  for (const std::string& notice : run.notices()) LOG(WARNING) << "Note: " << notice;
}

}  // namespace

absl::StatusOr<proto::RunReport> Train(Invocation invocation, const StopCheck& stop) {
  AwakeClock clock(*invocation.run.clock);
  invocation.run.clock = &clock;
  Watchdog watchdog(clock, stop);
  ASSIGN_OR_RETURN(const Path program, OwnProgram());
  // The slots' file lives in memory, as the run folder may be on a slow network file system.
  const int slots = memfd_create("twinzero-slots", MFD_CLOEXEC);
  if (slots < 0) return absl::ErrnoToStatus(errno, "cannot create the compute slots");
  const absl::Cleanup close_slots = [slots] { close(slots); };

  // Reserve the pool first, so that a job which cannot have it leaves no new run behind.
  std::optional<ReservedPool> pool;
  if (!invocation.endpoints.pool.empty()) {
    ASSIGN_OR_RETURN(pool, PoolFolder{invocation.endpoints.pool}.Reserve());
  }

  std::optional<absl::Time> end;
  if (invocation.minutes) end = clock.Now() + absl::Minutes(*invocation.minutes);
  std::unique_ptr<Trainer> trainer;
  RETURN_IF_ERROR(RetryWhileTransient("open the run", clock, stop, [&] {
    ASSIGN_OR_RETURN(trainer, Trainer::Open(invocation.run, invocation.learner));
    return absl::OkStatus();
  }));
  Run& run = trainer->run();
  LogToFile(run.folder().log());
  Announce(run, invocation.run.threads);
  if (invocation.total_minutes)
    end = clock.Now() + absl::Seconds(60 * *invocation.total_minutes - run.Report().seconds());

  absl::StatusOr<Endpoints> endpoints;
  // Retry only for a lack of resources, such as a full disk. A port that is in use will stay so.
  RetryWhileTransient("write the run's address", clock, stop, [&] {
    endpoints = Endpoints::Open(run, invocation.endpoints, pool ? &*pool : nullptr);
    return absl::IsResourceExhausted(endpoints.status()) ? endpoints.status() : absl::OkStatus();
  }).IgnoreError();
  RETURN_IF_ERROR(endpoints.status());

  absl::Status status = Supervisor(*trainer, invocation, *endpoints, program,
                                   absl::StrCat("/proc/", getpid(), "/fd/", slots), stop)
                            .Supervise(end);
  endpoints->server.reset();
  status.Update(trainer->Save(stop));
  // Fail if the budget is not spent, because a job scheduler uses the exit status to decide whether
  // to start the trainer again.
  if (invocation.total_minutes && stop()) {
    status.Update(absl::CancelledError(absl::StrCat(
        "stopped and saved, with ", ClockText(absl::ToDoubleSeconds(*end - clock.Now())),
        " of its --total-minutes left")));
  }
  if (invocation.core_minutes && stop()) {
    status.Update(absl::CancelledError(
        absl::StrFormat("stopped and saved, with %.1f of its --core-minutes left",
                        std::max(*invocation.core_minutes - run.core_seconds() / 60, 0.0))));
  }
  LOG(INFO) << "Stopping" << (status.ok() ? "" : ": ") << status.message();
  RETURN_IF_ERROR(status);
  watchdog.SetSaved();
  return run.Report();
}

}  // namespace twinzero
