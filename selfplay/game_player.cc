#include "selfplay/game_player.h"

#include <cmath>

#include "absl/strings/ascii.h"
#include "base/status_macros.h"
#include "common/game_record.h"
#include "engine/rules/games.h"
#include "engine/search/gumbel_search.h"

namespace twinzero {
namespace {

// Enough for the most simulations that the settings allow. Only the pages in use are touched.
constexpr size_t kArenaBytes = size_t{16} << 20;

// Notices when both sides have agreed for long enough on who is winning.
class ResignationWatch {
 public:
  explicit ResignationWatch(const proto::SelfPlayConfig& config) : config_(config) {}

  // The result that resigning now would give, or kOngoing.
  Result Observe(Colour side, float value) {
    const Result expected = std::abs(value) <= config_.resign_value()
                                ? Result::kOngoing
                                : WinFor(value > 0 ? side : Opponent(side));
    streak_ = expected == expected_ ? streak_ + 1 : 1;
    expected_ = expected;
    return streak_ >= config_.resign_plies() ? expected : Result::kOngoing;
  }

 private:
  const proto::SelfPlayConfig& config_;
  Result expected_ = Result::kOngoing;
  int streak_ = 0;
};

template <Game Position>
class TypedGamePlayer final : public GamePlayer {
 public:
  TypedGamePlayer(RuleSettings settings, std::unique_ptr<Arena> arena, uint64_t seed)
      : settings_(settings),
        start_(*Position::FromFen(Position::kStartFen)),
        arena_(std::move(arena)),
        random_(seed) {}

  std::optional<proto::GameRecord> Play(const Network& network, const proto::SelfPlayConfig& config,
                                        absl::FunctionRef<bool()> keep_going) override {
    proto::GameRecord record;
    const bool thinned = random_.Uniform() < config.thinned_share();
    Referee<Position> referee = RandomOpening(config.max_random_plies());
    if (thinned) {
      referee = Thin(referee.position());
      record.set_start_fen(referee.position().Fen());
    }
    record.set_random_plies(referee.plies());
    // Thinned games are there to teach finishing, so they never resign.
    const bool may_resign = !thinned && random_.Uniform() >= config.played_out_share();

    GumbelSearch<Position> search(referee, *arena_, random_,
                                  {.exploration = config.exploration(),
                                   .exploration_growth = 0,
                                   .first_play_reduction = config.first_play_reduction(),
                                   .policy_temperature = 1});
    const GumbelSettings gumbel = {config.simulations(), config.candidates(), config.value_scale()};
    ResignationWatch watch(config);
    Outcome outcome;
    while (!outcome.over()) {
      if (!keep_going()) return std::nullopt;
      Serve(network, search, search.Start(gumbel));
      MoveScores policy;
      const Wdl wdl = search.root().Improve(policy);
      Target::Quantise(wdl, search.root_moves(), policy).AppendTo(*record.mutable_targets());
      const Result resigned = watch.Observe(referee.position().side(), wdl.value);
      const bool deviates = random_.Uniform() < config.deviation_share();
      referee.Play(deviates ? search.root_moves()[search.root().Deviation(random_)]
                            : search.root().choice());

      outcome = referee.Judge();
      if (outcome.over()) break;
      if (may_resign) {
        outcome.result = resigned;
      } else if (!thinned && record.declined_result() == 0) {
        record.set_declined_result(static_cast<uint32_t>(resigned));
      }
      if (!outcome.over() && referee.plies() == kMaxGamePlies) outcome.result = Result::kDraw;
    }
    for (const Position& position : referee.history().subspan(1)) {
      AppendMove(position.last_move(), *record.mutable_moves());
    }
    record.set_result(static_cast<uint32_t>(outcome.result));
    record.set_reason(static_cast<uint32_t>(outcome.reason));
    return record;
  }

 private:
  // Up to `most` random plies, short of any that would end the game.
  Referee<Position> RandomOpening(int most) {
    Referee<Position> referee(start_, settings_);
    for (uint64_t left = random_.Below(most + 1); left > 0; --left) {
      const MoveList moves = referee.position().LegalMoves();
      referee.Play(moves[random_.Below(moves.size())]);
      if (referee.Judge().over()) referee.Undo();
    }
    return referee;
  }

  // Removes pieces at random, blind to their kinds, so that endings are met from the start.
  Referee<Position> Thin(const Position& position) {
    const std::string fen = position.Fen();
    while (true) {
      std::string board = fen.substr(0, fen.find(' '));
      const float kept = 0.4F * random_.Uniform();
      for (char& letter : board) {
        const bool royal = absl::ascii_toupper(letter) == Position::kLetters[Position::kRoyal];
        if (absl::ascii_isalpha(letter) && !royal && random_.Uniform() > kept) letter = '1';
      }
      const auto thinned = Position::FromFen(board + (random_.Below(2) == 0 ? " w" : " b"));
      if (!thinned.ok()) continue;
      Referee<Position> referee(*thinned, settings_);
      if (!referee.Judge().over()) return referee;
    }
  }

  const RuleSettings settings_;
  const Position start_;
  const std::unique_ptr<Arena> arena_;
  Random random_;
};

}  // namespace

absl::StatusOr<std::unique_ptr<GamePlayer>> GamePlayer::Create(const Rules& rules, uint64_t seed) {
  ASSIGN_OR_RETURN(std::unique_ptr<Arena> arena, Arena::Create(kArenaBytes));
  return VisitGame(rules.game, [&]<Game Position>() -> std::unique_ptr<GamePlayer> {
    return std::make_unique<TypedGamePlayer<Position>>(rules.settings, std::move(arena), seed);
  });
}

}  // namespace twinzero
