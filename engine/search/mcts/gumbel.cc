#include "engine/search/mcts/gumbel.h"

#include <algorithm>
#include <functional>

#include "engine/search/mcts/puct.h"

namespace twinzero {
namespace {

// This makes the prior about as flat as PuctSettings::policy_temperature makes it in play.
constexpr float kDeviationTemperature = 2;

// Returns the value by which a candidate is ranked. It is the node's mean value, except that a
// proven win ranks above any estimate, and a quick win above a slow one. Losses are the reverse.
float RankingValue(const Node& node) {
  if (!node.proven()) return node.wdl.value;
  return node.wdl.value * (1.1F + 0.2F / static_cast<float>(1 + node.proof_plies));
}

}  // namespace

void GumbelRoot::Start(const MoveList& moves, const MoveScores& logits, Wdl value,
                       std::span<const Node> kept, const GumbelSettings& settings, Random& random) {
  settings_ = settings;
  move_count_ = moves.size();
  std::copy_n(logits.begin(), move_count_, logits_.begin());
  value_ = value;
  MoveScores priors;
  std::copy_n(logits.begin(), move_count_, priors.begin());
  Softmax(priors, move_count_, puct_.policy_temperature);

  for (int index = 0; index < move_count_; ++index) {
    candidates_[index] = {Node(), index, logits[index] + random.Gumbel()};
    candidates_[index].node.move = moves[index];
    candidates_[index].node.prior = static_cast<uint16_t>(priors[index] / kPriorUnit);
  }
  visits_ = 0;
  for (const Node& child : kept) {
    candidates_[moves.IndexOf(child.move)].node = child;
    visits_ += static_cast<int>(child.visits);
  }
  // Taking the highest logits after adding Gumbel noise samples moves without replacement.
  const std::span<Candidate> all = std::span(candidates_).first(move_count_);
  const int sampled = std::min({settings.candidates, settings.simulations, move_count_});
  std::ranges::nth_element(all, all.begin() + sampled - 1, std::greater(), &Candidate::noisy_logit);
  // A move that was not sampled stays a candidate only if it has kept visits.
  const auto dropped = std::ranges::remove(all.subspan(sampled), 0U,
                                           [](const Candidate& each) { return each.node.visits; });
  candidate_count_ = move_count_ - static_cast<int>(dropped.size());
  first_unvisited_ = 0;

  // A forced move gets only a quarter of the simulations, since only its value is needed.
  const int quarter = (settings.simulations + 3) / 4;
  simulations_left_ =
      move_count_ > 1 ? std::max(settings.simulations - visits_ / 2, quarter) : quarter;
}

Node* GumbelRoot::Next() {
  ++visits_;
  --simulations_left_;
  // Every candidate gets one simulation, even if that takes more than are left.
  for (; first_unvisited_ < candidate_count_; ++first_unvisited_) {
    if (Node& node = candidates_[first_unvisited_].node; node.visits == 0) return &node;
  }
  if (simulations_left_ < 0) return nullptr;
  const float exploration = ExplorationWeight(visits_, puct_);
  Node* best = nullptr;
  float best_score = -1e30F;
  for (Candidate& each : std::span(candidates_).first(candidate_count_)) {
    if (each.node.proof == Proof::kWin) return nullptr;
    if (each.node.proof == Proof::kLoss) continue;
    const float score = each.node.wdl.value + ExplorationBonus(each.node, exploration);
    best = score > best_score ? &each.node : best;
    best_score = std::max(score, best_score);
  }
  return best;
}

float GumbelRoot::LogitsPerValue() const {
  uint32_t max_visits = 0;
  for (const Candidate& each : candidates()) max_visits = std::max(max_visits, each.node.visits);
  return settings_.value_scale * static_cast<float>(50 + max_visits);
}

Move GumbelRoot::choice() const {
  const float scale = LogitsPerValue();
  const auto score = [&](const Candidate& each) {
    return each.noisy_logit + scale * RankingValue(each.node);
  };
  return std::ranges::max(candidates(), {}, score).node.move;
}

Node GumbelRoot::Child(Move move) const {
  for (const Candidate& each : candidates()) {
    if (each.node.move == move) return each.node;
  }
  return {};
}

int GumbelRoot::Deviation(Random& random) const {
  return SampleSoftmax(move_count_, random,
                       [&](int move) { return logits_[move] / kDeviationTemperature; });
}

Wdl GumbelRoot::Improve(MoveScores& policy) const {
  const std::span<const Candidate> sampled = candidates();
  // Returns the mean result of the sampled moves, weighted by what `policy` holds at the time.
  const auto mean = [&] {
    Wdl sum;
    float total = 0;
    for (const Candidate& each : sampled) {
      sum.value += policy[each.index] * each.node.wdl.value;
      sum.draw += policy[each.index] * each.node.wdl.draw;
      total += policy[each.index];
    }
    return Wdl{sum.value / total, sum.draw / total};
  };

  // A move that was not searched is given the baseline value. That mixes the network's value of the
  // root with the searched moves' mean under the prior. Subtracting the baseline from the searched
  // moves' values, below, lets the other moves' logits stay as they are.
  std::copy_n(logits_.begin(), move_count_, policy.begin());
  Softmax(policy, move_count_);
  float visits = 0;
  for (const Candidate& each : sampled) visits += static_cast<float>(each.node.visits);
  const float baseline = (value_.value + visits * mean().value) / (1 + visits);

  std::copy_n(logits_.begin(), move_count_, policy.begin());
  const float scale = LogitsPerValue();
  for (const Candidate& each : sampled)
    policy[each.index] += scale * (RankingValue(each.node) - baseline);
  Softmax(policy, move_count_);
  return mean();
}

}  // namespace twinzero
