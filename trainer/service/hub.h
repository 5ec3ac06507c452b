#ifndef TRAINER_SERVICE_HUB_H_
#define TRAINER_SERVICE_HUB_H_

#include <memory>
#include <optional>
#include <string>

#include "absl/synchronization/mutex.h"
#include "evaluator/league/league.h"
#include "protos/trainer.pb.h"
#include "trainer/replay/window.h"
#include "trainer/store/game_store.h"

namespace twinzero {

// What the trainer's clients and its learner share: games in, networks out, and the league.
// Thread-safe.
class Hub {
 public:
  struct NetworkFile {
    int64_t generation = 0;
    std::shared_ptr<const std::string> bytes;
  };

  Hub(RunFolder folder, proto::RunDescription run, const Rules& rules,
      std::unique_ptr<GameStore> store, League league);

  const proto::RunDescription& run() const { return run_; }
  const Rules& rules() const { return rules_; }
  GameStore& store() { return *store_; }
  ReplayWindow& window() { return window_; }

  // Fills the window from the stored games. Returns how many bytes of them were damaged.
  absl::StatusOr<uint64_t> LoadWindow();

  // Checks the batch's games, stores the sound ones, and offers them to the learner.
  absl::StatusOr<proto::Acknowledgement> Accept(proto::GameBatch batch);

  // Announces a generation whose file is written.
  void Publish(NetworkFile newest);
  // The newest if `generation` is empty.
  absl::StatusOr<NetworkFile> GetNetwork(std::optional<int64_t> generation) const;

  template <typename Use>
  auto WithLeague(Use use) {
    const absl::MutexLock lock(league_mutex_);
    return use(league_);
  }

 private:
  NetworkFile newest() const;

  const RunFolder folder_;
  const proto::RunDescription run_;
  const Rules rules_;
  const std::unique_ptr<GameStore> store_;
  ReplayWindow window_;

  mutable absl::Mutex newest_mutex_;
  NetworkFile newest_;
  absl::Mutex league_mutex_;
  League league_;
};

}  // namespace twinzero

#endif  // TRAINER_SERVICE_HUB_H_
