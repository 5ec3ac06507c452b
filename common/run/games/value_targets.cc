#include "common/run/games/value_targets.h"

#include <algorithm>
#include <cmath>

namespace twinzero {
namespace {

// A move is on policy unless the target makes some other move more than this many times as likely.
constexpr int kOffPolicyOdds = 8;

// In an ending with at most kFewPieces, a target looks kEndingHorizon times as far ahead. A search
// cannot tell a fortress from a win, so otherwise its hopes would feed back into the network for
// ever, however many such games were drawn. Most moves there are as good as one another, so an
// off-policy move interrupts the return only if it lost more than kHarmlessLoss of the value.
constexpr int kFewPieces = 6;
constexpr float kEndingHorizon = 8;
constexpr float kHarmlessLoss = 0.1F;

// Returns how much the targets of a generation's games rely on the outcome. It falls from 1 at
// generation 0 to 0 at generation replay.outcome_generations.
float OutcomeShare(const proto::ReplayConfig& config, int64_t generation) {
  const int last = config.outcome_generations();
  if (generation >= last || generation < 0) return 0;
  return 1 - static_cast<float>(generation) / static_cast<float>(last);
}

}  // namespace

bool IsOnPolicy(const Sample& sample, int move_index) {
  for (int entry = 0; entry < sample.listed; ++entry) {
    if (sample.moves[entry] == move_index) {
      return kOffPolicyOdds * sample.weights[entry] >=
             std::ranges::max(std::span(sample.weights).first(sample.listed));
    }
  }
  return false;
}

void SetValueTargets(const proto::ReplayConfig& config, int64_t generation, Wdl ending,
                     std::span<const PlyFacts> plies, std::span<Sample> samples) {
  const float outcome_share = OutcomeShare(config, generation);
  const float on_lambda = std::lerp(config.lambda(), 1.0F, outcome_share);
  const float off_lambda = on_lambda * outcome_share;
  const float ending_lambda = std::pow(on_lambda, 1 / kEndingHorizon);
  Wdl following = ending;
  float searched_next = ending.value;
  for (size_t ply = samples.size(); ply-- > 0;) {
    // Discounting towards a draw makes a nearer win worth more, which is how endings get finished.
    const Wdl later = {config.discount() * following.value,
                       1 - config.discount() * (1 - following.draw)};
    const Wdl searched = samples[ply].wdl();
    float lambda = plies[ply].on_policy ? on_lambda : off_lambda;
    if (plies[ply].pieces <= kFewPieces &&
        (plies[ply].on_policy || searched.value - searched_next <= kHarmlessLoss)) {
      lambda = ending_lambda;
    }
    const Wdl mixed = {searched.value + lambda * (later.value - searched.value),
                       searched.draw + lambda * (later.draw - searched.draw)};
    samples[ply].set_wdl(mixed);
    following = mixed.Flipped();
    searched_next = -searched.value;
  }
}

}  // namespace twinzero
