#ifndef ENGINE_SEARCH_ALPHABETA_SELECTIVITY_H_
#define ENGINE_SEARCH_ALPHABETA_SELECTIVITY_H_

#include <algorithm>
#include <array>
#include <cmath>

#include "engine/search/alphabeta/history.h"
#include "engine/search/alphabeta/score.h"
#include "engine/search/alphabeta/settings.h"

// The formulas by which the search prunes, reduces and extends. settings.h explains each term.
namespace twinzero::alphabeta {

// What the search knows of a node while it tries the moves.
struct Node {
  // How far the evaluation is below alpha, within limits.
  int deficit() const { return std::clamp(alpha - evaluation, -300, 500); }

  int alpha, beta, depth;
  bool pv = false;               // Its window is open, so it may get an exact score.
  bool cut = false;              // It is expected to fail high.
  bool on_pv = false;            // It is or once was on a principal variation.
  bool improving = false;        // The evaluation is better than two plies ago.
  int evaluation = 0;            // The static evaluation, with its correction.
  int correction = 0;            // A large one shows that the network misjudges such positions.
  Move excluded = Move::Null();  // The move that is being tested for being singular.

  Move hash_move = Move::Null();
  bool hash_move_is_noisy = false;
  // How many of these hold: the stored score beats alpha, and it is from a search as deep as this.
  int hash_signs = 0;

  Move best_move = Move::Null();
  int best_score = -kInfinity;
  int met = 0;  // The moves that were searched or found futile so far.
};

// What the search knows of a move before it plays it.
struct Candidate {
  Move move;
  bool noisy;
  int surprise;  // In hundredths.
  int history;   // The sum of its nearest entries.
};

// Natural logarithms in hundredths.
inline const auto kLogarithms = [] {
  std::array<int16_t, kMaxMoves + 1> logarithms = {};
  for (int number = 1; number <= kMaxMoves; ++number) {
    logarithms[number] = std::lround(100 * std::log(number));
  }
  return logarithms;
}();

// `lead` is how far the node seems to be above beta, here and below.
inline bool IsReverseFutile(const Settings& settings, const Node& node, int lead) {
  const int margin = settings.reverse_futility_base + settings.reverse_futility_slope * node.depth -
                     settings.reverse_futility_improving * node.improving +
                     std::abs(node.correction) / 2;
  return !node.on_pv && node.depth <= 12 && lead >= std::max(margin, 0);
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

// The policy prunes moves of a higher rank than this.
inline int WorstRank(const Settings& settings, const Node& node) {
  return settings.prune_base +
         (settings.prune_slope + settings.prune_curve * node.depth) * node.depth +
         settings.prune_improving * node.improving + settings.prune_pv * node.on_pv -
         settings.prune_deficit * node.deficit() / kScoreUnit;
}

inline bool IsLate(const Settings& settings, const Node& node) {
  return (node.improving ? 100 : 200) * node.met >=
         settings.late_moves + 100 * node.depth * node.depth;
}

// The part of the next move's reduction that judges the move itself, in hundredths of a ply.
inline int MoveReduction(const Settings& settings, const Node& node, const Candidate& candidate) {
  const int lateness =
      kLogarithms[node.depth] * kLogarithms[node.met + 1] * settings.reduction_number / 10'000;
  const int doubt =
      std::min<int>(candidate.surprise, settings.reduction_surprise_cap) - settings.reduction_pivot;
  return settings.reduction_base +
         (lateness * (100 + settings.reduction_not_improving * !node.improving) +
          doubt * settings.reduction_surprise) /
             100 -
         candidate.history * settings.reduction_history / kHistoryLimit;
}

// The part that judges the node. `cutoffs` counts those at the next ply since the node's parent was
// entered.
inline int NodeReduction(const Settings& settings, const Node& node, bool noisy, int cutoffs) {
  int reduction = settings.reduction_cutoffs * (cutoffs > 2) +
                  settings.reduction_hash_capture * (node.hash_move_is_noisy && !noisy) +
                  (settings.reduction_deficit * node.deficit() -
                   settings.reduction_correction * std::abs(node.correction)) /
                      kScoreUnit;
  if (node.cut) {
    reduction +=
        settings.reduction_cut + settings.reduction_no_hash_move * (node.hash_move == Move::Null());
  }
  if (node.on_pv) {
    reduction -= settings.reduction_former_pv + settings.reduction_pv * node.pv +
                 settings.reduction_former_pv_entry * node.hash_signs;
  }
  return reduction;
}

// Whether a quiet move with this MoveReduction has no hope of raising the evaluation to alpha.
inline bool IsFutile(const Settings& settings, const Node& node, int reduction) {
  const int depth = std::max(100 * (node.depth - 1) - reduction, -100);
  const int margin = settings.futility_base + settings.futility_slope * depth / 100;
  return depth <= 1000 && node.evaluation + margin <= node.alpha;
}

// The network's errors make the best of several scores too high, the more so near the leaves. This
// draws one that failed high back towards beta.
inline int SoftenedScore(const Settings& settings, const Node& node) {
  const int excess = node.best_score - node.beta;
  if (excess <= 0 || IsDecisive(node.best_score) || IsDecisive(node.beta)) return node.best_score;
  return node.best_score - excess * settings.fail_high_softening / (100 * (node.depth + 1));
}

inline int HistoryBonus(const Settings& settings, int depth) {
  return std::min<int>(settings.history_bonus * depth, settings.history_most);
}
inline int HistoryPenalty(const Settings& settings, int depth) {
  return -std::min<int>(settings.history_penalty * depth, settings.history_most);
}

}  // namespace twinzero::alphabeta

#endif  // ENGINE_SEARCH_ALPHABETA_SELECTIVITY_H_
