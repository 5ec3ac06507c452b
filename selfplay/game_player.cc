#include "selfplay/game_player.h"

#include "base/status_macros.h"
#include "engine/rules/games.h"
#include "selfplay/game_in_progress.h"

namespace twinzero {
namespace {

template <Game Position>
class TypedGamePlayer final : public GamePlayer {
 public:
  TypedGamePlayer(RuleSettings settings, std::unique_ptr<Arena> arena, uint64_t seed)
      : settings_(settings), arena_(std::move(arena)), random_(seed) {}

  std::optional<proto::GameRecord> Play(const Network& network, const proto::SelfPlayConfig& config,
                                        absl::FunctionRef<bool()> keep_going) override {
    GameInProgress<Position> game(settings_, config, *arena_, random_);
    do {
      if (!keep_going()) return std::nullopt;
      Serve(network, game.search(), game.StartMove());
    } while (!game.FinishMove());
    return game.TakeRecord();
  }

 private:
  const RuleSettings settings_;
  const std::unique_ptr<Arena> arena_;
  Random random_;
};

}  // namespace

absl::StatusOr<std::unique_ptr<GamePlayer>> GamePlayer::Create(const Rules& rules, uint64_t seed) {
  ASSIGN_OR_RETURN(std::unique_ptr<Arena> arena, Arena::Create(kSelfPlayArenaBytes));
  return VisitGame(rules.game, [&]<Game Position>() -> std::unique_ptr<GamePlayer> {
    return std::make_unique<TypedGamePlayer<Position>>(rules.settings, std::move(arena), seed);
  });
}

}  // namespace twinzero
