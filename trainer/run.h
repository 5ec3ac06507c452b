#ifndef TRAINER_RUN_H_
#define TRAINER_RUN_H_

#include <memory>
#include <string>
#include <vector>

#include "common/run/run_snapshot.h"
#include "protos/report.pb.h"
#include "trainer/run_setup.h"
#include "trainer/run_start.h"
#include "trainer/service/service_parts.h"

namespace twinzero {

struct RunOptions {
  RunFolder folder;
  proto::RunConfig wanted = {};  // See AcquireRun.
  // The cores that this invocation has.
  int threads = 1;
  // Gives the run a new id first, as a copy gets in any case.
  bool fork = false;
  // Training time is this clock's. It must outlive the run.
  Clock* clock = &Clock::Real();
  RunStart start = {};
};

// The learner's state as the other threads see it.
struct LearnerProgress {
  GenerationFacts facts;  // The generation, the games and the positions are not filled in.
  double load = 0;
  double simulation_scale = 1;
  int threads = 1;
  int useful_threads = 1;
};

// A run that this process alone writes. It owns what the trainer's threads and the RPCs share: the
// stores, the replay window and the league. Opening it recovers from whatever ended the last
// trainer, and destroying it saves nothing. Thread-safe.
class Run {
 public:
  static absl::StatusOr<std::unique_ptr<Run>> Open(const RunOptions& options);

  const RunFolder& folder() const { return owned_.folder; }
  const proto::RunConfig& config() const { return owned_.config; }
  const Rules& rules() const { return owned_.rules; }
  const proto::Origin& origin() const { return origin_; }
  const std::string& id() const { return origin_.run_id(); }
  Clock& clock() const { return clock_; }

  GameStore& games() { return *games_; }
  ReplayWindow& window() { return window_; }
  NetworkStore& networks() { return networks_; }
  LeagueHost& league() { return *league_; }
  WriteFaults& faults() { return faults_; }
  ServiceParts service() {
    return {description_, clock_, intake_, roster_, networks_, bandwidth_, *league_, book_.get()};
  }

  // What had to be set aside or given up to open it, for the user. Only the opening thread uses it.
  std::vector<std::string>& notices() { return notices_; }

  // The last generation that the run has had, even if its network is lost; nothing in a new run.
  std::optional<GenerationFacts> last_generation() const;
  // Writes the next generation and offers it to the clients. One thread at a time may call it.
  absl::Status Publish(NetworkWeights weights, GenerationFacts facts);
  // How long the bandwidth budget takes to give every worker a network.
  absl::Duration DistributionTime() const;

  // Brings the catalogue up to date, and removes the files that it no longer needs. One thread at a
  // time may call it.
  absl::Status Commit();

  void SetProgress(const LearnerProgress& progress);
  // None of these waits for the disk.
  double core_seconds() const;
  proto::LiveStatus Live() const;
  proto::RunReport Report() const;

 private:
  Run(OwnedRun owned, proto::Origin origin, std::shared_ptr<const PositionBook> book,
      std::unique_ptr<GameStore> games, const RunOptions& options);

  absl::Status RecoverNetworks(League& league);
  absl::Status RecoverWindow();

  OwnedRun owned_;
  const proto::Origin origin_;
  const std::shared_ptr<const PositionBook> book_;  // May be null.
  const proto::RunDescription description_;
  Clock& clock_;
  const int threads_;
  std::vector<std::string> notices_;

  WriteFaults faults_;
  const std::unique_ptr<GameStore> games_;
  ReplayWindow window_;
  NetworkStore networks_;
  std::optional<LeagueHost> league_;
  Intake intake_;
  Roster roster_;
  Bandwidth bandwidth_;

  mutable absl::Mutex mutex_;
  LearnerProgress progress_ ABSL_GUARDED_BY(mutex_);
  std::optional<GenerationFacts> last_generation_ ABSL_GUARDED_BY(mutex_);
  absl::Time last_published_ ABSL_GUARDED_BY(mutex_);
  // These are not yet in the catalogue.
  std::vector<GenerationFacts> unsaved_generations_ ABSL_GUARDED_BY(mutex_);
  std::vector<InvocationFacts> unsaved_invocations_ ABSL_GUARDED_BY(mutex_);
};

}  // namespace twinzero

#endif  // TRAINER_RUN_H_
