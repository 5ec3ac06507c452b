#include "common/run/report/report.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>

#include "base/random.h"
#include "common/run/report/formats.h"
#include "common/run/report/piece_values.h"
#include "common/run/report/text.h"
#include "common/run/report/verdict.h"
#include "tests/common/rating/league/simulated_run.h"
#include "tests/support/support.h"

namespace twinzero {
namespace {

using testing::HasSubstr;

// A run with a rated generation every ten seconds.
RunSnapshot RunRated(const std::vector<double>& ratings, double error) {
  RunSnapshot run;
  for (const double elo : ratings) {
    const int64_t generation = std::ssize(run.history);
    run.history.push_back({.generation = generation,
                           .seconds = 10.0 * static_cast<double>(generation),
                           .losses = {}});
    run.standings.players.push_back({"", generation, std::nullopt, elo, error, error});
  }
  run.standings.best = std::ranges::max_element(ratings) - ratings.begin();
  return run;
}

std::string VerdictOn(const std::vector<double>& ratings, double error) {
  return JudgeRun(RunRated(ratings, error), std::nullopt).name;
}

TEST(Verdict, FollowsTheRatingsBeyondTheirErrors) {
  EXPECT_EQ(VerdictOn({0}, 50), "too early");
  EXPECT_EQ(VerdictOn({0, 400, 600, 700, 750}, 50), "learning");
  EXPECT_EQ(VerdictOn({0, 400, 600, 700, 750}, 200), "learning");
  EXPECT_EQ(VerdictOn({0, 400, 600, 700, 750}, 800), "too early");
  EXPECT_EQ(VerdictOn({0, 400, 600, 620, 610}, 50), "levelled off");
  EXPECT_EQ(VerdictOn({0, 400, 600, 590, 540}, 50), "levelled off");
  EXPECT_EQ(VerdictOn({0, 400, 600, 700, 500}, 50), "getting worse");
}

// It is judged after every few games, while unplayed generations keep joining the league.
TEST(Verdict, OfARunThatLearnsIsSteadyAndItsBestIsListed) {
  int relapses = 0;
  for (int seed = 0; seed < 10; ++seed) {
    SimulatedRun simulated(seed);
    RunSnapshot run;
    run.history.push_back({.losses = {}});
    bool learning = false;
    for (int generation = 1; generation <= 40; ++generation) {
      simulated.Publish(600 * std::log1p(generation));
      run.history.push_back({.generation = generation, .seconds = 1.0 * generation, .losses = {}});
      for (const int pairs : {0, 4}) {
        simulated.Play(pairs);
        run.standings = simulated.league.Standings();
        if (run.standings.games == 0) continue;
        ASSERT_EQ(
            std::ranges::count(run.standings.players, run.standings.best, &RatedPlayer::generation),
            1);
        const bool was_learning =
            std::exchange(learning, JudgeRun(run, std::nullopt).name == "learning");
        relapses += was_learning && !learning;
      }
    }
    EXPECT_TRUE(learning) << seed;
  }
  EXPECT_LE(relapses, 2);
}

TEST(Report, GivesJsonCsvAndMetricsTheSameFigures) {
  RunSnapshot run = RunRated({0, 400}, 50);
  run.standings.rating = run.standings.players[1].rating = {1234.5, 30};
  run.standings.players.push_back({"weak", -1, std::nullopt, 10, 20, 20, 2});
  (*run.games.tally.mutable_endings())["checkmate"] = int64_t{1} << 60;
  const proto::RunReport report = MakeReport(run, std::nullopt);
  const Json json = ToJson(report);
  EXPECT_EQ(json.at("rating"), 1234.5);
  EXPECT_EQ(json.at("endings").at("checkmate"), int64_t{1} << 60);
  EXPECT_TRUE(json.at("learner_load").is_null());
  EXPECT_FALSE(json.at("ratings")[0].contains("anchor") ||
               json.at("ratings")[2].contains("generation"));
  EXPECT_THAT(FormatCsv(HistoryOf(run)),
              HasSubstr("\n1,10.0,0.0,0,0,0,0.0000,0.0000,400.0,50.0,,,1234.5,30.0,"));
  EXPECT_THAT(FormatMetrics(report),
              HasSubstr("# TYPE twinzero_rating gauge\ntwinzero_rating 1234.5\n"));
  EXPECT_THAT(FormatMetrics(report), testing::Not(HasSubstr("learner_load")));
}

TEST(Report, SaysWhatARatingIsAndWhetherTheRunGotWorse) {
  RunSnapshot run = RunRated({0, 700, 400}, 50);
  run.standings.rating = {1234.5, 30};
  const auto said = [&] { return BestSentences(MakeReport(run, std::nullopt)); };
  EXPECT_THAT(said(), HasSubstr("1235 ±30 (Elo over a random mover, not a human rating).\n"));
  EXPECT_THAT(said(), HasSubstr("The run got worse: its newest generation is 300 ±50 Elo behind"));
  run.standings.best = 2;
  EXPECT_THAT(said(), testing::Not(HasSubstr("worse")));
  run.standings.best = 1;
  run.standings.players[2].elo = 660;
  EXPECT_THAT(said(), HasSubstr("The run may have got worse"));
  run.standings.players[2].elo = 695;
  EXPECT_THAT(said(), testing::Not(HasSubstr("worse")));
  run.config.mutable_self_play()->set_chess960_share(1);
  EXPECT_THAT(said(), HasSubstr("from the usual starting position"));
}

TEST(Verdict, ALiveRunThatPublishesNothingIsStalled) {
  const RunSnapshot run = RunRated({0, 400, 600, 700, 750}, 50);
  proto::LiveStatus live;
  live.mutable_learner()->set_idle_seconds(30);
  EXPECT_EQ(JudgeRun(run, live).name, "learning");
  live.mutable_learner()->set_idle_seconds(300);
  const Verdict idle = JudgeRun(run, live);
  EXPECT_EQ(idle.name, "stalled");
  EXPECT_THAT(idle.reason, HasSubstr("no worker"));
  live.mutable_learner()->set_disk_fault("No space left");
  EXPECT_THAT(JudgeRun(run, live).reason, HasSubstr("No space left"));
}

// Random chess games, judged by someone with these values for a pawn, knight, bishop, rook and
// queen.
std::map<int64_t, StoredGame> GamesJudgedBy(const std::array<double, 5>& values) {
  std::map<int64_t, StoredGame> games;
  Random random(1);
  for (int number = 0; number < 40; ++number) {
    StoredGame& game = games[number];
    const auto state = StateAfter(kChess, "");
    while (state->plies() < 150 && !state->Judge().over()) {
      const std::string fen = state->Fen(), board = fen.substr(0, fen.find(' '));
      double lead = 0;
      for (int kind = 0; kind < 5; ++kind) {
        lead += values[kind] * static_cast<double>(std::ranges::count(board, "PNBRQ"[kind]) -
                                                   std::ranges::count(board, "pnbrq"[kind]));
      }
      game.values.push_back(
          {static_cast<float>(std::tanh(state->side() == kFirst ? lead / 10 : -lead / 10)), 0});
      const auto moves = state->LegalMoves();
      state->Play(game.moves.emplace_back(moves[random.Below(moves.size())]));
    }
  }
  return games;
}

TEST(PieceValues, AreThoseBehindTheEvaluationsAndNotTheTraditionalOnes) {
  const std::array<double, 5> odd = {2, 5, 1, 3, 5};
  const std::vector<PieceValue> fitted = FitPieceValues(kChess, GamesJudgedBy(odd));
  ASSERT_EQ(fitted.size(), odd.size());
  for (size_t kind = 0; kind < odd.size(); ++kind)
    EXPECT_NEAR(fitted[kind].implied, odd[kind], 0.15) << fitted[kind].name;
}

TEST(PieceValues, AreWithheldUntilMaterialMatters) {
  EXPECT_THAT(FitPieceValues(kChess, GamesJudgedBy({})), testing::IsEmpty());
  EXPECT_THAT(FitPieceValues(kXiangqi, {}), testing::IsEmpty());
}

}  // namespace
}  // namespace twinzero
