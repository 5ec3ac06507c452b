#include "dashboard/opponent.h"

#include "absl/time/clock.h"
#include "base/status_macros.h"
#include "dashboard/game_view.h"
#include "engine/play/search_choice.h"
#include "engine/play/skill.h"
#include "evaluator/players/network_player.h"
#include "evaluator/players/player_spec.h"

namespace twinzero {
namespace {

constexpr absl::Duration kMaxThinkingTime = absl::Seconds(1);
constexpr size_t kArenaBytes = 64 << 20;
// The opponent accepts a draw if its value is below kWorse, or the chance of a draw is above
// kDrawn.
constexpr float kWorse = -0.1F;
constexpr float kDrawn = 0.8F;

static_assert(BoardRequest::kMaxStrength == kFullSkill);

bool PlaysAsRated(const BoardRequest& request) { return request.as_rated && !request.rating; }

double SkillOf(const BoardRequest& request) {
  if (request.rating)
    return SkillForElo(request.state->rules().game, static_cast<int>(*request.rating));
  return request.as_rated ? kFullSkill : request.strength;
}

}  // namespace

absl::StatusOr<std::shared_ptr<const Network>> BoardOpponent::NetworkFor(
    const RunSnapshot& run, const BoardRequest& request) {
  if (request.rating) return shipped_.For(run.rules.game);
  if (const int64_t wanted = request.generation.value_or(run.standings.best);
      wanted != generation_ || run.id() != run_id_) {
    ASSIGN_OR_RETURN(network_, run.LoadNetwork(wanted));
    run_id_ = run.id();
    generation_ = wanted;
  }
  return network_;
}

absl::StatusOr<SearchReport> BoardOpponent::Think(const RunSnapshot& run,
                                                  const BoardRequest& request) {
  if (request.state->Judge().over()) return Invalid("the game is over");
  ASSIGN_OR_RETURN(const auto network, NetworkFor(run, request));
  const double skill = SkillOf(request);
  int64_t nodes = skill < kFullSkill ? SimulationsForSkill(skill) : Searcher::kUnlimited;
  if (PlaysAsRated(request)) nodes = RatedSpec(network).settings.limits.nodes;
  const SearchKind kind = skill < kFullSkill ? SearchKind::kMcts : PlayingSearch({}, *network);
  // Use a new searcher for each move: a kept tree would give a weak level the strength of an
  // earlier search.
  ASSIGN_OR_RETURN(const auto searcher,
                   CreateSearcher(network, kind, {}, kArenaBytes, 1, backend_));
  searcher->SetRoot(*request.state);
  const absl::Time end = absl::Now() + kMaxThinkingTime;
  searcher->Run(nodes, [&] { return absl::Now() < end; });
  RETURN_IF_ERROR(searcher->status());
  return searcher->Report(skill < kFullSkill ? kMaxMoves : 1);
}

absl::StatusOr<web::Move> BoardOpponent::Reply(const RunSnapshot& run, std::string_view body) {
  ASSIGN_OR_RETURN(const BoardRequest request, BoardRequest::Parse(run.rules, body));
  if (PlaysAsRated(request) && !request.state->Judge().over()) {
    ASSIGN_OR_RETURN(const auto network, NetworkFor(run, request));
    PlayerSpec spec = RatedSpec(network, backend_);
    spec.settings.limits.move_time = kMaxThinkingTime;
    ASSIGN_OR_RETURN(const auto player, MakePlayer(spec, run.rules));
    const auto reply = player->Think(*request.state, {});
    if (reply.fault != Fault::kNone) return absl::InternalError("the network " + reply.detail);
    return DescribeStep(*request.state, reply.move, {request.western});
  }
  ASSIGN_OR_RETURN(const SearchReport report, Think(run, request));
  const double skill = SkillOf(request);
  Move move = report.lines[ChooseLine(report.lines, skill, random_)].moves[0];
  if (const MoveList legal = request.state->LegalMoves();
      random_.Uniform() < RandomMoveShare(skill))
    move = legal[random_.Below(legal.size())];
  return DescribeStep(*request.state, move, {request.western});
}

absl::StatusOr<web::DrawAnswer> BoardOpponent::ConsiderDraw(const RunSnapshot& run,
                                                            std::string_view body) {
  ASSIGN_OR_RETURN(const BoardRequest request, BoardRequest::Parse(run.rules, body));
  ASSIGN_OR_RETURN(const SearchReport report, Think(run, request));
  const Wdl movers = report.lines[0].wdl;
  const Wdl own = request.state->side() == request.human ? movers.Flipped() : movers;
  web::DrawAnswer answer;
  answer.set_accepted(own.value < kWorse || own.draw > kDrawn);
  return answer;
}

}  // namespace twinzero
