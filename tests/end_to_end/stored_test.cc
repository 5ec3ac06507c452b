// What each version of each format stored must open in every later release.
#include <gtest/gtest.h>

#include <csignal>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "common/rating/league/league.h"
#include "common/run/ancestry.h"
#include "common/run/games/match_log.h"
#include "common/run/origin.h"
#include "common/run/settlement.h"
#include "engine/network/evaluate.h"
#include "engine/rules/games.h"
#include "tests/end_to_end/stored_files.h"

namespace twinzero {
namespace {

Json StatusOf(const Path& run) {
  return Json::parse(Call({"status", "--run", run, "--json"}).output);
}

void ExpectStoredOutputs(const Path& folder) {
  const std::vector<Row> rows = ReadTable(folder / "outputs.tsv");
  ASSERT_EQ(rows.size(), 6U);
  for (const Row& row : rows) {
    const auto network = Must(Network::Load(folder / row.at("network")));
    VisitGame(network->rules().game, [&]<Game Position>() {
      const Position position = Must(Position::FromFen(row.at("fen")));
      const MoveList moves = position.LegalMoves();
      MoveScores logits;
      EvaluatePolicy(*network, position, moves, logits);
      const float logit = logits[moves.IndexOf(*position.FindMove(row.at("move")))];
      EXPECT_NEAR(logit, std::stod(row.at("logit")), 1e-4) << row.at("fen");
      EXPECT_NEAR(EvaluateValue(*network, position).value, std::stod(row.at("value")), 1e-4)
          << row.at("fen");
    });
  }
}

TEST(Stored, NetworksGiveTheOutputsThatTheyAlwaysGave) {
  for (const char* version : {"v1", "v6", "v7"}) ExpectStoredOutputs(Unpack(version));
}

// A stored match or ancestry identifies a network by a checksum of these bytes.
TEST(Stored, ANetworkOfTheFirstEncodingIsWrittenBackAsItWas) {
  const std::string bytes = Must(ReadFile("networks/ladder/chess-1.safetensors", 1 << 24));
  EXPECT_TRUE(Must(Network::Parse(bytes))->Serialise() == bytes);
}

TEST(Stored, EachRunOpensWhole) {
  for (const char* version : {"v1", "v2"}) {
    SCOPED_TRACE(version);
    const Path folder = Unpack(version), run = folder / "run";
    const Json status = StatusOf(run);
    Json expected = Json::parse(Must(ReadFile(folder / "status.json", 1 << 20)));
    // Objects may gain members, and estimates may improve, but what was played stays as it was. A
    // path that ends in "-" would add to an array.
    for (const Json& change : Json::diff(expected, status)) {
      const Path key = Path(change.at("path").get<std::string>()).filename();
      const bool estimate = key == "elo" || key == "error" || key == "error_to_best";
      EXPECT_TRUE(change.at("op") == "add" ? key != "-" : estimate) << change;
    }
    const Finished verified = Call({"verify", "--run", run});
    EXPECT_TRUE(verified.ok) << verified.output;
    EXPECT_EQ(std::ranges::count(Call({"games", "--run", run, "--to", "jsonl"}).output, '\n'),
              expected.at("games"));
    ASSERT_TRUE(Call({"export", "--run", run, "--out", folder / "best"}).ok);
    EXPECT_TRUE(Call({"match", folder / "best", "random", "--nodes=2", "--games=2"}).ok);
  }
}

TEST(Stored, ATowersRunKeepsItsHistoryAndLeagueGamesAndResumes) {
  const Path folder = Unpack("v2"), run = folder / "run";
  // Columns may be added at the end.
  const std::vector<std::string> rows =
      absl::StrSplit(Call({"status", "--run", run, "--csv"}).output, '\n');
  const std::vector<std::string> stored =
      absl::StrSplit(Must(ReadFile(folder / "status.csv", 1 << 20)), '\n');
  ASSERT_EQ(rows.size(), stored.size());
  for (size_t row = 0; row < rows.size(); ++row) {
    const std::vector<std::string> now = absl::StrSplit(rows[row], ',');
    const std::vector<std::string> then = absl::StrSplit(stored[row], ',');
    ASSERT_GE(now.size(), then.size());
    for (size_t column = 0; column < then.size(); ++column) {
      // The Elo and its error are estimated afresh from the games.
      if (column == 8 || column == 9) continue;
      EXPECT_EQ(now[column], then[column]) << rows[row];
    }
  }
  const Json before = StatusOf(run);
  EXPECT_EQ(Must(ReadMatchGames({run}, 0, 1000)).size(), before.at("league_games"));
  const Finished resumed = Call({"train", "--run", run, "--minutes=0", "--no-evaluator"});
  EXPECT_TRUE(
      resumed.ok &&
      absl::StrContains(resumed.output, absl::StrCat("step ", before.at("steps").get<int>(), ",")))
      << resumed.output;
}

TEST(Stored, ARunResumesAndTakesTheGamesLeftInASpool) {
  const Path folder = Unpack(), run = folder / "run";
  const Json before = StatusOf(run);
  const auto trainer = Start({"train", "--run", run, "--workers", "0", "--threads", "1"});
  ASSERT_TRUE(Eventually([&] { return Exists(run / "address"); }));
  const std::string address(absl::StripAsciiWhitespace(Must(ReadFile(run / "address", 100))));
  ASSERT_TRUE(
      Call({"selfplay", "--trainer", address, "--games", "1", "--spool", folder / "spool"}).ok);
  EXPECT_TRUE(Eventually([&] { return StatusOf(run).at("steps") > before.at("steps"); }));
  trainer->Signal(SIGINT);
  EXPECT_TRUE(Succeeds(*trainer));
  constexpr int kSpooled = 3;
  EXPECT_EQ(StatusOf(run).at("games"), before.at("games").get<int>() + kSpooled + 1);
}

TEST(Stored, ARunFromBeforeTheFixedScaleGetsARatingWhenResumed) {
  for (const char* version : {"v1", "v2"}) {
    SCOPED_TRACE(version);
    const Path run = Unpack(version) / "run";
    EXPECT_TRUE(StatusOf(run).at("rating").is_null());
    const auto trainer =
        Start({"train", "--run", run, "--threads=1", "--workers=0", "--set=evaluator_share=0.5"});
    EXPECT_TRUE(Eventually([&] { return StatusOf(run).at("rating").is_number(); }));
    trainer->Signal(SIGINT);
    EXPECT_TRUE(Succeeds(*trainer));
    EXPECT_GT(StatusOf(run).at("rating_error"), 0);
  }
}

TEST(Stored, ALeagueKeepsItsGamesAndTheMeaningOfItsRating) {
  proto::LeagueState saved;
  ASSERT_TRUE(saved.ParseFromString(Must(ReadFile("tests/data/stored/v1/league", 1 << 20))));
  const LeagueStandings standings = Must(League::Create(saved.config(), {}, &saved, 1)).Standings();
  EXPECT_EQ(standings.games, saved.games());
  EXPECT_EQ(standings.ladder_games, saved.ladder().games());
  EXPECT_EQ(standings.best, 93);
  // The release that stored it said 2411 ±193.
  EXPECT_NEAR(standings.rating.value().rating, 2411, 100);
}

TEST(Stored, ASettlementOpens) {
  const RunFolder folder = {"tests/data/stored/v3"};
  proto::Settlement stored;
  ASSERT_TRUE(stored.ParseFromString(Must(ReadFile(folder.settlement(), 1 << 20))));
  const proto::LeagueState saved = Must(ReadSettlement(folder, stored.basis())).value().league();
  const LeagueStandings standings = Must(League::Create(saved.config(), {}, &saved, 1)).Standings();
  EXPECT_EQ(standings.best, 0);
  EXPECT_NEAR(standings.rating.value().rating, 2928, 100);
}

TEST(Stored, AMatchResumes) {
  const Path progress = Unpack() / "match.progress";
  const std::string before = Must(ReadFile(progress, 1 << 20));
  const Finished match = Call({"match", "--game", "chess", "random", "random", "--games", "4",
                               "--resume", progress, "--quiet"});
  EXPECT_TRUE(match.ok) << match.output;
  const std::string after = Must(ReadFile(progress, 1 << 20));
  EXPECT_TRUE(absl::StartsWith(after, before));
  EXPECT_EQ(std::ranges::count(after, '\n'), 5);
}

TEST(Stored, ABookAndAnAncestryOpen) {
  const RunFolder folder = {Unpack() / "book"};
  const proto::Origin origin = Must(ReadOrigin(folder));
  EXPECT_EQ(Must(ReadRunBook(folder, origin, {kChess, {}}))->size(), 2);
  EXPECT_EQ(origin.ancestors(0).generation(), 8);
  const proto::Ancestry ancestry =
      AncestryOf(*Must(Network::Load("tests/data/stored/v1/book/network.safetensors")));
  EXPECT_EQ(ancestry.stages(1).book().name(), "starts.epd");
  EXPECT_EQ(TotalCoreSeconds(ancestry), 5);
  EXPECT_FALSE(IsFromRulesAlone(ancestry));
}

}  // namespace
}  // namespace twinzero
