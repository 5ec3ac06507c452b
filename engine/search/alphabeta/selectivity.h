#ifndef ENGINE_SEARCH_ALPHABETA_SELECTIVITY_H_
#define ENGINE_SEARCH_ALPHABETA_SELECTIVITY_H_

#include <algorithm>
#include <array>
#include <cmath>

#include "engine/search/alphabeta/score.h"
#include "engine/search/alphabeta/settings.h"

// The formulas by which the search prunes and reduces. settings.h explains each term.
namespace twinzero::alphabeta {

// What the search knows of a node while it tries the moves.
struct Node {
  int alpha, beta, depth;
  bool cut = false;              // It is expected to fail high.
  bool on_pv = false;            // Now or in an earlier search.
  bool improving = false;        // The evaluation is better than two plies ago.
  int evaluation = 0;            // Static, with its correction.
  int correction = 0;            // A large one shows that the network misjudges such positions.
  Move excluded = Move::Null();  // While testing whether that move is singular.
  Move best_move = Move::Null();
  int best_score = -kInfinity;
  int tried = 0;

  // How far the evaluation is below alpha, within limits.
  int deficit() const { return std::clamp(alpha - evaluation, -300, 500); }
};

// Natural logarithms in hundredths.
inline const auto kLogarithms = [] {
  std::array<int16_t, kMaxMoves + 1> logarithms = {};
  for (int number = 1; number <= kMaxMoves; ++number) {
    logarithms[number] = std::lround(100 * std::log(number));
  }
  return logarithms;
}();

inline int ReverseFutilityMargin(const Settings& settings, const Node& node) {
  if (node.depth > 10) return 2 * kInfinity;
  return settings.reverse_futility_base + settings.reverse_futility_slope * node.depth -
         settings.reverse_futility_improving * node.improving;
}

inline int RazoringMargin(const Settings& settings, const Node& node) {
  return settings.razoring_base + settings.razoring_slope * node.depth * node.depth;
}

// `lead` is how far the node seems to be above beta.
inline int NullMoveDepth(const Settings& settings, const Node& node, int lead) {
  return node.depth - (settings.null_reduction + settings.null_reduction_slope * node.depth) / 100 -
         std::min(lead / settings.null_lead_per_ply, 3);
}

// Moves of a higher rank are pruned.
inline int WorstRank(const Settings& settings, const Node& node) {
  return settings.prune_base + settings.prune_slope * node.depth +
         settings.prune_improving * node.improving + settings.prune_pv * node.on_pv -
         settings.prune_deficit * node.deficit() / kScoreUnit;
}

// The part of the next move's reduction that is known before it is played, in hundredths of a ply.
inline int BaseReduction(const Settings& settings, const Node& node, int rank) {
  const int lateness = settings.reduction_number * kLogarithms[node.tried + 1] +
                       settings.reduction_rank * (rank - settings.reduction_pivot);
  return settings.reduction_base + kLogarithms[node.depth] * lateness / 10'000 +
         settings.reduction_not_improving * !node.improving +
         (settings.reduction_deficit * node.deficit() -
          settings.reduction_correction * std::abs(node.correction)) /
             kScoreUnit;
}

// In plies. `cutoffs` counts those at the next ply since the node's parent was entered.
inline int LateMoveReduction(const Settings& settings, const Node& node, int rank, bool checks,
                             int cutoffs) {
  return (BaseReduction(settings, node, rank) - settings.reduction_pv * node.on_pv -
          settings.reduction_check * checks + settings.reduction_cut * node.cut +
          settings.reduction_cutoffs * (cutoffs > 2)) /
         100;
}

// Whether the next move, if it is quiet, has no hope of raising the evaluation to alpha.
inline bool IsFutile(const Settings& settings, const Node& node, int rank) {
  const int depth = std::max(100 * (node.depth - 1) - BaseReduction(settings, node, rank), 0);
  const int margin = settings.futility_base +
                     (settings.futility_slope * depth - settings.futility_rank * rank) / 100;
  return depth <= 800 && node.evaluation + margin <= node.alpha;
}

// The network's errors make the best of several scores too high, the more so near the leaves. This
// draws one that failed high back towards beta.
inline int SoftenedScore(const Settings& settings, const Node& node) {
  const int excess = node.best_score - node.beta;
  if (excess <= 0 || IsDecisive(node.best_score) || IsDecisive(node.beta)) return node.best_score;
  return node.best_score - excess * settings.fail_high_softening / (100 * (node.depth + 1));
}

}  // namespace twinzero::alphabeta

#endif  // ENGINE_SEARCH_ALPHABETA_SELECTIVITY_H_
