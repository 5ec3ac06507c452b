#ifndef TOOLS_CLI_RUN_START_OPTIONS_H_
#define TOOLS_CLI_RUN_START_OPTIONS_H_

#include <optional>
#include <string>
#include <vector>

#include "engine/notation/options.h"
#include "tools/cli/command.h"
#include "trainer/importer.h"
#include "trainer/run_start.h"

namespace twinzero {

// The options of `train` and `cluster slurm` that say what a run starts from.
class StartOptions {
 public:
  void AddTo(std::vector<Option>& options);

  // Reads --init or --branch, and adds the settings that they bring to `wanted`. `run` is --run, or
  // empty. Returns the first weights, if any.
  absl::StatusOr<std::shared_ptr<const Network>> LoadWeights(const std::string& run,
                                                             proto::RunConfig& wanted,
                                                             RunStart& start) const;
  // Opens the run that --from names. Gives nothing if that is gone and `run` has already begun to
  // learn its games, so that the same command still resumes.
  static absl::StatusOr<std::optional<Importer>> LoadGames(const std::string& from,
                                                           int64_t positions,
                                                           const std::string& run,
                                                           proto::RunConfig& wanted,
                                                           RunStart& start);
  // Reads --book, once the run's folder and settings are known.
  absl::Status LoadBook(const RunFolder& folder, const proto::RunConfig& wanted,
                        RunStart& start) const;

  // The same options for a `train` that runs later, in another folder.
  absl::StatusOr<std::vector<std::string>> Arguments() const;

 private:
  absl::StatusOr<std::shared_ptr<const Network>> LoadBranch(const RunFolder& folder,
                                                            proto::RunConfig& wanted,
                                                            RunStart& start) const;

  absl::StatusOr<std::shared_ptr<const Network>> LoadInit(const std::string& run,
                                                          proto::RunConfig& wanted,
                                                          RunStart& start) const;

  std::string init_, branch_, book_;
  std::optional<int> book_plies_;
  ReadFlags book_format_;
};

}  // namespace twinzero

#endif  // TOOLS_CLI_RUN_START_OPTIONS_H_
