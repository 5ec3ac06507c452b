#ifndef TOOLS_DASHBOARD_OPPONENT_H_
#define TOOLS_DASHBOARD_OPPONENT_H_

#include <memory>
#include <string_view>

#include "base/random.h"
#include "engine/search/searcher.h"
#include "tools/dashboard/board_request.h"
#include "tools/insight/run_json.h"

namespace twinzero {

// Plays against the board. Both calls take a BoardRequest. Not thread-safe.
class BoardOpponent {
 public:
  // {"move": ...} for the side to move.
  absl::StatusOr<Json> Reply(const RunSnapshot& run, std::string_view body);
  // {"accepted": ...}
  absl::StatusOr<Json> ConsiderDraw(const RunSnapshot& run, std::string_view body);

 private:
  absl::StatusOr<SearchReport> Think(const RunSnapshot& run, const BoardRequest& request);

  // It stays loaded, so a game goes on after the run has pruned its generation.
  int64_t generation_ = -1;
  std::unique_ptr<Searcher> searcher_;
  Random random_ = Random(FreshSeed());
};

}  // namespace twinzero

#endif  // TOOLS_DASHBOARD_OPPONENT_H_
