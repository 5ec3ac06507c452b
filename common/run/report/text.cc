#include "common/run/report/text.h"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "common/rating/scale.h"

namespace twinzero {
namespace {

// The table shows at most this many workers. The JSON has them all.
constexpr int kWorkersShown = 40;

std::string OtherWorkersLine(int workers) {
  if (workers <= kWorkersShown) return "";
  return absl::StrCat("--json lists the other ", workers - kWorkersShown, ".\n");
}

std::string WorkersTable(const proto::RunReport& report) {
  if (report.workers().empty() && report.evaluators().empty()) return "";
  std::string text =
      absl::StrFormat("\n%7s %11s %11s %9s %8s %8s  %-20s  %s\n", "Threads", "Positions/s",
                      "Network lag", "Games", "Rejected", "Spool MB", "Plays", "Worker");
  for (const proto::WorkerRow& worker : report.workers() | std::views::take(kWorkersShown)) {
    absl::StrAppendFormat(&text, "%7d %11.0f %11s %9d %8d %8.1f  %-20s  %s\n", worker.threads(),
                          worker.positions_per_second(),
                          worker.has_network_lag() ? absl::StrCat(worker.network_lag()) : "-",
                          worker.games(), worker.rejected_games(),
                          static_cast<double>(worker.spool_bytes()) / 1e6, worker.activity(),
                          worker.name());
  }
  for (const proto::WorkerRow& worker : report.evaluators()) {
    absl::StrAppendFormat(&text, "%7d %11s %11s %9s %8s %8s  %-20s  %s\n", worker.threads(), "-",
                          "-", "-", "-", "-", worker.activity(), worker.name());
  }
  return text + OtherWorkersLine(report.workers_size());
}

std::string RatingsTable(const proto::RunReport& report) {
  if (report.ratings().empty()) return "";
  std::string text = absl::StrFormat("\n%12s  %-10s  %-10s %7s %11s\n", "Generation", "Rating",
                                     "Elo", "Games", "Rung games");
  for (const proto::PlayerReport& player : report.ratings()) {
    const bool known = player.has_rating() || player.has_anchor() || !report.has_rating();
    const std::string elo =
        known ? absl::StrFormat("%+5.0f ±%-4.0f", player.elo(), player.error()) : "    -      ";
    absl::StrAppendFormat(
        &text, "%12s  %s  %s%7d %11d%s\n",
        player.has_anchor() ? player.anchor() : absl::StrCat(player.generation()),
        RatingText(player.has_rating(), player.rating(), player.rating_error()), elo,
        player.games(), player.ladder_games(),
        player.has_generation() && player.generation() == report.best_generation() ? "  best" : "");
  }
  return absl::StrCat(
      text, "Elo is the rating less generation 0's, and errors are 95%. Games were played by ",
      report.league_search(), " at ", report.league_nodes(),
      " nodes a move,\nand rung games by the scale's own search. A generation is rated once it "
      "scores against a rated player.\n");
}

std::string OpeningsAndValuesTables(const proto::OpeningsAndPieceValues& found) {
  std::string text = found.openings().empty()
                         ? ""
                         : "\n  Generation  Favourite openings from the usual starting position\n";
  const auto write_line = [](std::string* out, const proto::OpeningsAndPieceValues::Line& line) {
    absl::StrAppendFormat(out, "%s (%.0f%%)", absl::StrJoin(line.moves(), " "), 100 * line.share());
  };
  for (const proto::OpeningsAndPieceValues::Openings& each : found.openings()) {
    absl::StrAppendFormat(&text, "%12d  %s\n", each.generation(),
                          absl::StrJoin(each.lines(), ", ", write_line));
  }
  if (!found.piece_values().empty()) text += "\n     Implied  Traditional  Piece\n";
  for (const proto::OpeningsAndPieceValues::PieceValue& value : found.piece_values()) {
    absl::StrAppendFormat(&text, "%12.1f %12.1f  %s\n", value.implied(), value.traditional(),
                          value.piece());
  }
  return text;
}

}  // namespace

std::string ClockText(double seconds) {
  const int64_t whole = std::max<int64_t>(std::llround(seconds), 0);
  if (whole < 3600) return absl::StrFormat("%d:%02d", whole / 60, whole % 60);
  return absl::StrFormat("%d:%02d:%02d", whole / 3600, whole / 60 % 60, whole % 60);
}

std::string EndingsText(const proto::RunReport& now, const proto::RunReport& before, int max) {
  std::vector<std::pair<int64_t, std::string>> counts;
  for (const auto& [name, count] : now.endings()) {
    const int64_t added = count - (before.endings().contains(name) ? before.endings().at(name) : 0);
    if (added > 0) counts.emplace_back(added, name);
  }
  std::ranges::sort(counts, std::greater());
  std::string text;
  for (const auto& [count, name] : counts | std::views::take(max)) {
    absl::StrAppendFormat(
        &text, "%s%s %.0f%%", text.empty() ? "" : ", ", name,
        100.0 * static_cast<double>(count) / static_cast<double>(now.games() - before.games()));
  }
  return text.empty() ? "-" : text;
}

std::string RatingText(bool known, double rating, double error) {
  return known ? absl::StrFormat("%4.0f ±%-4.0f", rating, error) : "   -      ";
}

std::string RatingSentence(const proto::RunReport& report) {
  return absl::StrCat(
      ScaleRating{report.rating(), report.rating_error()}.Text(), " (", kRatingMeaning, ")",
      report.other_starts()
          ? ", from the usual starting position and not from this run's Chess960 or book starts"
          : "");
}

std::string BestSentences(const proto::RunReport& report) {
  std::string text = absl::StrCat(
      "The best is generation ", report.best_generation(),
      report.best_confirmed() ? "" : " (unconfirmed; `export` plays more games to settle it)",
      ".\n");
  if (report.has_rating()) absl::StrAppend(&text, "Its rating is ", RatingSentence(report), ".\n");
  for (const proto::PlayerReport& player : report.ratings()) {
    if (player.has_anchor() || player.generation() != report.generation()) continue;
    const double behind = report.best_elo() - player.elo();
    // Neighbouring generations often change places by chance, which is no cause for alarm.
    if (behind <= player.error_to_best() / 2) continue;
    absl::StrAppendFormat(
        &text, "The run %s worse: its newest generation is %.0f ±%.0f Elo behind that one.\n",
        behind > player.error_to_best() ? "got" : "may have got", behind, player.error_to_best());
  }
  return text;
}

std::string StatusText(const proto::RunReport& report,
                       const proto::OpeningsAndPieceValues& learnt) {
  std::string text;
  const auto line = [&](std::string_view name, const std::string& value) {
    absl::StrAppendFormat(&text, "%-13s %s\n", name, value);
  };
  line("Run", absl::StrCat(report.run_id(), ", ", report.game()));
  line("Rating", report.has_rating()
                     ? RatingSentence(report)
                     : "none yet; training measures it, and so does `twinzero strength`");
  // A report that the trainer itself makes has no verdict, and does not measure the folder.
  if (!report.has_service())
    line("Verdict", absl::StrCat(report.verdict(), ". ", report.verdict_reason()));
  line("Games", absl::StrCat(report.games(), " with ", report.positions(), " positions; ",
                             report.rejected_games(), " rejected, ", report.stale_games(),
                             " too stale to learn"));
  line("Endings", EndingsText(report, {}, report.endings_size()));
  line("Resigning",
       absl::StrCat("would have been wrong in ", report.wrong_resignations(), " of ",
                    report.declined_resignations(), " games that were played out instead"));
  line("Generation", absl::StrFormat("%d, after %s and %d steps; value loss %.3f, policy loss %.3f",
                                     report.generation(), ClockText(report.seconds()),
                                     report.steps(), report.value_loss(), report.policy_loss()));
  line("Cost", absl::StrFormat("%.1f core-minutes", report.core_seconds() / 60));
  line("Best", absl::StrCat(report.best_generation(),
                            report.best_confirmed() ? ", confirmed" : ", unconfirmed"));
  if (!report.pinned_generations().empty())
    line("Pinned", absl::StrJoin(report.pinned_generations(), ", "));
  if (!report.has_service())
    line("Disk", absl::StrFormat("%.0f MB; games are kept up to %d MB",
                                 static_cast<double>(report.disk_bytes()) / 1e6,
                                 report.stored_game_limit_bytes() / 1'000'000));
  if (report.live()) {
    line("Training",
         absl::StrFormat("with %d worker%s; the learner's load is %.0f%% on %d thread%s, "
                         "and searches have %.1f times the usual simulations",
                         report.workers_size(), report.workers_size() == 1 ? "" : "s",
                         100 * report.learner_load(), report.learner_threads(),
                         report.learner_threads() == 1 ? "" : "s", report.search_depth()));
    line("Limit", absl::StrCat(report.limit(), ". ", report.limit_advice()));
  }
  return text + WorkersTable(report) + RatingsTable(report) + OpeningsAndValuesTables(learnt);
}

std::string JobText(const proto::JobReport& report) {
  if (!report.has_job()) return "No job is running at that address.\n";
  std::string text = absl::StrFormat("%-13s %s\n", "Job", report.job());
  if (report.has_run()) return text + StatusText(report.run(), {});
  absl::StrAppendFormat(&text, "%-13s %d\n%-13s %d\n", "Games", report.games(), "Workers",
                        report.workers_size());
  if (report.workers().empty()) return text;
  absl::StrAppendFormat(&text, "\n%7s %7s %9s %6s  %-24s  %s\n", "Threads", "Playing", "Games",
                        "Speed", "Worker", "Activity");
  for (const proto::WorkerRow& worker : report.workers() | std::views::take(kWorkersShown)) {
    absl::StrAppendFormat(&text, "%7d %7d %9d %6s  %-24s  %s\n", worker.threads(), worker.playing(),
                          worker.games(),
                          worker.has_speed() ? absl::StrFormat("%.2f", worker.speed()) : "-",
                          worker.name(), worker.activity());
  }
  return text + OtherWorkersLine(report.workers_size());
}

}  // namespace twinzero
