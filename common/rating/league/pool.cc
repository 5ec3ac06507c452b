#include "common/rating/league/pool.h"

#include <algorithm>
#include <cmath>

#include "absl/log/check.h"
#include "common/rating/league/learning_curve.h"
#include "common/rating/statistics/elo.h"

namespace twinzero {
namespace {

// Games between two generations of one run exaggerate the difference between their ratings by a
// factor, the "stretch". It is larger for networks below kWeakRating, which are rated by rungs that
// move partly at random. For any one pairing, the stretch may be wrong by kStretchDoubt times
// itself.
constexpr double kWeakStretch = 1.8;
constexpr double kStrongStretch = 1.1;
constexpr double kWeakRating = 1900;
constexpr double kStretchDoubt = 0.2;
// The standard deviation of a run's pace, as a share of the usual pace.
constexpr double kPaceDoubt = 0.6;
// Each step of the learning curve has a Student's t distribution with this many degrees of freedom.
// Its heavy tails let a few clear games show a collapse.
constexpr double kStepFreedom = 3;
constexpr int kRefits = 4;
// If the usual curve narrows a 95% interval by more than kHarmlessNarrowing on each side, the
// estimate rests mostly on the curve. The interval is then widened again, by at most a half and by
// at most kMaxWidening.
constexpr double kHarmlessNarrowing = 250;
constexpr double kMaxWidening = 120;
// Real results fit one scale less well than independent games would, so errors are this much wider.
constexpr double kOverdispersion = 1.15;
// In Grounded, an inherited lead of this weight (a deviation of 200 Elo) counts as if each of the
// two players had scored against the other.
constexpr double kFirmWeight = 1.0 / (200 * 200);
// An inherited lead of less weight than this (a deviation of 10,000 Elo) is not recorded.
constexpr double kMinWeight = 1e-8;

// Anchors become large unsigned numbers, and so sort after the generations.
uint64_t SortKey(PlayerId player) {
  return IsAnchor(player) ? (uint64_t{1} << 63) + AnchorIndex(player) : player;
}

// Merges one more measurement into the record's inherited lead, as a weighted mean.
void Inherit(double elo, double weight, Pool::Record& record) {
  if (weight == 0) return;
  record.inherited_weight += weight;
  record.inherited_elo += (elo - record.inherited_elo) * (weight / record.inherited_weight);
}

// Mixes the two stretches by how much of the span between the ratings lies below kWeakRating.
double StretchBetween(double rating, double other) {
  const double low = std::min(rating, other), high = std::max(rating, other);
  const double weak_share = std::clamp((kWeakRating - low) / (high - low + 1), 0.0, 1.0);
  return std::lerp(kStrongStretch, kWeakStretch, weak_share);
}

}  // namespace

Pool::Pool(std::span<const Rung> ladder) : ladder_(ladder) {
  Add(0);
  Fit();
}

std::vector<PlayerId> Pool::Generations() const {
  return {members_.begin(), std::ranges::find_if(members_, IsAnchor)};
}

int64_t Pool::LadderGames(PlayerId member) const {
  int64_t games = 0;
  for (const auto& [opponents, record] : records_) {
    if (opponents.first == member && IsRung(opponents.second)) games += 2 * record.pairs.pairs();
  }
  return games;
}

int Pool::PlaceOf(PlayerId player) const {
  if (IsRung(player)) return 0;
  return 1 + static_cast<int>(std::ranges::lower_bound(members_, SortKey(player), {}, SortKey) -
                              members_.begin());
}

double Pool::HandicapOf(PlayerId player) const {
  return player < RungId(0) ? ladder_[RungIndex(player)].rating : 0;
}

Pairing Pool::PairingOf(const Opponents& opponents, const PairCounts& pairs,
                        const Ratings* fit) const {
  const auto [first, second] = opponents;
  double stretch = 1;
  if (second < RungId(0)) {
    stretch = ladder_[RungIndex(second)].Stretch();
  } else if (second >= 0) {
    stretch = fit == nullptr ? kStrongStretch
                             : StretchBetween(fit->Elo(PlaceOf(first)), fit->Elo(PlaceOf(second)));
  }
  return {.first = PlaceOf(first),
          .second = PlaceOf(second),
          .pairs = pairs,
          .handicap = HandicapOf(second),
          .stretch = stretch,
          .doubt = IsRung(second) ? 0 : kStretchDoubt};
}

void Pool::Add(PlayerId player, int64_t games) {
  if (!Contains(player)) members_.insert(members_.begin() + PlaceOf(player) - 1, player);
  games_[player] = games;
}

// Each of the member's records measures its distance to one opponent, so any two of them together
// measure the distance between those two opponents. Those measurements replace the member's
// records. If the errors are normal, the weights used here lose no information.
void Pool::Remove(PlayerId member) {
  CHECK(member != 0 && Contains(member));
  const auto involves_member = [&](const auto& entry) {
    return entry.first.first == member || entry.first.second == member;
  };
  if (std::ranges::any_of(records_, involves_member)) Fit();
  // Each opponent's lead over the member. Rung 0 stands for all the rungs.
  std::map<PlayerId, Record> leads;
  for (const auto& entry : records_) {
    if (!involves_member(entry)) continue;
    const auto& [opponents, record] = entry;
    const PlayerId first = opponents.first;
    const PlayerId second = IsRung(opponents.second) ? RungId(0) : opponents.second;
    Record& lead = leads[first == member ? second : first];
    const double sign = first == member ? -1 : 1;
    Inherit(sign * record.inherited_elo, record.inherited_weight, lead);
    if (record.pairs.pairs() == 0) continue;
    const Belief summary = SummarisePairing(PairingOf(opponents, record.pairs, &expected_),
                                            Expected(first, second).mean);
    Inherit(sign * summary.elo, 1 / (summary.deviation * summary.deviation), lead);
  }
  if (!IsAnchor(member) && leads.size() == 1) {
    // With only one opponent there is no second one to compare it with, and the measurement would
    // be lost. So add the previous generation as a second opponent, with a weak estimate of its
    // lead.
    const PlayerId before = members_[PlaceOf(member) - 2];
    Inherit(Expected(before, member).mean, std::pow(WideSpread(before, member), -2), leads[before]);
  }
  double total_weight = 0;
  for (const auto& [opponent, lead] : leads) total_weight += lead.inherited_weight;
  for (const auto& [first, a] : leads) {
    for (const auto& [second, b] : leads) {
      const double weight = a.inherited_weight * b.inherited_weight / total_weight;
      // An anchor has no place on the fixed scale, so it keeps no record against the rungs.
      if (first > second && weight >= kMinWeight && !(IsAnchor(first) && IsRung(second))) {
        AddRecord(first, second, {{}, a.inherited_elo - b.inherited_elo, weight});
      }
    }
  }
  std::erase_if(records_, involves_member);
  std::erase(members_, member);
  games_.erase(member);
}

void Pool::AddPairs(PlayerId first, PlayerId second, const PairCounts& pairs) {
  AddRecord(first, second, {.pairs = pairs});
  if (IsRung(second)) return;
  games_[first] += 2 * pairs.pairs();
  games_[second] += 2 * pairs.pairs();
}

void Pool::AddRecord(PlayerId first, PlayerId second, const Record& record) {
  CHECK(first != second && Contains(first) && (IsRung(second) || Contains(second)));
  const bool in_order = first > second;
  Record& kept = records_[{std::max(first, second), std::min(first, second)}];
  kept.pairs += in_order ? record.pairs : record.pairs.Reversed();
  Inherit(in_order ? record.inherited_elo : -record.inherited_elo, record.inherited_weight, kept);
}

void Pool::Fit() {
  // The fit has one more unknown than there are players: how far the run's pace exceeds the usual.
  const int pace = static_cast<int>(members_.size()) + 1;
  const std::vector<PlayerId> generations = Generations();

  // The first beliefs are the steps of the learning curve, which the loop below finds by index. For
  // the first fit they are wide and assume no progress.
  std::vector<Belief> beliefs;
  for (int step = 1; step < std::ssize(generations); ++step) {
    beliefs.push_back({step + 1, step, 0, WideSpread(generations[step - 1], generations[step])});
  }
  beliefs.push_back({pace, 0, 0, kPaceDoubt});
  // Generation 0 may have random weights or be a strong network.
  beliefs.push_back({PlaceOf(0), 0, 1500, 1200});
  for (const PlayerId member : members_) {
    if (IsAnchor(member)) beliefs.push_back({PlaceOf(member), 0, 2000, 2000});
  }
  for (const auto& [opponents, record] : records_) {
    if (record.inherited_weight > 0) {
      beliefs.push_back({PlaceOf(opponents.first), PlaceOf(opponents.second), record.inherited_elo,
                         1 / std::sqrt(record.inherited_weight)});
    }
  }
  const auto fit_after = [&](const Ratings* earlier) {
    std::vector<Pairing> pairings;
    for (const auto& [opponents, record] : records_) {
      if (record.pairs.pairs() > 0) pairings.push_back(PairingOf(opponents, record.pairs, earlier));
    }
    return FitRatings(pace + 1, pairings, beliefs, earlier);
  };
  expected_ = shown_ = fit_after(nullptr);

  // Now put the usual curve into the steps, and iterate: a step's expected gain depends on the
  // rating so far, and its deviation on how far the games depart from that gain. Starting from the
  // wide fit keeps a real departure from being smoothed away.
  for (int refit = 0; refit < kRefits; ++refit) {
    for (int step = 1; step < std::ssize(generations); ++step) {
      const PlayerId earlier = generations[step - 1], later = generations[step];
      Belief& belief = beliefs[step - 1];
      belief.elo = belief.share = UsualGain(earlier, later, expected_.Elo(step));
      belief.shared = pace;
      belief.deviation = std::sqrt((kStepFreedom * std::pow(UsualSpread(earlier, later), 2) +
                                    expected_.MeanSquareMiss(belief)) /
                                   (kStepFreedom + 1));
    }
    expected_ = fit_after(&expected_);
  }
}

Lead Pool::LeadIn(const Ratings& fit, PlayerId player, PlayerId other) const {
  return {fit.Elo(PlaceOf(player)) - fit.Elo(PlaceOf(other)) - HandicapOf(other),
          fit.Variance(PlaceOf(player), PlaceOf(other))};
}

Lead Pool::Expected(PlayerId player, PlayerId other) const {
  return LeadIn(expected_, player, other);
}

Lead Pool::Shown(PlayerId player, PlayerId other) const { return LeadIn(shown_, player, other); }

double Pool::Error(PlayerId player, PlayerId other) const {
  const Lead expected = Expected(player, other), shown = Shown(player, other);
  const double unaided = std::hypot(kZ95 * std::sqrt(shown.variance), shown.mean - expected.mean);
  const double aided = kZ95 * std::sqrt(expected.variance);
  return kOverdispersion *
         std::clamp(unaided - kHarmlessNarrowing, aided, aided + std::min(aided / 2, kMaxWidening));
}

std::set<PlayerId> Pool::Grounded() const {
  std::set<PlayerId> grounded;
  const auto is_grounded = [&](PlayerId player) {
    return IsRung(player) || grounded.contains(player);
  };
  for (bool grown = true; grown;) {
    grown = false;
    for (const auto& [opponents, record] : records_) {
      const auto [first, second] = opponents;
      const bool firm = record.inherited_weight >= kFirmWeight, played = record.pairs.pairs() > 0;
      if (is_grounded(second) && (firm || (played && record.pairs.Score() > 0))) {
        grown |= grounded.insert(first).second;
      }
      if (!IsRung(second) && is_grounded(first) && (firm || (played && record.pairs.Score() < 1))) {
        grown |= grounded.insert(second).second;
      }
    }
  }
  return grounded;
}

}  // namespace twinzero
