#include "common/run/games/game_checker.h"

#include <algorithm>
#include <bitset>
#include <cmath>
#include <span>

#include "base/status_macros.h"
#include "common/run/games/value_targets.h"
#include "engine/rules/games.h"
#include "engine/rules/referee.h"

namespace twinzero {
namespace {

absl::Status ReadSample(std::string_view& targets, const MoveList& legal, Sample& sample) {
  Target target;
  if (!target.Read(targets)) return Invalid("its target is missing, malformed or not finite");
  sample.set_wdl(target.wdl);
  std::bitset<kMaxMoves> seen;
  for (int entry = 0; entry < target.count; ++entry) {
    const int index = legal.IndexOf(target.moves[entry]);
    if (index < 0 || seen[index]) return Invalid("its target lists an illegal or repeated move");
    seen[index] = true;
    // A sample stores a move's index in one byte. Only composed positions have more legal moves
    // than that allows, and the extra moves are treated as unlisted.
    if (index > UINT8_MAX) continue;
    sample.moves[sample.listed] = index;
    sample.weights[sample.listed++] = target.weights[entry];
  }
  return absl::OkStatus();
}

// Returns the weight of the policy target, out of Target::kFullWeight, that is on captures. In
// check, it returns the full weight.
template <Game Position>
int TacticalShare(const Position& position, const MoveList& legal, const Sample& sample) {
  if (position.InCheck()) return Target::kFullWeight;
  int share = 0;
  for (int entry = 0; entry < sample.listed; ++entry) {
    const Piece victim = position.At(legal[sample.moves[entry]].to());
    if (!victim.empty() && victim.colour() != position.side()) share += sample.weights[entry];
  }
  return share;
}

absl::Status CheckEnding(const proto::GameRecord& game, Outcome judged, int plies) {
  const auto is = [](uint32_t stored, auto known) {
    return stored == static_cast<uint32_t>(known);
  };
  const auto is_win = [&](uint32_t result) {
    return is(result, Result::kFirstWins) || is(result, Result::kSecondWins);
  };
  const bool result_holds =
      judged.over()
          ? is(game.result(), judged.result)
          : is_win(game.result()) || (is(game.result(), Result::kDraw) && plies == kMaxGamePlies);
  if (result_holds && is(game.reason(), judged.reason) &&
      (game.declined_result() == 0 || is_win(game.declined_result()))) {
    return absl::OkStatus();
  }
  return Invalid("its ending is not the referee's, which is ", ResultText(judged.result), " (",
                 ReasonText(judged.reason), ")");
}

template <Game Position>
absl::Status Replay(RuleSettings settings, const proto::ReplayConfig& config,
                    const proto::GameRecord& game, std::vector<Sample>& samples) {
  const size_t plies = game.moves().size() / 2;
  if (game.moves().size() % 2 != 0 || plies > kMaxGamePlies || game.random_plies() >= plies) {
    return Invalid("it needs from 1 to ", kMaxGamePlies, " plies, of which the last is searched");
  }
  ASSIGN_OR_RETURN(
      const Position start,
      Position::FromFen(game.start_fen().empty() ? Position::kStartFen : game.start_fen()));
  Referee<Position> referee(start, settings);
  referee.Reserve(plies);
  std::string_view targets = game.targets();
  std::vector<PlyFacts> facts;
  for (const Move move : ReadMoves(game.moves())) {
    const int ply = referee.plies() + 1;
    if (referee.Judge().over()) return Invalid("ply ", ply, " follows the end of the game");
    const MoveList legal = referee.position().LegalMoves();
    const int index = legal.IndexOf(move);
    if (index < 0) return Invalid("ply ", ply, " is illegal");
    if (ply > static_cast<int>(game.random_plies())) {
      Sample& sample = samples.emplace_back();
      sample.position = referee.position().Pack();
      if (const absl::Status status = ReadSample(targets, legal, sample); !status.ok()) {
        return WithContext(status, absl::StrCat("ply ", ply));
      }
      sample.value_weight -= static_cast<int>((1 - config.capture_weight()) *
                                              TacticalShare(referee.position(), legal, sample));
      facts.push_back({IsOnPolicy(sample, index), Count(referee.position().Occupied())});
    }
    referee.Play(move);
  }
  if (!targets.empty()) return Invalid("it has more targets than searched moves");
  const Outcome judged = referee.Judge();
  RETURN_IF_ERROR(CheckEnding(game, judged, plies));

  const auto result = static_cast<Result>(game.result());
  // `ending` is for the side that made the last move. A game that was cut off at the maximum length
  // is not a real draw, so it ends in the last search's value.
  Wdl ending = {result == WinFor(referee.position().side()) ? -1.0F : 1.0F, 0};
  if (result == Result::kDraw) ending = judged.over() ? Wdl{0, 1} : samples.back().wdl();
  SetValueTargets(config, game.generation(), ending, facts, std::span(samples).last(facts.size()));
  for (size_t left = 1; judged.over() && left <= facts.size(); ++left) {
    samples[samples.size() - left].plies_left = std::min<size_t>(left, UINT8_MAX);
  }
  return absl::OkStatus();
}

}  // namespace

absl::Status CheckGame(const Rules& rules, const proto::ReplayConfig& config,
                       const proto::GameRecord& game, std::vector<Sample>& samples) {
  const size_t before = samples.size();
  absl::Status status = VisitGame(rules.game, [&]<Game Position>() {
    return Replay<Position>(rules.settings, config, game, samples);
  });
  if (!status.ok()) samples.resize(before);
  return status;
}

}  // namespace twinzero
