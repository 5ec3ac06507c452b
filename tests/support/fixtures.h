#ifndef TESTS_SUPPORT_FIXTURES_H_
#define TESTS_SUPPORT_FIXTURES_H_

#include <memory>

#include "engine/network/network.h"
#include "protos/game.pb.h"

namespace twinzero {

// A network with seeded random weights.
std::shared_ptr<const Network> RandomNetwork(GameId game, uint64_t seed);

// Real, seeded self-play games with few simulations, as batch `sequence` of source 1.
proto::GameBatch PlayBatch(GameId game, const std::string& run_id, uint64_t sequence, int games);

// The start and the moves, which tell self-play games apart.
std::string Fingerprint(const proto::GameRecord& game);

// Changes one bit of a file.
void FlipBit(const Path& path, uint64_t offset);

}  // namespace twinzero

#endif  // TESTS_SUPPORT_FIXTURES_H_
