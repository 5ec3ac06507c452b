#ifndef ENGINE_SEARCH_MCTS_PUCT_H_
#define ENGINE_SEARCH_MCTS_PUCT_H_

#include <bit>
#include <cmath>
#include <numbers>

#include "engine/search/mcts/arena.h"
#include "engine/search/mcts/puct_settings.h"

// The decisions that a simulation makes at one node, on its way down and on its way up.
namespace twinzero {

// Approximates the natural logarithm of a number of at least 1, to within 0.06. It relies on a
// float's bits, read as an integer, being nearly linear in the float's logarithm.
inline float RoughLog(float number) {
  return static_cast<float>(std::bit_cast<int32_t>(number) - std::bit_cast<int32_t>(1.0F)) *
         (std::numbers::ln2_v<float> / (1 << 23));
}

// Returns the weight of a child's Node::prior in the PUCT formula, at a node with so many visits.
inline float ExplorationWeight(uint32_t visits, const PuctSettings& settings) {
  const auto count = static_cast<float>(visits);
  return settings.exploration * kPriorUnit * std::sqrt(count) *
         (1 + settings.exploration_growth * RoughLog(count));
}

// Returns the PUCT formula's bonus for a child. `weight` is its parent's ExplorationWeight.
inline float ExplorationBonus(const Node& child, float weight) {
  return weight * static_cast<float>(child.prior) / static_cast<float>(1 + child.visits);
}

// Chooses a move at an expanded node by the PUCT formula. Returns the index of the child to visit,
// or child_count for the best untried edge, or -1 if there is nothing to visit. It skips children
// that another thread has claimed. It also skips proven children, except that a proven draw
// competes with the other moves for as long as the node itself is not proven.
inline int SelectChild(const Arena& arena, const Node& node, const PuctSettings& settings) {
  const float exploration = ExplorationWeight(node.visits, settings);
  // The node's value is for the player who moved into it, so it is negated for the one choosing
  // here.
  const float untried_value = -node.wdl.value - settings.first_play_reduction;

  int best = -1;
  float best_score = -1e30F;
  if (node.child_count < node.edge_count) {
    best = node.child_count;
    best_score = untried_value + exploration * static_cast<float>(arena.Edges(node)[best] >> 16);
  }
  const std::span<const Node> children = arena.Children(node);
  for (int index = 0; index < node.child_count; ++index) {
    const Node& child = children[index];
    if (child.claimed || (child.proven() && (child.proof != Proof::kDraw || node.proven())))
      continue;
    const float score =
        (child.visits > 0 ? child.wdl.value : untried_value) + ExplorationBonus(child, exploration);
    best = score > best_score ? index : best;
    best_score = std::max(score, best_score);
  }
  return best;
}

// Proves the node, or shortens its proof, if its children allow. The children's proofs are for the
// player to move here, and the node's is for the opponent. So one winning child proves the node a
// loss, while any other result needs every move to be proven.
inline void UpdateProof(const Arena& arena, Node& node) {
  int quickest_win = -1;
  int slowest_loss = 0;
  bool all_proven = node.child_count == node.edge_count;
  bool can_draw = false;
  for (const Node& child : arena.Children(node)) {
    if (child.proof == Proof::kWin && (quickest_win < 0 || child.proof_plies < quickest_win)) {
      quickest_win = child.proof_plies;
    }
    if (child.proof == Proof::kLoss) slowest_loss = std::max<int>(slowest_loss, child.proof_plies);
    can_draw |= child.proof == Proof::kDraw;
    all_proven &= child.proven();
  }
  if (quickest_win >= 0) {
    node.Prove(Proof::kLoss, quickest_win + 1);
  } else if (all_proven) {
    node.Prove(can_draw ? Proof::kDraw : Proof::kWin, slowest_loss + 1);
  }
}

// The result of a finished game, for the player who made the last move.
inline Proof ProofOf(Outcome outcome, Colour to_move) {
  if (outcome.result == Result::kDraw) return Proof::kDraw;
  return outcome.result == WinFor(to_move) ? Proof::kLoss : Proof::kWin;
}

}  // namespace twinzero

#endif  // ENGINE_SEARCH_MCTS_PUCT_H_
