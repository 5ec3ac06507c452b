#ifndef TESTS_END_TO_END_TEST_RUN_H_
#define TESTS_END_TO_END_TEST_RUN_H_

#include <map>
#include <nlohmann/json.hpp>
#include <set>

#include "common/rpc/trainer_client.h"
#include "tests/end_to_end/programs.h"

namespace twinzero {

using Json = nlohmann::ordered_json;

// A run folder, driven and examined through the real program.
struct TestRun {
  std::unique_ptr<Subprocess> Train(const Arguments& more, bool pipes = false,
                                    const Arguments& launcher = {}) const;
  // With pipes, and with no local worker, evaluator or learning. Returns once it listens, and
  // notes where its metrics and health checks are.
  std::unique_ptr<Subprocess> Serve(const Arguments& more = {}, const Arguments& launcher = {});

  // Null until the run can be read.
  Json Status() const;
  // -1 until then.
  int64_t Count(const std::string& field) const;
  std::string Id() const { return Status().at("run_id"); }
  // Null if no worker of that name is connected.
  Json Worker(const std::string& name) const;
  std::string Address() const;
  double Metric(const std::string& name) const;
  std::unique_ptr<TrainerClient> Connect() const;
  // The fingerprints of the stored games, each as often as it is stored.
  std::multiset<std::string> StoredGames() const;
  // Stops the trainer, and says whether it ended well and left a sound run.
  bool EndsSound(Subprocess& trainer) const;

  std::string game;
  std::string folder = FreshFolder() / "it's a run";
  std::string metrics = {}, health = {};
};

// The fingerprints of the games in a folder of logs.
std::multiset<std::string> GamesIn(const Path& folder);

// How many live processes have the text in their arguments.
int ProcessesWith(std::string_view text);

}  // namespace twinzero

#endif  // TESTS_END_TO_END_TEST_RUN_H_
