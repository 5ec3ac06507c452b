#include <cmath>
#include <cstdio>
#include <string>
#include <vector>

#include "common/rating/statistics/bradley_terry.h"
#include "common/rating/statistics/elo.h"
#include "common/rating/statistics/sprt.h"
#include "gtest/gtest.h"
#include "tests/common/rating/statistics/simulated_pairs.h"
#include "tests/support/support.h"

namespace twinzero {
namespace {

// Counts from none to the largest allowed, with many zeros.
PairCounts WildCounts(Random& random) {
  PairCounts pairs;
  for (int64_t& count : pairs.counts) {
    if (random.Below(2) == 0)
      count = std::llround(std::pow(10, 12 * std::pow(random.Uniform(), 3)));
  }
  return pairs;
}

TEST(HeadToHead, AgreesWithTheConformanceTable) {
  const std::vector<Row> rows = ReadTable("tests/data/conformance/match_statistics.tsv");
  ASSERT_GT(rows.size(), 10U);
  for (const Row& row : rows) {
    const auto number = [&](const char* column) { return std::stod(row.at(column)); };
    const auto count = [&](const char* column) { return std::stol(row.at(column)); };
    const PairCounts pairs = {{count("ll"), count("ld"), count("dd_wl"), count("wd"), count("ww")}};
    SCOPED_TRACE(row.at("elo"));
    SprtSettings sprt = {.elo0 = number("elo0"), .elo1 = number("elo1")};
    EXPECT_NEAR(EvaluateSprt(pairs, sprt).llr, number("llr_normalised"), 2e-4);
    sprt.model = EloModel::kLogistic;
    EXPECT_NEAR(EvaluateSprt(pairs, sprt).llr, number("llr_logistic"), 2e-4);

    const EloEstimate estimate = EstimateElo(pairs);
    if (count("has_zero_bin") + count("elo_clamped") > 0) {
      // There the table shows one convention among several.
      EXPECT_LE(estimate.lower, number("elo") + 1e-5);
      EXPECT_GE(estimate.upper, number("elo") - 1e-5);
      EXPECT_GT(estimate.error, 0);
      continue;
    }
    EXPECT_NEAR(estimate.elo, number("elo"), 1e-5);
    EXPECT_NEAR(estimate.lower, number("elo_lo95"), 1e-5);
    EXPECT_NEAR(estimate.upper, number("elo_hi95"), 1e-5);
    EXPECT_NEAR(estimate.error, number("elo_err95"), 1e-5);
    EXPECT_NEAR(estimate.normalised_elo, number("nelo"), 1e-5);
    EXPECT_NEAR(estimate.normalised_error, number("nelo_err95"), 1e-5);
    EXPECT_NEAR(estimate.los, number("los"), 1e-5);
  }
}

TEST(HeadToHead, FiguresAreFiniteAndMirrorForAnyCounts) {
  Random random(1);
  for (int trial = 0; trial < 5000; ++trial) {
    const PairCounts pairs = WildCounts(random);
    const double reach = trial % 2 == 0 ? 10 : 1000;
    const double a = reach * (2 * random.Uniform() - 1), b = reach * (2 * random.Uniform() - 1);
    const EloModel model = trial % 3 == 0 ? EloModel::kLogistic : EloModel::kNormalised;
    const SprtSettings sprt = {.elo0 = std::min(a, b), .elo1 = std::max(a, b), .model = model};
    const double llr = EvaluateSprt(pairs, sprt).llr;
    const EloEstimate e = EstimateElo(pairs);
    ASSERT_TRUE(std::isfinite(llr + e.elo + e.error + e.normalised_elo + e.normalised_error))
        << trial;
    ASSERT_TRUE(e.lower <= e.elo && e.elo <= e.upper && e.los >= 0 && e.los <= 1) << trial;
    ASSERT_NEAR(EstimateElo(pairs.Reversed()).elo, -e.elo, 1e-6) << trial;
    const SprtSettings mirrored = {.elo0 = -sprt.elo1, .elo1 = -sprt.elo0, .model = model};
    ASSERT_NEAR(EvaluateSprt(pairs.Reversed(), mirrored).llr, -llr, 1e-6 * pairs.pairs()) << trial;
  }
}

TEST(HeadToHead, IntervalsCover) {
  Random random(2);
  int covered = 0;
  for (int trial = 0; trial < 2000; ++trial) {
    const EloEstimate estimate = EstimateElo(SimulatePairs(80, 100, random));
    covered += estimate.lower <= 80 && 80 <= estimate.upper;
  }
  EXPECT_NEAR(covered / 2000.0, 0.95, 0.015);
}

TEST(Sprt, LopsidedMatchesEnd) {
  for (const EloModel model : {EloModel::kNormalised, EloModel::kLogistic}) {
    const SprtSettings sprt = {.model = model};
    EXPECT_EQ(EvaluateSprt({{288, 6, 2, 0, 0}}, sprt).verdict, SprtVerdict::kAcceptH0);
    EXPECT_EQ(EvaluateSprt({{0, 0, 0, 0, 250}}, sprt).verdict, SprtVerdict::kAcceptH1);
    EXPECT_EQ(EvaluateSprt({{0, 0, 10'000, 0, 0}}, sprt).verdict, SprtVerdict::kAcceptH0);
  }
  EXPECT_EQ(EvaluateSprt({{144, 3, 1, 0, 0}}, {}).verdict, SprtVerdict::kAcceptH0);
}

TEST(Sprt, OnePairDecidesNothing) {
  for (int half_points = 0; half_points < PairCounts::kOutcomes; ++half_points) {
    PairCounts pair;
    pair.Add(half_points);
    const SprtSettings eager = {.elo0 = -900, .elo1 = 900, .alpha = 0.4, .beta = 0.4};
    EXPECT_EQ(EvaluateSprt(pair, eager).verdict, SprtVerdict::kContinue);
    EXPECT_LT(EstimateElo(pair).lower, 0);
    EXPECT_GT(EstimateElo(pair).upper, 0);
  }
}

TEST(Sprt, RefusesSettingsThatMeanNothing) {
  EXPECT_OK(ValidateSprt({}));
  EXPECT_FALSE(ValidateSprt({.elo0 = 5, .elo1 = 5}).ok());
  EXPECT_FALSE(ValidateSprt({.elo0 = NAN}).ok());
  EXPECT_FALSE(ValidateSprt({.elo1 = 1e9}).ok());
  EXPECT_FALSE(ValidateSprt({.alpha = 0}).ok());
  EXPECT_FALSE(ValidateSprt({.beta = 0.5}).ok());
}

// The share of tests, checked after every pair, that end in `wrong` when the true lead is `elo`.
double ErrorRate(const SprtSettings& sprt, double elo, SprtVerdict wrong, Random& random) {
  constexpr int kTests = 2000;
  int errors = 0;
  for (int test = 0; test < kTests; ++test) {
    PairCounts pairs;
    SprtVerdict verdict = SprtVerdict::kContinue;
    while (verdict == SprtVerdict::kContinue) {
      pairs.Add(SimulatePair(elo, random));
      verdict = EvaluateSprt(pairs, sprt).verdict;
    }
    errors += verdict == wrong;
  }
  return static_cast<double>(errors) / kTests;
}

TEST(Sprt, ErrorRatesAreAsClaimed) {
  Random random(3);
  constexpr double kElo = 30;
  const double normalised = EstimateElo(SimulatePairs(kElo, 2'000'000, random)).normalised_elo;
  for (const SprtSettings& sprt :
       {SprtSettings{.elo1 = normalised},
        SprtSettings{.elo1 = kElo, .alpha = 0.1, .beta = 0.2, .model = EloModel::kLogistic}}) {
    const double alpha = ErrorRate(sprt, 0, SprtVerdict::kAcceptH1, random);
    const double beta = ErrorRate(sprt, kElo, SprtVerdict::kAcceptH0, random);
    std::printf("claimed %.2f and %.2f, found %.3f and %.3f\n", sprt.alpha, sprt.beta, alpha, beta);
    // Three standard errors of 2,000 tests.
    EXPECT_NEAR(alpha, sprt.alpha, 3 * std::sqrt(sprt.alpha / 2000));
    EXPECT_NEAR(beta, sprt.beta, 3 * std::sqrt(sprt.beta / 2000));
  }
}

TEST(BradleyTerry, TwoPlayersGetTheHeadToHeadFigures) {
  const Pairing pairings[] = {{1, 0, {{34, 635, 1322, 712, 50}}}};
  const Ratings ratings = FitRatings(2, pairings);
  const EloEstimate estimate = EstimateElo(pairings[0].pairs);
  EXPECT_NEAR(ratings.Elo(1), estimate.elo, 0.01);
  EXPECT_NEAR(ratings.Error(1), estimate.error, 0.05);
}

TEST(BradleyTerry, IntervalsCoverInARoundRobin) {
  const std::vector<double> truth = {0, 40, -120, 250, 400};
  Random random(4);
  int covered = 0;
  for (int trial = 0; trial < 500; ++trial) {
    std::vector<Pairing> pairings;
    for (int a = 0; a < 5; ++a) {
      for (int b = 0; b < a; ++b) {
        pairings.push_back({a, b, SimulatePairs(truth[a] - truth[b], 50, random)});
      }
    }
    const Ratings ratings = FitRatings(5, pairings);
    for (int a = 1; a < 5; ++a) covered += std::abs(ratings.Elo(a) - truth[a]) <= ratings.Error(a);
  }
  EXPECT_NEAR(covered / 2000.0, 0.955, 0.02);
}

TEST(BradleyTerry, ASweepAndAnIdlePlayerStayFinite) {
  const Pairing pairings[] = {{1, 0, {{0, 0, 0, 0, 50}}}};
  const Ratings ratings = FitRatings(3, pairings);
  EXPECT_GT(ratings.Elo(1), 700);
  EXPECT_LT(ratings.Elo(1), 1500);
  EXPECT_GT(ratings.Error(2), 1000);
  EXPECT_LT(ratings.Error(2), 3000);
}

TEST(BradleyTerry, FiguresAreFiniteForAnyResults) {
  Random random(5);
  for (int trial = 0; trial < 1000; ++trial) {
    std::vector<Pairing> pairings;
    for (int a = 1; a < 6; ++a) {
      for (int i = 0; i < 2; ++i) {
        pairings.push_back({a, static_cast<int>(random.Below(a)), WildCounts(random)});
      }
    }
    const Ratings ratings = FitRatings(6, pairings);
    for (int a = 0; a < 6; ++a) {
      ASSERT_TRUE(std::isfinite(ratings.Elo(a) + ratings.Error(a))) << trial;
    }
  }
}

TEST(BradleyTerry, APairingsHandicapStretchAndDoubtChangeWhatItShows) {
  const Belief vague[] = {{1, 0, 0, 1e4}};
  const auto fit = [&](const Pairing& pairing) { return FitRatings(2, {&pairing, 1}, vague); };
  const PairCounts pairs = {{0, 0, 5000, 0, 5000}};  // 75%, which is 191 Elo.
  EXPECT_NEAR(fit({1, 0, pairs}).Elo(1), 191, 1);
  EXPECT_NEAR(fit({.first = 1, .pairs = pairs, .handicap = 1000}).Elo(1), 1191, 1);
  EXPECT_NEAR(fit({.first = 1, .pairs = pairs, .stretch = 2}).Elo(1), 191 / 2.0, 1);
  EXPECT_NEAR(fit({.first = 1, .pairs = pairs, .doubt = 0.2}).Error(1), kZ95 * 0.2 * 191, 1);
}

TEST(BradleyTerry, BeliefsThatShareAnUnknownMoveTogether) {
  // Players 1 and 2 are each believed to gain 100 times (1 + unknown 3) on the one before.
  const Belief beliefs[] = {{3, 0, 0, 10}, {1, 0, 100, 1, 3, 100}, {2, 1, 100, 1, 3, 100}};
  const Pairing pairings[] = {{1, 0, {{0, 0, 5000, 0, 5000}}}};
  const Ratings ratings = FitRatings(4, pairings, beliefs);
  EXPECT_NEAR(ratings.Elo(2), 2 * 191, 2);
  EXPECT_NEAR(ratings.MeanSquareMiss(beliefs[2]), 1, 0.1);
}

}  // namespace
}  // namespace twinzero
