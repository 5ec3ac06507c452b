#include "evaluator/analysis/analysis.h"

#include <gtest/gtest.h>

#include <nlohmann/json.hpp>
#include <sstream>

#include "absl/strings/match.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "tests/support/support.h"

namespace twinzero {
namespace {

using absl::StrContains;

constexpr char kScholar[] =
    "[Event \"Club\"]\n[Annotator \"Me\"]\n\n{Start} 1. e4 e5 2. Bc4 $1 {Mine} (2. Nf3 {Usual} Nc6 "
    "(2... d6!?)) 2... Nc6 3. Qh5 Nf6 4. Qxf7# 1-0\n";

class Analysis : public testing::Test {
 protected:
  std::string Analyse(std::string_view input) {
    options_.file = FreshFolder() / "input";
    CHECK_OK(WriteFileAtomically(options_.file, input));
    std::ostringstream output, diagnostics;
    status_ = AnalyseGames(options_, output, diagnostics);
    diagnostics_ = diagnostics.str();
    return output.str();
  }

  std::vector<nlohmann::json> Lines(std::string_view input) {
    options_.format = "jsonl";
    std::vector<nlohmann::json> lines;
    const std::string output = Analyse(input);
    for (const std::string_view line : absl::StrSplit(output, '\n', absl::SkipEmpty()))
      lines.push_back(nlohmann::json::parse(line));
    return lines;
  }

  static std::string OneLine(std::string_view pgn) {
    return absl::StrReplaceAll(pgn, {{"\n", " "}});
  }

  AnalysisOptions options_ = {.nodes = 4000, .threads = 2, .shipped_networks = "networks"};
  absl::Status status_;
  std::string diagnostics_;
};

TEST_F(Analysis, KeepsWhatTheGameHadAndMarksTheBlunder) {
  const std::string pgn = Analyse(kScholar);
  ASSERT_OK(status_);
  const std::string text = OneLine(pgn);
  for (const char* part :
       {"[Annotator \"Me\"]", "{Start} 1. e4 {[%eval ", "2. Bc4 $1 ", "] Mine",
        "(2. Nf3 {Usual} 2... Nc6 (2... d6 $5))", "3... Nf6 $4 {[%eval #1] Blunder. ",
        " was best.} (3... ", "4. Qxf7# 1-0"}) {
    EXPECT_TRUE(StrContains(text, part)) << part << " in " << text;
  }
  EXPECT_EQ(Analyse(pgn), pgn);
}

TEST_F(Analysis, ScoresAreWhitesInPgnAndTheMoversInJson) {
  const std::string input = "3qk3/8/8/8/8/8/8/4K3 w - - 0 1 moves e1e2\n";
  EXPECT_TRUE(StrContains(Analyse(input), "Ke2 {[%eval -"));
  const std::vector<nlohmann::json> lines = Lines(input);
  ASSERT_EQ(lines.size(), 2U);
  EXPECT_GT(lines[0].at("wdl")[2], 0.6);
  EXPECT_GT(lines[1].at("wdl")[0], 0.6);
  EXPECT_EQ(lines[0].at("played"), "e1e2");
  EXPECT_EQ(lines[1].at("fen"), "3qk3/8/8/8/8/8/4K3/8 b - - 1 1");
  EXPECT_EQ(lines[1].at("pv")[0], lines[1].at("best_move"));
}

TEST_F(Analysis, AFinishedGameEndsWithItsResult) {
  const nlohmann::json mated = Lines(kScholar).back();
  EXPECT_TRUE(mated.at("best_move").is_null());
  EXPECT_EQ(mated.at("wdl"), nlohmann::json({0.0, 0.0, 1.0}));
  EXPECT_EQ(Lines("1. Nf3 Nf6 2. Ng1 Ng8 3. Nf3 Nf6 4. Ng1 Ng8 *").back().at("wdl")[1], 1);
}

TEST_F(Analysis, XiangqiIsNoticedAndStaysInItsNotation) {
  const std::string game = "1. 炮二平五 (1. 相三进五 炮８平５) 马８进７ *\n";
  EXPECT_TRUE(StrContains(OneLine(Analyse(game)), "(1. 相三进五 炮８平５)"));
  options_.notation = "wxf";
  EXPECT_TRUE(StrContains(OneLine(Analyse(game)), "(1. E3+5 C8=5)"));
  options_.game = "chess";
  Analyse(game);
  EXPECT_FALSE(status_.ok());
}

TEST_F(Analysis, CountsTheSolvedPositionsOfASuite) {
  const std::string mate = "6k1/5ppp/8/8/8/8/8/R3K3 w - - ";
  const std::vector<nlohmann::json> lines =
      Lines(mate + "bm Ra8# Kd1; id \"one\";\n" + mate + "am Ra8;\n" + mate + "bm Ra9;\n" + mate +
            "am Kd1;\n" + mate + "\n");
  ASSERT_EQ(lines.size(), 4U);
  EXPECT_EQ(lines[0].at("id"), "one");
  EXPECT_EQ(lines[1].at("solved"), false);
  EXPECT_FALSE(lines[3].contains("solved"));
  EXPECT_TRUE(StrContains(diagnostics_, "Solved 2 of 3\n"));
  EXPECT_TRUE(StrContains(diagnostics_, "game 3, bm 'Ra9'"));
  EXPECT_FALSE(status_.ok());
}

TEST_F(Analysis, AMateIsSolvedIfItIsFoundInTime) {
  const std::string in_one = "7k/8/6K1/8/8/8/Q7/8 ", in_two = "7k/8/5K2/8/8/8/Q7/8 w - - ";
  const std::pair<std::string, bool> tests[] = {{in_one + "w - - bm #1;", true},
                                                {in_two + "dm 2;", true},
                                                {in_two + "dm 3;", true},
                                                {in_two + "dm 1;", false},
                                                {in_two + "bm #-2;", false},
                                                {"7k/8/6K1/8/8/8/8/R7 b - - bm #-1;", true},
                                                {"R6k/8/6K1/8/8/8/8/8 b - - dm 1;", false}};
  for (const auto& [line, solved] : tests)
    EXPECT_EQ(Lines(line).at(0).at("solved"), solved) << line;
  Analyse(in_two + "dm two;");
  EXPECT_TRUE(StrContains(diagnostics_, "dm 'two': it is not a number"));
}

TEST_F(Analysis, AnEndingThatThePlayersIgnoredIsNamedAndBlamesNobody) {
  const std::string checks =
      "[FEN \"4k4/1R7/4b4/p7p/9/9/P7P/4B4/4A4/2B1KA3 w - - 0 40\"]\n[Format \"ICCS\"]\n"
      "40. b8b9 e9e8 41. b9b8 e8e9 42. b8b9 e9e8 43. b9b8 e8e9 ";
  const std::pair<std::string, std::string> games[] = {
      {checks + "44. b8b6 a6a5 45. b6i6 1-0", "Red loses by perpetual check"},
      {checks + "1-0", "Red loses by perpetual check"},
      {"[FEN \"4k3/7p/8/8/8/8/8/QR2K3 w - - 98 80\"]\n80. Kd1 Kf8 81. Ke1 Ke8 1-0", "fifty-move"}};
  for (const auto& [game, rule] : games) {
    int named = 0;
    for (const nlohmann::json& line : Lines(game)) {
      const bool first_side = line.at("ply").get<int>() % 2 == 0;
      EXPECT_GT(line.at("wdl")[first_side ? 0 : 2], 0.5) << line;
      EXPECT_FALSE(line.contains("mark")) << line;
      named += line.contains("ignored_ending");
    }
    EXPECT_EQ(named, 1);
    options_.format = "pgn";
    const std::string pgn = Analyse(game);
    EXPECT_TRUE(StrContains(OneLine(pgn), rule)) << pgn;
    EXPECT_EQ(Analyse(pgn), pgn);
  }
  // If the game did end so, the last check lost it.
  EXPECT_EQ(Lines(checks + "0-1").at(6).at("mark"), "blunder");
}

TEST_F(Analysis, HangingTheQueenWhenAKnightDownIsABlunder) {
  options_.nodes = 100'000;  // A deeper search leaves the mover less to lose.
  const std::vector<nlohmann::json> lines =
      Lines("rnbqkbnr/ppp2ppp/8/3pp3/4P3/8/PPPP1PPP/R1BQKBNR w KQkq - 0 3 moves d1g4 c8g4");
  EXPECT_LT(lines.at(0).at("centipawns"), -100);
  EXPECT_EQ(lines.at(0).at("mark"), "blunder");
  EXPECT_FALSE(lines.at(1).contains("mark"));
}

TEST_F(Analysis, ABadGameIsSkippedAndTheRestKeepTheirOrderOnAnyThreads) {
  std::string input;
  for (int game = 0; game < 40; ++game)
    input += game == 7 ? "1. e5 *\n" : game % 2 == 0 ? "1. e4 e5 2. Nf3 *\n" : "1. d4 *\n";
  options_.nodes = 50;
  options_.threads = 1;
  const std::vector<nlohmann::json> alone = Lines(input);
  EXPECT_TRUE(StrContains(diagnostics_, "game 8, move 1. 'e5'"));
  EXPECT_EQ(ErrorOf(status_), "errors: 1, listed above; games analysed: 39");
  EXPECT_EQ(alone.back().at("record"), 40);
  options_.threads = 3;
  EXPECT_EQ(Lines(input), alone);
}

TEST_F(Analysis, RefusesANetworkOfTheOtherGame) {
  options_.game = "chess";
  options_.network = "networks/xiangqi.safetensors";
  EXPECT_EQ(Analyse(kScholar), "");
  EXPECT_TRUE(StrContains(ErrorOf(status_), "plays xiangqi, not chess"));
}

}  // namespace
}  // namespace twinzero
