#ifndef COMMON_RUN_SETTLEMENT_H_
#define COMMON_RUN_SETTLEMENT_H_

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "absl/status/statusor.h"
#include "common/run/run_folder.h"
#include "protos/league.pb.h"

// The file in which an export keeps the games that it played to find a run's strongest network. The
// trainer never reads it, and it ceases to apply as soon as the run trains on.

namespace twinzero {

// A checksum of all that a settlement rests on: the run's own league and the networks that it
// holds.
uint32_t SettlementBasis(std::string_view run_id, const proto::LeagueState& league,
                         std::span<const int64_t> held);

// Empty if there is none with this basis. A damaged file counts as none, since the games can be
// played again.
absl::StatusOr<std::optional<proto::Settlement>> ReadSettlement(const RunFolder& folder,
                                                                uint32_t basis);

// `league` is the run's own with the `games` added.
absl::Status WriteSettlement(const RunFolder& folder, uint32_t basis, int64_t games,
                             proto::LeagueState league);

}  // namespace twinzero

#endif  // COMMON_RUN_SETTLEMENT_H_
