#include "trainer/supervisor/progress_display.h"

#include <algorithm>

#include "absl/strings/str_format.h"
#include "base/logging.h"
#include "common/rating/scale.h"
#include "common/run/report/text.h"

namespace twinzero {
namespace {

constexpr int kRowsPerHeading = 20;

}  // namespace

void ProgressDisplay::Update() {
  const absl::Time now = run_.clock().Now();
  if (now - last_row_ < std::clamp((now - start_) / 10, absl::Seconds(2), absl::Seconds(30)))
    return;
  if (rows_ == 0) PrintToConsole(absl::StrCat("The rating is ", kRatingMeaning, ".\n"));
  if (rows_++ % kRowsPerHeading == 0) {
    PrintToConsole(absl::StrFormat("%7s  %-10s %5s %9s %11s %10s %11s  %s\n",
                                   end_ ? "left" : "time", "rating", "gen", "games", "positions/s",
                                   "value loss", "policy loss", "games end by"));
  }
  proto::RunReport report = run_.Report();
  PrintToConsole(absl::StrFormat(
      "%7s  %s %5d %9d %11.0f %10.3f %11.3f  %s\n",
      ClockText(absl::ToDoubleSeconds(end_ ? *end_ - now : now - start_)),
      RatingText(report.has_rating(), report.rating(), report.rating_error()), report.generation(),
      report.games(),
      static_cast<double>(report.positions() - last_report_.positions()) /
          absl::ToDoubleSeconds(now - last_row_),
      report.value_loss(), report.policy_loss(), EndingsText(report, last_report_, 3)));
  last_row_ = now;
  last_report_ = std::move(report);
}

}  // namespace twinzero
