#include <gtest/gtest.h>

#include <cmath>
#include <vector>

#include "engine/network/evaluate.h"
#include "engine/rules/typed_game_state.h"
#include "engine/search/alphabeta/root_search.h"
#include "networks/ladder/ladder_networks.h"
#include "tests/support/random_games.h"
#include "tests/support/support.h"

namespace twinzero::alphabeta {
namespace {

struct Tables {
  std::vector<TranspositionTable::Bucket> buckets{4096};
  std::vector<PolicyCache::Entry> entries{1024};
  TranspositionTable table{buckets};
  PolicyCache policies{entries};
};

TableEntry EntryOf(int depth, int score) {
  return {Move(1, 2), static_cast<int16_t>(score), 7, static_cast<uint8_t>(depth), kExact, false,
          0};
}

TEST(TranspositionTable, KnowsEarlierSearchesEntriesAndForgetsThemWhenCleared) {
  Tables tables;
  tables.table.Store(99, EntryOf(5, -300));
  EXPECT_EQ(tables.table.Find(99).value().score, -300);
  EXPECT_FALSE(tables.table.Find(99).value().from_earlier_search);
  EXPECT_FALSE(tables.table.Find(98).has_value());
  tables.table.NewSearch();
  EXPECT_TRUE(tables.table.Find(99).value().from_earlier_search);
  tables.table.Clear();
  EXPECT_FALSE(tables.table.Find(99).has_value());
}

// Small keys all fall in the first bucket.
TEST(TranspositionTable, KeepsTheDeepestAndRefusesATornEntry) {
  Tables tables;
  tables.table.Store(1, EntryOf(20, 1));
  for (int key = 2; key < 20; ++key) tables.table.Store(key, EntryOf(3, key));
  EXPECT_EQ(tables.table.Find(19).value().score, 19);
  EXPECT_EQ(tables.table.Find(1).value().depth, 20);
  tables.buckets[0].slots[0].data = tables.buckets[0].slots[1].data;
  EXPECT_FALSE(tables.table.Find(1).has_value());
}

// After Red's check, Black's only move wins by the rules, but only because of the earlier checks.
TEST(TreeSearch, StoresNoScoreThatRestsOnThePath) {
  using xiangqi::Position;
  constexpr std::string_view kStart = "r7R/4k4/9/9/9/9/9/9/9/3K5 w";
  const auto bound_after_check = [&](std::string_view moves) {
    const auto state = StateAfter(kXiangqi, kStart, moves);
    const Move check = Must(state->ParseMove("i8i9"));
    Tables tables;
    const auto search = std::make_unique<RootSearch<Position>>(
        LadderNetwork(kXiangqi)->weights(), Settings(), tables.table, tables.policies);
    NodeBudget budget;
    budget.Allow(100'000);
    search->tree().nodes() = {budget, {}};
    search->SetRoot(RefereeOf<Position>(*state), {check});
    search->Run(2, 1);
    state->Play(check);
    return tables.table.Find(TableKey(RefereeOf<Position>(*state).position())).value().bound;
  };
  EXPECT_EQ(bound_after_check("i9i8 e8e9"), kExact);
  EXPECT_EQ(bound_after_check("i9i8 e8e9 i8i9 e9e8 i9i8 e8e9"), kNoBound);
}

TEST(Path, DistrustsOldScoresOnceTheGameRepeatsAndAnyThatReachTheMoveLimit) {
  const auto trusts = [](std::string_view fen, std::string_view moves, const TableEntry& entry) {
    return Path(RefereeOf<chess::Position>(*StateAfter(kChess, fen, moves))).ScoreHolds(entry);
  };
  TableEntry old = EntryOf(5, 0);
  old.from_earlier_search = 1;
  EXPECT_TRUE(trusts("", "g1f3 g8f6 f3g1", old));
  EXPECT_FALSE(trusts("", "g1f3 g8f6 f3g1 f6g8 b1c3", old));
  EXPECT_TRUE(trusts("", "g1f3 g8f6 f3g1 f6g8 b1c3", EntryOf(5, 0)));
  EXPECT_TRUE(trusts("", "g1f3 g8f6 f3g1 f6g8 e2e4", old));

  constexpr std::string_view kLate = "7k/8/8/8/8/8/R7/4K3 w - - 90 90";
  EXPECT_TRUE(trusts(kLate, "", EntryOf(5, 0)));
  EXPECT_FALSE(trusts(kLate, "", EntryOf(12, 0)));
  EXPECT_FALSE(trusts(kLate, "", EntryOf(5, kMate - 15)));
}

template <typename Position>
class Evaluating : public testing::Test {};
TYPED_TEST_SUITE(Evaluating, GameTypes);

TYPED_TEST(Evaluating, ScoresAndSurprisesAreTheNetworksOutputsInOtherUnits) {
  const auto network = LadderNetwork(RulesOf<TypeParam>().game);
  Tables tables;
  const auto evaluator =
      std::make_unique<Evaluator<TypeParam>>(network->weights(), tables.policies);
  for (const TypeParam& position : RandomPositions<TypeParam>(1, 1)) {
    ASSERT_NEAR(std::tanh(evaluator->Evaluate(position) / (2.0 * kScoreUnit)),
                EvaluateValue(*network, position).value, 0.01);
    const MoveList moves = position.LegalMoves();
    MoveScores priors;
    EvaluatePolicy(*network, position, moves, priors);
    Softmax(priors, moves.size());
    // The second answer is the cache's.
    for (int ask = 0; ask < 2; ++ask) {
      Surprises surprises = {};
      evaluator->ComputePolicy(position, moves, surprises);
      for (int move = 0; move < moves.size(); ++move) {
        ASSERT_NEAR(surprises[move], std::min(-kSurpriseUnit * std::log(priors[move]), 255.0F), 2);
      }
    }
  }
}

}  // namespace
}  // namespace twinzero::alphabeta
