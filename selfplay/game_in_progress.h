#ifndef SELFPLAY_GAME_IN_PROGRESS_H_
#define SELFPLAY_GAME_IN_PROGRESS_H_

#include <cmath>

#include "common/openings/opening.h"
#include "common/run/games/game_record.h"
#include "common/run/settings/config.h"
#include "engine/search/mcts/gumbel_search.h"
#include "selfplay/self_player.h"
#include "selfplay/thinned_starts.h"

namespace twinzero {

// The size of one game's search arena. It is enough for the most simulations that the settings
// allow, and only the pages in use take up memory.
inline constexpr size_t kSelfPlayArenaBytes = size_t{16} << 20;

// Self-play's searches flatten the network's priors by this much, so that they try more moves than
// the policy favours.
inline constexpr float kSelfPlayPolicyTemperature = 1.6F;

// Notices when both sides' searches have agreed for long enough on who is winning. `config` must
// outlive the tracker.
class ResignationTracker {
 public:
  explicit ResignationTracker(const proto::SelfPlayConfig& config) : config_(config) {}

  // Takes the value of a search for `side`, which is to move. Returns the result of the game if it
  // is time to resign, and kOngoing otherwise.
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

// One self-play game, from its opening to its record. For each move, call StartMove, give search()
// the evaluations that it asks for, and then call FinishMove. Not thread-safe.
template <Game Position>
class GameInProgress {
 public:
  // Chooses the opening. `arena` and `random` must outlive the game.
  GameInProgress(RuleSettings settings, const SelfPlayJob& job, Arena& arena, Random& random)
      : settings_(settings),
        config_(job.config),
        random_(random),
        start_(ChooseStart(job.book != nullptr)),
        referee_(Opening(job)),
        may_resign_(!teaches_endings() && random.Uniform() >= config_.played_out_share()),
        search_(referee_, arena, random,
                {.exploration = config_.exploration(),
                 .exploration_growth = 0,
                 .first_play_reduction = config_.first_play_reduction(),
                 .policy_temperature = kSelfPlayPolicyTemperature}),
        resignation_(config_) {
    std::string start = referee_.history().front().Fen();
    if (start_ == Start::kBook || start != Position::kStartFen)
      record_.set_start_fen(std::move(start));
    record_.set_random_plies(referee_.plies());
  }
  GameInProgress(const GameInProgress&) = delete;

  GumbelSearch<Position>& search() { return search_; }

  // Starts the search for the next move, and returns the first evaluation that it needs.
  Need StartMove(int simulations) {
    // Scattered games are short and cheap, and their results turn on exact play.
    if (start_ == Start::kScattered) simulations = std::min(2 * simulations, kMaxSimulations);
    return search_.Start({simulations, config_.candidates(), config_.value_scale()});
  }

  // Records the finished search's training target and plays a move. Returns whether the game is
  // over.
  bool FinishMove() {
    MoveScores policy;
    const Wdl wdl = search_.root().Improve(policy);
    Target::Quantise(wdl, search_.root_moves(), policy).AppendTo(*record_.mutable_targets());
    const Result resigned = resignation_.Observe(referee_.position().side(), wdl.value);
    const bool deviates = random_.Uniform() < config_.deviation_share();
    referee_.Play(deviates ? search_.root_moves()[search_.root().Deviation(random_)]
                           : search_.root().choice());

    outcome_ = referee_.Judge();
    if (outcome_.over()) return true;
    if (may_resign_) {
      outcome_.result = resigned;
    } else if (!teaches_endings() && record_.declined_result() == 0) {
      // Record what resigning would have given, to measure how often resignations are wrong.
      record_.set_declined_result(static_cast<uint32_t>(resigned));
    }
    if (!outcome_.over() && referee_.plies() == kMaxGamePlies) outcome_.result = Result::kDraw;
    return outcome_.over();
  }

  // Returns the game's record, which names the network of `job`. Call it once, after the game has
  // ended.
  proto::GameRecord TakeRecord(const SelfPlayJob& job) {
    record_.set_generation(job.generation);
    record_.set_network_hash(job.network_hash);
    for (const Position& position : referee_.history().subspan(1)) {
      AppendMove(position.last_move(), *record_.mutable_moves());
    }
    record_.set_result(static_cast<uint32_t>(outcome_.result));
    record_.set_reason(static_cast<uint32_t>(outcome_.reason));
    return std::move(record_);
  }

 private:
  enum class Start : uint8_t { kUsual, kBook, kThinned, kScattered };

  Start ChooseStart(bool has_book) {
    if (has_book && random_.Uniform() < config_.book_share()) return Start::kBook;
    const float draw = random_.Uniform();
    if (draw < config_.thinned_share()) return Start::kThinned;
    return draw < config_.thinned_share() * (1 + config_.scattered_ratio()) ? Start::kScattered
                                                                            : Start::kUsual;
  }

  // Games that start with few pieces exist to teach endings, so they are never resigned.
  bool teaches_endings() const { return start_ == Start::kThinned || start_ == Start::kScattered; }

  Referee<Position> Opening(const SelfPlayJob& job) {
    if (start_ == Start::kBook)
      return RandomOpening(job.book->Pick(random_), config_.book_random_plies());
    if (start_ == Start::kScattered)
      return ScatterFewPieces<Position>(*job.network, settings_, random_);
    const bool shuffled =
        config_.chess960_share() > 0 && random_.Uniform() < config_.chess960_share();
    const std::string start =
        shuffled ? Chess960Fen(random_.Below(960)) : std::string(Position::kStartFen);
    Referee<Position> referee = RandomOpening(start, config_.max_random_plies());
    return start_ == Start::kThinned ? RemoveRandomPieces(referee.position(), settings_, random_)
                                     : referee;
  }

  // Plays up to `max` random plies from `fen`, and skips any that would end the game.
  Referee<Position> RandomOpening(std::string_view fen, int max) {
    Referee<Position> referee(*Position::FromFen(fen), settings_);
    for (uint64_t left = random_.Below(max + 1); left > 0; --left) {
      const MoveList moves = referee.position().LegalMoves();
      referee.Play(moves[random_.Below(moves.size())]);
      if (referee.Judge().over()) referee.Undo();
    }
    return referee;
  }

  const RuleSettings settings_;
  const proto::SelfPlayConfig config_;
  Random& random_;
  const Start start_;
  Referee<Position> referee_;
  const bool may_resign_;
  GumbelSearch<Position> search_;
  ResignationTracker resignation_;
  Outcome outcome_;
  proto::GameRecord record_;
};

}  // namespace twinzero

#endif  // SELFPLAY_GAME_IN_PROGRESS_H_
