#ifndef COMMON_RUN_REPORT_TEXT_H_
#define COMMON_RUN_REPORT_TEXT_H_

#include <string>

#include "protos/report.pb.h"

namespace twinzero {

// "4:05" or "1:00:00".
std::string ClockText(double seconds);

// The `most` commonest endings among the games that `now` has beyond `before`, with their shares.
std::string EndingsText(const proto::RunReport& now, const proto::RunReport& before, int most);

// For tables: "2410 ±35" or a dash, ten characters wide.
std::string RatingText(bool known, double rating, double error);

// The best generation's rating, and what such a figure means. It must have one.
std::string RatingSentence(const proto::RunReport& report);

// Whole lines that name the best generation, and say so if the run has become weaker since then.
std::string BestSentences(const proto::RunReport& report);

// The output of `twinzero status`.
std::string StatusText(const proto::RunReport& report, const proto::Discoveries& discoveries);

}  // namespace twinzero

#endif  // COMMON_RUN_REPORT_TEXT_H_
