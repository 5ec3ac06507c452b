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
// unit of log-odds. Reductions are in hundredths of a ply, and a move's odds in hundredths of a
// unit of log-odds. A slope is for each ply of depth.
//
// Every member must be a Constant, written as {name, default, minimum, maximum}, because this
// struct is also read as an array. A new member becomes an engine option and a player's key by
// itself.
struct Settings {
  // An iteration starts with a window of this many points on either side of the last one's score.
  Constant aspiration_window = {"aspiration-window", 8, 4, 100};

  // A quiet move's odds of beating alpha start from the first constant. They fall for each unit of
  // the move's surprise, and for each unit of the logarithm of its place in the order. They rise
  // for each 100 points by which the evaluation leads alpha, while that lead is small. These
  // weights, down to `odds_quiescence`, are those of a logistic regression on the outcomes of
  // searched moves.
  Constant odds_quiet = {"odds-quiet", -45, -400, 200};
  Constant odds_quiet_surprise = {"odds-quiet-surprise", 62, 10, 120};
  Constant odds_quiet_late = {"odds-quiet-late", 80, 0, 200};
  Constant odds_quiet_lead = {"odds-quiet-lead", 190, 0, 400};

  // The same for a capture, a promotion or an answer to a check.
  Constant odds_noisy = {"odds-noisy", 0, -400, 200};
  Constant odds_noisy_surprise = {"odds-noisy-surprise", 90, 10, 150};
  Constant odds_noisy_late = {"odds-noisy-late", 55, 0, 200};
  Constant odds_noisy_lead = {"odds-noisy-lead", 100, 0, 400};

  // Every move's odds also change for each 100 points of a larger lead; at a cut node; in a node
  // that has been on a principal variation; if the move checks; if it last cut off at this ply; and
  // in the quiescence search.
  Constant odds_far_lead = {"odds-far-lead", 50, 0, 200};
  Constant odds_cut = {"odds-cut", 50, 0, 200};
  Constant odds_former_pv = {"odds-former-pv", -50, -200, 0};
  Constant odds_check = {"odds-check", 50, 0, 200};
  Constant odds_killer = {"odds-killer", 30, 0, 200};
  Constant odds_quiescence = {"odds-quiescence", 50, -200, 300};

  // A move's histories each change by these odds, times the error of the forecast probability. None
  // adds or takes more odds than the second constant.
  Constant history_rate = {"history-rate", 36, 0, 100};
  Constant history_most = {"history-most", 380, 100, 800};

  // The correction history learns at this rate, in 4096ths for each ply of depth, and one feature
  // adds at most this many points. Larger corrections predict a search's score better, but play
  // worse.
  Constant correction_rate = {"correction-rate", 25, 0, 200};
  Constant correction_most = {"correction-most", 17, 4, 200};

  // Reverse futility: a node fails high at once if it is a margin above beta. The margin is the
  // square of a sum, divided by 1024. The sum grows with the depth and with its logarithm. It is
  // smaller if the node is improving; for each unit of the logarithm of the last move's place in
  // the order; at a cut node; and for each ten pieces on the board.
  Constant reverse_futility_base = {"reverse-futility-base", 300, 100, 700};
  Constant reverse_futility_slope = {"reverse-futility-slope", 25, 0, 100};
  Constant reverse_futility_log = {"reverse-futility-log", 245, 0, 400};
  Constant reverse_futility_improving = {"reverse-futility-improving", 50, 0, 300};
  Constant reverse_futility_late = {"reverse-futility-late", 55, 0, 200};
  Constant reverse_futility_cut = {"reverse-futility-cut", 50, 0, 200};
  Constant reverse_futility_pieces = {"reverse-futility-pieces", 55, 0, 200};

  // Razoring: a node gets only a quiescence search if its evaluation is this far below alpha. The
  // slope is for the square of the depth.
  Constant razoring_base = {"razoring-base", 280, 0, 1500};
  Constant razoring_slope = {"razoring-slope", 220, 0, 1000};

  // The null move is tried if the evaluation leads beta by the margin, which shrinks with depth.
  // Its search is reduced by a further ply for each `null_lead_per_ply` points of that lead. A side
  // with few legal moves never passes, because having to move is often its trouble.
  Constant null_margin = {"null-margin", 60, -100, 600};
  Constant null_margin_slope = {"null-margin-slope", 10, 0, 60};
  Constant null_reduction = {"null-reduction", 430, 100, 700};
  Constant null_reduction_slope = {"null-reduction-slope", 33, 0, 70};
  Constant null_lead_per_ply = {"null-lead-per-ply", 130, 60, 1000};
  Constant null_least_moves = {"null-least-moves", 13, 1, 40};

  // ProbCut: a node fails high if a shallower search of a capture beats beta by the margin.
  // Captures are not tried if the odds against that are higher than the second constant.
  Constant probcut_margin = {"probcut-margin", 160, 50, 800};
  Constant probcut_prune = {"probcut-prune", 250, 0, 600};

  // A move is pruned if the odds against it are above a limit. The limit grows with the depth and
  // with its square, and is higher for a check and in a node that has been on a principal
  // variation. A move's histories are not read if they would have to add more than the slack to
  // save it.
  Constant prune_base = {"prune-base", 280, 0, 700};
  Constant prune_slope = {"prune-slope", 46, 10, 250};
  Constant prune_curve = {"prune-curve", 5, 0, 60};
  Constant prune_check = {"prune-check", 40, 0, 400};
  Constant prune_pv = {"prune-pv", 100, 0, 400};
  Constant prune_slack = {"prune-slack", 150, 0, 800};

  // Singular extensions: from this depth, the hash move is extended if every other move falls short
  // of its score by the margin, which is in hundredths of a point for each ply. The further margins
  // earn a second and a third ply. A capture and a PV node need more for both.
  Constant singular_depth = {"singular-depth", 7, 3, 12};
  Constant singular_margin = {"singular-margin", 130, 30, 1000};
  Constant singular_double_margin = {"singular-double-margin", 15, 0, 200};
  Constant singular_triple_margin = {"singular-triple-margin", 60, 0, 400};
  Constant singular_capture_margin = {"singular-capture-margin", 50, 0, 400};
  Constant singular_pv_margin = {"singular-pv-margin", 150, 0, 600};

  // Late move reductions start from a base. They grow for each unit of odds against the move
  // itself, at a rate that rises with the logarithm of the depth, and for each unit that the move
  // loses because the evaluation is below alpha.
  Constant reduction_base = {"reduction-base", -50, -300, 300};
  Constant reduction_odds = {"reduction-odds", 48, 0, 150};
  Constant reduction_odds_depth = {"reduction-odds-depth", 28, 0, 60};
  Constant reduction_deficit = {"reduction-deficit", 26, -100, 200};

  // This is added for a capture or a promotion, which is often the start of a forced line.
  Constant reduction_noisy = {"reduction-noisy", -240, -500, 300};

  // The reduction is smaller for each unit of log-odds by which the evaluation was corrected; in a
  // node that has been on a principal variation; again for each sign in the hash table that such a
  // node still matters; again in a PV node; and again at the root.
  Constant reduction_correction = {"reduction-correction", 330, -200, 1000};
  Constant reduction_former_pv = {"reduction-former-pv", 115, 0, 300};
  Constant reduction_former_pv_entry = {"reduction-former-pv-entry", 100, 0, 250};
  Constant reduction_pv = {"reduction-pv", 155, 0, 300};
  Constant reduction_root = {"reduction-root", 140, 0, 400};

  // It is larger if the node is not improving; at a cut node, and again if that has no hash move;
  // for a quiet move if the hash move is a capture; and if the next ply has kept failing high.
  Constant reduction_not_improving = {"reduction-not-improving", 45, 0, 200};
  Constant reduction_cut = {"reduction-cut", 125, 0, 400};
  Constant reduction_no_hash_move = {"reduction-no-hash-move", 50, 0, 250};
  Constant reduction_hash_capture = {"reduction-hash-capture", 60, 0, 300};
  Constant reduction_cutoffs = {"reduction-cutoffs", 50, 0, 300};

  // A move that was reduced by three plies gets one back if it raised the evaluation by this much.
  Constant unreduce_gain = {"unreduce-gain", -40, -200, 800};

  // A reduced move that beats the best score by this much is searched again a ply deeper.
  Constant deeper_margin = {"deeper-margin", 95, 0, 500};

  // A score that fails high gives up these hundredths of its excess over beta, divided by the depth
  // plus one.
  Constant fail_high_softening = {"fail-high-softening", 125, 0, 200};

  // Quiescence prunes a move if the odds against it are above the first constant. It tries no
  // capture if the evaluation is the margin below alpha, and no answer to a check if the evaluation
  // is the check margin above beta.
  Constant quiescence_prune = {"quiescence-prune", 340, 0, 600};
  Constant quiescence_margin = {"quiescence-margin", 600, 0, 3000};
  Constant quiescence_check_margin = {"quiescence-check-margin", 150, 0, 1000};
};

// The same constants as a list, for code that treats them all alike.
using ConstantList = std::array<Constant, sizeof(Settings) / sizeof(Constant)>;

inline ConstantList ListOf(const Settings& settings) {
  return std::bit_cast<ConstantList>(settings);
}
inline Settings SettingsOf(const ConstantList& list) { return std::bit_cast<Settings>(list); }

}  // namespace twinzero::alphabeta

#endif  // ENGINE_SEARCH_ALPHABETA_SETTINGS_H_
