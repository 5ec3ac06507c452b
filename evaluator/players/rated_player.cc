#include "evaluator/players/rated_player.h"

#include <algorithm>
#include <cmath>
#include <optional>

#include "absl/log/check.h"
#include "engine/play/score.h"
#include "engine/rules/games.h"
#include "engine/rules/typed_game_state.h"
#include "evaluator/players/rated_search.h"

namespace twinzero {
namespace {

Score ScoreOfRatedSearch(int score) {
  if (!rated::IsDecisive(score)) {
    return {.value = Centipawns(std::tanh(static_cast<float>(score) / (2 * rated::kScoreUnit)))};
  }
  return {.value = MateMoves((score > 0 ? rated::kMate : -rated::kMate) - score), .mate = true};
}

template <Game Position>
class FrozenPlayer final : public Player {
 public:
  FrozenPlayer(std::shared_ptr<const Network> network, PlayerSettings settings)
      : Player(std::move(settings)), network_(std::move(network)) {}

  Reply NewGame(const GameStart&) override {
    search_.reset();
    return {};
  }

  Reply Think(const GameState& state, const Turn&) override {
    if (!search_) search_.emplace(network_->weights());
    const rated::Choice choice = search_->Choose(RefereeOf<Position>(state));
    return {.move = choice.move,
            .score = ScoreOfRatedSearch(choice.score),
            .depth = std::max(choice.depth, 1),
            .nodes = choice.nodes};
  }

 private:
  const std::shared_ptr<const Network> network_;
  std::optional<rated::Search<Position>> search_;
};

}  // namespace

std::unique_ptr<Player> MakeRatedPlayer(std::shared_ptr<const Network> network,
                                        PlayerSettings settings) {
  CHECK(network->tower() == nullptr);
  return VisitGame(network->rules().game, [&]<Game Position>() -> std::unique_ptr<Player> {
    return std::make_unique<FrozenPlayer<Position>>(std::move(network), std::move(settings));
  });
}

}  // namespace twinzero
