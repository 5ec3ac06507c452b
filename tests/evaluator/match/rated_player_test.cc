#include "evaluator/players/rated_player.h"

#include <gtest/gtest.h>

#include "absl/strings/str_cat.h"
#include "base/random.h"
#include "hwy/targets.h"
#include "networks/ladder/ladder_networks.h"
#include "tests/support/support.h"

namespace twinzero {
namespace {

// Lets the player finish the game against itself, and hashes all that it reports of each move.
std::string HashOfSelfPlay(Player& player, GameState& state) {
  player.NewGame({});
  uint64_t hash = 0;
  while (!state.Judge().over()) {
    const Reply reply = player.Think(state, {});
    const int mate = reply.score->mate ? reply.score->value : 0;
    for (const int64_t value :
         {int64_t{reply.move.code()}, int64_t{mate}, int64_t{reply.depth}, reply.nodes}) {
      hash = Random(hash ^ value).Next();
    }
    state.Play(reply.move);
  }
  return absl::StrCat(hash);
}

// The table is part of the rating's definition. Rows may be added to it, and never changed. The
// second game of each row shows that a new game forgets the one before.
TEST(RatedPlayer, KeepsItsMovesOnAnyProcessor) {
  const std::vector<Row> rows = ReadTable("tests/data/stored/rated.tsv");
  ASSERT_FALSE(rows.empty());
  for (const Row& row : rows) {
    const GameId game = Must(MakeRules(row.at("game"))).game;
    const auto player = MakeRatedPlayer(LadderNetwork(game), {});
    for (const int64_t instruction_sets : {int64_t{HWY_STATIC_TARGET}, int64_t{0}}) {
      hwy::SetSupportedTargetsForTest(instruction_sets);
      EXPECT_EQ(HashOfSelfPlay(*player, *StateAfter(game, row.at("fen"))), row.at("fingerprint"))
          << row.at("fen");
    }
  }
}

}  // namespace
}  // namespace twinzero
