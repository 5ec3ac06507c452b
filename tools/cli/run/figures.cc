#include "tools/cli/run/figures.h"

#include <algorithm>
#include <cmath>

#include "absl/strings/str_format.h"

namespace twinzero {

std::string ClockText(double seconds) {
  const int64_t whole = std::max<int64_t>(std::llround(seconds), 0);
  if (whole < 3600) return absl::StrFormat("%d:%02d", whole / 60, whole % 60);
  return absl::StrFormat("%d:%02d:%02d", whole / 3600, whole / 60 % 60, whole % 60);
}

std::string EndingsText(const proto::Tally& now, const proto::Tally& before, int most) {
  std::vector<std::pair<int64_t, std::string>> counts;
  for (const auto& [name, count] : now.endings()) {
    const int64_t added = count - (before.endings().contains(name) ? before.endings().at(name) : 0);
    if (added > 0) counts.emplace_back(added, name);
  }
  std::ranges::sort(counts, std::greater());
  counts.resize(std::min<size_t>(counts.size(), most));
  std::string text;
  for (const auto& [count, name] : counts) {
    absl::StrAppendFormat(
        &text, "%s%s %.0f%%", text.empty() ? "" : ", ", name,
        100.0 * static_cast<double>(count) / static_cast<double>(now.games() - before.games()));
  }
  return text.empty() ? "-" : text;
}

std::string RatingText(const std::optional<ScaleRating>& rating) {
  return rating ? absl::StrFormat("%4.0f ±%-4.0f", rating->rating, rating->error) : "   -      ";
}

std::string EloText(const RatedPlayer& player) {
  return absl::StrFormat("%+5.0f ±%-3.0f", player.elo, player.error);
}

std::string RatingSentence(GameId game, const ScaleRating& rating) {
  const PublicEngine& nearest = NearestPublicEngine(game, rating.rating);
  return absl::StrCat(rating.Text(), " on the fixed scale; the nearest public engine is ",
                      nearest.name, ", at ", nearest.rating);
}

const RatedPlayer* Leader(const LeagueStandings& standings) {
  const RatedPlayer* leader = nullptr;
  for (const RatedPlayer& player : standings.players) {
    if (player.generation == standings.best) return &player;
    if (player.anchor.empty()) leader = &player;
  }
  return leader;
}

}  // namespace twinzero
