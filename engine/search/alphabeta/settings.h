#ifndef ENGINE_SEARCH_ALPHABETA_SETTINGS_H_
#define ENGINE_SEARCH_ALPHABETA_SETTINGS_H_

#include <array>
#include <bit>
#include <cstdint>

namespace twinzero::alphabeta {

// One of the search's numbers, with the name and the range that users see.
struct Constant {
  // NOLINTNEXTLINE(google-explicit-constructor): the formulas use a constant as a number.
  constexpr operator int() const { return value; }

  const char* name;
  int16_t value, min, max;
};

// The search's constants, which `twinzero tune` can fit. Margins are in points of score, 256 to a
// unit of log-odds. Reductions are in hundredths of a ply. Surprises and ranks are in hundredths of
// a unit of log-probability. A slope is for each ply of depth. Every member must be a Constant.
struct Settings {
  // An iteration starts with a window of this many points on either side of the last one's score.
  Constant aspiration_window = {"aspiration-window", 12, 4, 100};

  // Moves are tried in the order of their rank. That is the move's surprise, less the weight for
  // each full history entry, and less a bonus if it is a capture or last cut off at this ply.
  Constant history_weight = {"history-weight", 170, 0, 600};
  Constant capture_bonus = {"capture-bonus", 20, -100, 400};
  Constant killer_bonus = {"killer-bonus", 50, 0, 300};

  // For each ply of depth, a node's best move gains the bonus in its histories, and the moves that
  // were tried in vain lose the penalty. Neither change exceeds the third constant.
  Constant history_bonus = {"history-bonus", 290, 0, 800};
  Constant history_penalty = {"history-penalty", 470, 0, 800};
  Constant history_most = {"history-most", 2400, 200, 6000};
  // A move whose every reply failed low gets a bonus too, which this scales, in hundredths.
  Constant history_reply_share = {"history-reply-share", 65, 0, 300};
  // A quiet move's history gains this, in hundredths, for each point that it adds to the
  // evaluation.
  Constant history_gain = {"history-gain", 350, 0, 1000};

  // The correction history learns at this rate, in 4096ths for each ply of depth, and one feature
  // adds at most this many points.
  Constant correction_rate = {"correction-rate", 27, 0, 64};
  Constant correction_most = {"correction-most", 30, 4, 200};

  // Reverse futility: a node fails high at once if its evaluation is this far above beta.
  Constant reverse_futility_base = {"reverse-futility-base", -40, -100, 300};
  Constant reverse_futility_slope = {"reverse-futility-slope", 115, 20, 300};
  Constant reverse_futility_improving = {"reverse-futility-improving", 125, 0, 300};

  // Razoring: a node gets only a quiescence search if its evaluation is this far below alpha. The
  // slope is for the square of the depth.
  Constant razoring_base = {"razoring-base", 470, 0, 1500};
  Constant razoring_slope = {"razoring-slope", 320, 0, 1000};

  // The null move is tried if the evaluation leads beta by the margin, which shrinks with depth.
  // Its search is reduced by a further ply for each `null_lead_per_ply` points of that lead. A side
  // with few legal moves never passes, because having to move is often its trouble.
  Constant null_margin = {"null-margin", 160, -100, 600};
  Constant null_margin_slope = {"null-margin-slope", 18, 0, 60};
  Constant null_reduction = {"null-reduction", 450, 100, 700};
  Constant null_reduction_slope = {"null-reduction-slope", 33, 0, 70};
  Constant null_lead_per_ply = {"null-lead-per-ply", 200, 60, 1000};
  Constant null_least_moves = {"null-least-moves", 13, 1, 40};

  // ProbCut: a node fails high if a shallower search of a capture beats beta by the margin. Only
  // captures with at most this surprise are tried.
  Constant probcut_margin = {"probcut-margin", 200, 50, 800};
  Constant probcut_surprise = {"probcut-surprise", 180, 0, 600};

  // The policy prunes a move whose rank is above a limit. The limit grows with the depth and with
  // its square, so that a few plies from the leaves no move is beyond it. It is looser for a check,
  // and in a node that is improving or has been on a principal variation. It is tighter for each
  // unit of log-odds by which the evaluation is below alpha.
  Constant prune_base = {"prune-base", 235, 0, 700};
  Constant prune_slope = {"prune-slope", 60, 10, 250};
  Constant prune_curve = {"prune-curve", 9, 0, 60};
  Constant prune_check = {"prune-check", 150, 0, 800};
  Constant prune_improving = {"prune-improving", 60, 0, 250};
  Constant prune_pv = {"prune-pv", 80, 0, 300};
  Constant prune_deficit = {"prune-deficit", 30, -100, 150};

  // Late move pruning: quiet moves are skipped once a node has met this many moves, in hundredths,
  // plus the square of the depth. A node that is not improving allows half as many.
  Constant late_moves = {"late-moves", 700, 100, 1200};

  // Futility: a quiet move is pruned if the evaluation is this far below alpha. The slope is for
  // the depth that the move would have after its reduction.
  Constant futility_base = {"futility-base", 180, 0, 900};
  Constant futility_slope = {"futility-slope", 115, 20, 500};

  // Singular extensions: from this depth, the hash move is extended if every other move falls
  // short of its score by the margin, which is in hundredths of a point for each ply. The further
  // margins earn a second and a third ply. A capture and a PV node need more for both.
  Constant singular_depth = {"singular-depth", 6, 3, 12};
  Constant singular_margin = {"singular-margin", 150, 30, 1000};
  Constant singular_double_margin = {"singular-double-margin", 0, 0, 200};
  Constant singular_triple_margin = {"singular-triple-margin", 50, 0, 400};
  Constant singular_capture_margin = {"singular-capture-margin", 60, 0, 400};
  Constant singular_pv_margin = {"singular-pv-margin", 220, 0, 600};

  // Late move reductions start from a base, and from the product of the logarithms of the depth and
  // of the move's number. That product counts for more, in hundredths, if the node is not
  // improving.
  Constant reduction_base = {"reduction-base", 130, -150, 300};
  Constant reduction_number = {"reduction-number", 44, 0, 100};
  Constant reduction_not_improving = {"reduction-not-improving", 37, 0, 200};

  // The policy adds to the reduction for each unit by which the move's surprise is above the pivot,
  // and takes from it below. The surprise is capped and the term does not grow with depth, so a
  // deep search sees a move that the policy overlooks only a ply or two late.
  Constant reduction_surprise = {"reduction-surprise", 58, 0, 150};
  Constant reduction_pivot = {"reduction-pivot", 300, 0, 600};
  Constant reduction_surprise_cap = {"reduction-surprise-cap", 700, 300, 1600};

  // The reduction is smaller for each full history entry, for a check, and for each unit of
  // log-odds by which the evaluation was corrected.
  Constant reduction_history = {"reduction-history", 150, 0, 400};
  Constant reduction_check = {"reduction-check", 40, 0, 250};
  Constant reduction_correction = {"reduction-correction", 160, -200, 400};

  // It is smaller in a node that has been on a principal variation, smaller again for each sign in
  // the hash table that the node still matters, and smaller still in a PV node.
  Constant reduction_former_pv = {"reduction-former-pv", 130, 0, 300};
  Constant reduction_former_pv_entry = {"reduction-former-pv-entry", 100, 0, 250};
  Constant reduction_pv = {"reduction-pv", 155, 0, 300};

  // It is larger at a cut node, and again if that has no hash move; for a quiet move if the hash
  // move is a capture; if the next ply has kept failing high; and for each unit of log-odds by
  // which the evaluation is below alpha.
  Constant reduction_cut = {"reduction-cut", 230, 0, 400};
  Constant reduction_no_hash_move = {"reduction-no-hash-move", 70, 0, 250};
  Constant reduction_hash_capture = {"reduction-hash-capture", 70, 0, 300};
  Constant reduction_cutoffs = {"reduction-cutoffs", 135, 0, 300};
  Constant reduction_deficit = {"reduction-deficit", 55, -100, 200};

  // A move that was reduced by three plies gets one back if it raised the evaluation by this much.
  Constant unreduce_gain = {"unreduce-gain", 0, -200, 800};

  // A reduced move that beats the best score by this much is searched again a ply deeper.
  Constant deeper_margin = {"deeper-margin", 65, 0, 500};

  // A score that fails high gives up these hundredths of its excess over beta, divided by the depth
  // plus one.
  Constant fail_high_softening = {"fail-high-softening", 95, 0, 200};

  // Quiescence tries captures with at most this surprise, unless the evaluation is the margin below
  // alpha. It tries evasions with at most the last surprise, and none if the evaluation is the
  // check margin above beta.
  Constant quiescence_surprise = {"quiescence-surprise", 290, 0, 600};
  Constant quiescence_margin = {"quiescence-margin", 909, 0, 3000};
  Constant quiescence_evasion_surprise = {"quiescence-evasion-surprise", 250, 0, 800};
  Constant quiescence_check_margin = {"quiescence-check-margin", 311, 0, 1000};
};

// The same constants as a list, for code that treats them all alike.
using ConstantList = std::array<Constant, sizeof(Settings) / sizeof(Constant)>;

inline ConstantList ListOf(const Settings& settings) {
  return std::bit_cast<ConstantList>(settings);
}
inline Settings SettingsOf(const ConstantList& list) { return std::bit_cast<Settings>(list); }

}  // namespace twinzero::alphabeta

#endif  // ENGINE_SEARCH_ALPHABETA_SETTINGS_H_
