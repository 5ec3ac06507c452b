#include "tools/cluster/memory.h"

#include <algorithm>
#include <cmath>

#include "common/run/games/sample.h"
#include "common/run/settings/config.h"

namespace twinzero {
namespace {

// The program and its libraries, with room to spare.
constexpr double kProgramMegabytes = 1000;
// CUDA and cuDNN keep their kernels and pinned buffers in main memory.
constexpr double kCudaMegabytes = 4000;
// The estimates of a search's size are for a run that has made this many positions.
constexpr int64_t kLongRunPositions = 10'000'000'000;

// Returns about how many million parameters the network can come to have.
double MillionParameters(const proto::RunConfig& config) {
  const proto::NetworkConfig& network = config.network();
  // A block has two 3 x 3 convolutions, and a sparse network has up to 7,200 inputs.
  if (IsTower(config)) return 20e-6 * network.blocks() * std::pow(network.channels(), 2);
  return 7.2e-3 * (std::max(network.value_width(), config.learner().max_value_width()) +
                   network.policy_width());
}

// Returns the megabytes of one layer's outputs for one position, or 0 if those are on a GPU or the
// network is sparse.
double LayerMegabytes(const proto::RunConfig& config, bool gpu) {
  constexpr int kMaxSquares = 90;
  if (gpu || !IsTower(config)) return 0;
  return 1e-6 * kMaxSquares * config.network().channels() * sizeof(float);
}

// Adds what every job needs to `megabytes`, and rounds up to a whole thousand.
int Request(double megabytes, bool gpu) {
  megabytes += kProgramMegabytes + (gpu ? kCudaMegabytes : 0);
  return 1000 * static_cast<int>(std::min(std::ceil(megabytes / 1000), 1e5));
}

}  // namespace

int TrainerMegabytes(const proto::RunConfig& config, int threads, bool gpu, int workers) {
  // gRPC's buffers may take a gigabyte, and each worker adds a little.
  const double service = 1100 + 0.5 * workers;
  const double window = 1.1e-6 * sizeof(Sample) * config.replay().max_positions();
  // A parameter has four bytes in each of the learner's four lists, in two checkpoints of those on
  // their way to the disk, and in each thread's gradients. The league's networks have two each.
  const double networks =
      MillionParameters(config) * (48 + 4 * threads + 2 * config.league().pool_size());
  // Autograd keeps about six layers' outputs for each block.
  const double activations = 6 * LayerMegabytes(config, gpu) * config.network().blocks() *
                             BatchSizeAt(config.learner(), kLongRunPositions);
  return Request(service + window + networks + activations, gpu);
}

int WorkerMegabytes(const proto::RunConfig& config, int threads, bool gpu) {
  const int games = IsTower(config) ? config.self_play().games_in_flight() : 1;
  // A game has a tree of up to 1.6 KB a simulation, a share of the cache and a few layers' outputs.
  const double game = 1.6e-3 * SelfPlayAt(config.self_play(), kLongRunPositions).simulations() +
                      0.25 + 6 * LayerMegabytes(config, gpu);
  // A thread also has its caches, or the buffers for its batches.
  return Request(threads * (50 + games * game) + 24 * MillionParameters(config), gpu);
}

int EvaluatorMegabytes(const proto::RunConfig& config, int threads, bool gpu) {
  // It may hold each of the league's networks, as a file and as 32-bit tensors.
  return Request(100 * threads + 6 * MillionParameters(config) * config.league().pool_size(), gpu);
}

}  // namespace twinzero
