#ifndef ENGINE_SEARCH_ALPHABETA_SELECTIVITY_H_
#define ENGINE_SEARCH_ALPHABETA_SELECTIVITY_H_

#include <algorithm>
#include <array>
#include <cmath>

#include "engine/search/alphabeta/move_forecast.h"
#include "engine/search/alphabeta/score.h"
#include "engine/search/alphabeta/settings.h"

// The formulas by which the search prunes, reduces and extends. settings.h explains each term.
namespace twinzero::alphabeta {

// `lead` is how far the node seems to be above beta, here and below. The log-odds that the node
// still fails low fall with the square root of its lead. The terms therefore add up to the square
// root of the margin.
// `parent_number` is the place of the last move among its node's moves, from 0.
inline bool IsReverseFutile(const Settings& settings, const Node& node, int lead, int parent_number,
                            int pieces) {
  if (node.on_pv || node.depth > 14 || lead < 0) return false;
  const int root = settings.reverse_futility_base +
                   settings.reverse_futility_slope * (node.depth - 1) +
                   (settings.reverse_futility_log * kLogarithms[node.depth] -
                    settings.reverse_futility_late * kLogarithms[parent_number + 1]) /
                       100 -
                   settings.reverse_futility_improving * node.improving -
                   settings.reverse_futility_cut * node.cut -
                   settings.reverse_futility_pieces * pieces / 10 + std::abs(node.correction) / 4;
  return 1024 * lead >= root * std::max(root, 0);
}

inline bool IsRazored(const Settings& settings, const Node& node, int lead) {
  return -lead > settings.razoring_base + settings.razoring_slope * node.depth * node.depth;
}

inline bool MayPass(const Settings& settings, const Node& node, int lead, int legal_moves) {
  return node.cut && node.depth >= 3 && lead >= 0 && legal_moves >= settings.null_least_moves &&
         node.evaluation - node.beta >=
             settings.null_margin - settings.null_margin_slope * node.depth;
}

inline int NullMoveDepth(const Settings& settings, const Node& node, int lead) {
  return node.depth - (settings.null_reduction + settings.null_reduction_slope * node.depth) / 100 -
         std::min(lead / settings.null_lead_per_ply, 4);
}

// The hash move's extension in plies, given how far all other moves fell short of the margin.
inline int SingularExtension(const Settings& settings, const Node& node, int shortfall) {
  shortfall -= settings.singular_capture_margin * node.hash_move_is_noisy +
               settings.singular_pv_margin * node.pv;
  return 1 + (shortfall > settings.singular_double_margin) +
         (shortfall > settings.singular_triple_margin * (1 + node.on_pv));
}

// A move with lower odds is pruned. A mistake costs more the larger the subtree above it is, so the
// limit falls with depth, until no move is below it.
inline int MinOdds(const Settings& settings, const Node& node) {
  return -settings.prune_base -
         (settings.prune_slope + settings.prune_curve * node.depth) * node.depth -
         settings.prune_pv * node.on_pv;
}

// The next move's reduction, in hundredths of a ply. `cutoffs` counts those at the next ply since
// the node's parent was entered.
inline int Reduction(const Settings& settings, const Node& node, const Candidate& candidate,
                     int cutoffs) {
  const int doubt = Lateness(settings, node, candidate.forcing) - candidate.odds;
  const int slope =
      settings.reduction_odds + settings.reduction_odds_depth * kLogarithms[node.depth] / 100;
  int reduction =
      settings.reduction_base +
      (doubt * slope - settings.reduction_deficit * LeadOdds(settings, node, candidate.forcing)) /
          100 +
      settings.reduction_not_improving * !node.improving +
      settings.reduction_noisy * candidate.noisy + settings.reduction_cutoffs * (cutoffs > 2) +
      settings.reduction_hash_capture * (node.hash_move_is_noisy && !candidate.noisy) -
      settings.reduction_correction * std::abs(node.correction) / kScoreUnit;
  if (node.cut) {
    reduction +=
        settings.reduction_cut + settings.reduction_no_hash_move * (node.hash_move == Move::Null());
  }
  if (node.on_pv) {
    reduction -= settings.reduction_former_pv + settings.reduction_pv * node.pv +
                 settings.reduction_former_pv_entry * node.hash_support;
  }
  return reduction;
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
