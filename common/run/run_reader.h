#ifndef COMMON_RUN_RUN_READER_H_
#define COMMON_RUN_RUN_READER_H_

#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>

#include "absl/status/statusor.h"
#include "common/rating/scale.h"
#include "engine/network/network.h"

namespace twinzero {

struct ChosenNetwork {
  std::shared_ptr<const Network> network;
  int64_t generation = 0;
  std::optional<ScaleRating> rating;  // If the league has rated it.
};

// `which` is "best", "latest" or a generation's number. The run may be training meanwhile.
absl::StatusOr<ChosenNetwork> LoadRunNetwork(const Path& run, std::string_view which);

}  // namespace twinzero

#endif  // COMMON_RUN_RUN_READER_H_
