#include "tools/cli/run/progress_display.h"

#include <iostream>

#include "absl/strings/str_format.h"
#include "tools/cli/run/figures.h"

namespace twinzero {
namespace {

constexpr int kRowsPerHeading = 20;

}  // namespace

ProgressDisplay::ProgressDisplay(Trainer& trainer, std::optional<absl::Time> end)
    : trainer_(trainer), end_(end), last_tally_(trainer.hub().store().tally()) {}

void ProgressDisplay::Update() {
  if (const std::string fault = trainer_.hub().learner().disk_fault();
      fault.empty() == disk_full_) {
    disk_full_ = !fault.empty();
    std::cerr << (disk_full_ ? "Waiting for room on the disk: " + fault
                             : "The disk has room again.")
              << '\n';
  }
  const absl::Time now = absl::Now();
  if (now - last_row_ < std::clamp((now - start_) / 10, absl::Seconds(2), absl::Seconds(30)))
    return;
  if (rows_++ % kRowsPerHeading == 0) {
    std::cerr << absl::StrFormat("%7s  %-10s %5s %9s %11s %10s %11s  %s\n", end_ ? "left" : "time",
                                 "rating", "gen", "games", "positions/s", "value loss",
                                 "policy loss", "games end by");
  }
  const GenerationFacts facts = trainer_.Facts();
  const proto::Tally tally = trainer_.hub().store().tally();
  const LeagueStandings standings =
      trainer_.hub().WithLeague([](League& league) { return league.Standings(); });
  std::cerr << absl::StrFormat("%7s  %s %5d %9d %11.0f %10.3f %11.3f  %s\n",
                               ClockText(absl::ToDoubleSeconds(end_ ? *end_ - now : now - start_)),
                               RatingText(standings.rating), facts.generation, tally.games(),
                               static_cast<double>(tally.positions() - last_tally_.positions()) /
                                   absl::ToDoubleSeconds(now - last_row_),
                               facts.losses.value, facts.losses.policy,
                               EndingsText(tally, last_tally_, 3));
  last_row_ = now;
  last_tally_ = tally;
}

}  // namespace twinzero
