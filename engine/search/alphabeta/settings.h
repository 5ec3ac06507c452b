#ifndef ENGINE_SEARCH_ALPHABETA_SETTINGS_H_
#define ENGINE_SEARCH_ALPHABETA_SETTINGS_H_

#include <string_view>

namespace twinzero::alphabeta {

// The search's constants, which `twinzero tune` can fit. Margins are in points of score, 256 to a
// unit of log-odds. Reductions are in hundredths of a ply. Surprises and ranks are in hundredths of
// a unit of log-probability. A slope is for each ply of depth.
struct Settings {
  // Aspiration windows, in points either side of the last iteration's score.
  int aspiration_window = 10;

  // Move order. A move's rank is its surprise, less this for each full history entry, and less
  // the killer's bonus if it last cut off at this ply.
  int history_weight = 202;
  int killer_bonus = 49;

  // What a cut-off adds to its move's history for each ply of depth, and takes from those tried
  // before it; and the most that either can be.
  int history_bonus = 341;
  int history_penalty = 195;
  int history_most = 1750;

  // The share of the bonus, in hundredths, for a move whose every answer failed low.
  int history_reply_share = 81;

  // What a move's history gets, in hundredths, for each point by which it raised the evaluation.
  int history_gain = 46;

  // Correction history: its learning rate in 4096ths for each ply of depth, and the most points
  // that one feature can add.
  int correction_rate = 22;
  int correction_most = 28;

  // Reverse futility: a node whose evaluation is this far above beta fails high.
  int reverse_futility_base = -38;
  int reverse_futility_slope = 100;
  int reverse_futility_improving = 68;

  // Razoring: one this far below alpha, times the depth squared, gets only a quiescence search.
  int razoring_base = 473;
  int razoring_slope = 383;

  // Null move: the reduction, the lead over beta that is needed and that adds a ply, and the
  // fewest legal moves. With few, having to move is often the trouble.
  int null_reduction = 456;
  int null_reduction_slope = 24;
  int null_margin = 27;
  int null_lead_per_ply = 90;
  int null_least_moves = 13;

  // A move is pruned if its rank is above this limit, which is looser in a node that is improving
  // or has been on a principal variation, and tighter for each unit of log-odds that the evaluation
  // is below alpha.
  int prune_base = 243;
  int prune_slope = 72;
  int prune_improving = 64;
  int prune_pv = 16;
  int prune_deficit = 35;

  // Futility: a quiet move is pruned if the evaluation is this far below alpha. The margin grows
  // with the reduced depth, and shrinks for each unit of the move's rank.
  int futility_base = 126;
  int futility_slope = 293;
  int futility_rank = 46;

  // Singular extensions: the least depth, the margin in hundredths of a point for each ply, and the
  // further margin for a second ply.
  int singular_depth = 6;
  int singular_margin = 548;
  int singular_double_margin = 41;

  // Late move reductions: a base, and terms that grow with the logarithm of the depth, for the
  // logarithm of the move's number and for its rank above the pivot.
  int reduction_base = 74;
  int reduction_number = 34;
  int reduction_rank = 16;
  int reduction_pivot = 168;

  // Less on a principal variation and for a check; more at a cut node, when not improving, and when
  // the next ply has kept failing high.
  int reduction_pv = 48;
  int reduction_check = 34;
  int reduction_cut = 86;
  int reduction_not_improving = 42;
  int reduction_cutoffs = 69;

  // More for each unit of log-odds that the evaluation is below alpha, and less for each by which
  // it was corrected.
  int reduction_deficit = 28;
  int reduction_correction = 102;

  // A move that was reduced by two plies gets one back if it raised the evaluation by this much.
  int unreduce_gain = 223;

  // A reduced move that beats the best score by this much is searched again a ply deeper.
  int deeper_margin = 93;

  // The hundredths of a score's excess over beta that are given up, divided by the depth plus one.
  int fail_high_softening = 88;

  // Quiescence tries captures with at most this surprise, unless the evaluation is this far below
  // alpha, and evasions with at most the last.
  int quiescence_surprise = 236;
  int quiescence_margin = 909;
  int quiescence_evasion_surprise = 182;

  // A side in check needs no evasion searched if the evaluation is this far above beta.
  int quiescence_check_margin = 311;
};

// The settings as users name them.
struct Field {
  std::string_view name;
  int Settings::* member;
  int least, most;
};
inline constexpr Field kFields[] = {
    {"aspiration-window", &Settings::aspiration_window, 4, 100},
    {"history-weight", &Settings::history_weight, 0, 400},
    {"killer-bonus", &Settings::killer_bonus, 0, 300},
    {"history-bonus", &Settings::history_bonus, 0, 800},
    {"history-penalty", &Settings::history_penalty, 0, 800},
    {"history-most", &Settings::history_most, 200, 6000},
    {"history-reply-share", &Settings::history_reply_share, 0, 300},
    {"history-gain", &Settings::history_gain, 0, 300},
    {"correction-rate", &Settings::correction_rate, 0, 64},
    {"correction-most", &Settings::correction_most, 4, 200},
    {"reverse-futility-base", &Settings::reverse_futility_base, -100, 300},
    {"reverse-futility-slope", &Settings::reverse_futility_slope, 20, 300},
    {"reverse-futility-improving", &Settings::reverse_futility_improving, 0, 300},
    {"razoring-base", &Settings::razoring_base, 0, 1500},
    {"razoring-slope", &Settings::razoring_slope, 0, 1000},
    {"null-reduction", &Settings::null_reduction, 100, 700},
    {"null-reduction-slope", &Settings::null_reduction_slope, 0, 70},
    {"null-margin", &Settings::null_margin, -100, 300},
    {"null-lead-per-ply", &Settings::null_lead_per_ply, 60, 1000},
    {"null-least-moves", &Settings::null_least_moves, 1, 40},
    {"prune-base", &Settings::prune_base, 0, 700},
    {"prune-slope", &Settings::prune_slope, 10, 250},
    {"prune-improving", &Settings::prune_improving, 0, 250},
    {"prune-pv", &Settings::prune_pv, 0, 300},
    {"prune-deficit", &Settings::prune_deficit, -100, 150},
    {"futility-base", &Settings::futility_base, 0, 900},
    {"futility-slope", &Settings::futility_slope, 20, 500},
    {"futility-rank", &Settings::futility_rank, 0, 200},
    {"singular-depth", &Settings::singular_depth, 3, 12},
    {"singular-margin", &Settings::singular_margin, 50, 1000},
    {"singular-double-margin", &Settings::singular_double_margin, 0, 200},
    {"reduction-base", &Settings::reduction_base, -150, 200},
    {"reduction-number", &Settings::reduction_number, 0, 100},
    {"reduction-rank", &Settings::reduction_rank, 0, 100},
    {"reduction-pivot", &Settings::reduction_pivot, 0, 500},
    {"reduction-pv", &Settings::reduction_pv, 0, 250},
    {"reduction-check", &Settings::reduction_check, 0, 250},
    {"reduction-cut", &Settings::reduction_cut, 0, 250},
    {"reduction-not-improving", &Settings::reduction_not_improving, 0, 200},
    {"reduction-cutoffs", &Settings::reduction_cutoffs, 0, 200},
    {"reduction-deficit", &Settings::reduction_deficit, -100, 200},
    {"reduction-correction", &Settings::reduction_correction, -200, 400},
    {"unreduce-gain", &Settings::unreduce_gain, 0, 800},
    {"deeper-margin", &Settings::deeper_margin, 0, 500},
    {"fail-high-softening", &Settings::fail_high_softening, 0, 200},
    {"quiescence-surprise", &Settings::quiescence_surprise, 0, 600},
    {"quiescence-margin", &Settings::quiescence_margin, 0, 3000},
    {"quiescence-evasion-surprise", &Settings::quiescence_evasion_surprise, 0, 800},
    {"quiescence-check-margin", &Settings::quiescence_check_margin, 0, 1000},
};

}  // namespace twinzero::alphabeta

#endif  // ENGINE_SEARCH_ALPHABETA_SETTINGS_H_
