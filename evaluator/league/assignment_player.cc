#include "evaluator/league/assignment_player.h"

#include <utility>

#include "absl/log/log.h"
#include "absl/time/clock.h"
#include "base/random.h"
#include "base/status_macros.h"
#include "common/rating/league/config.h"
#include "engine/notation/writer.h"
#include "evaluator/match/game/play.h"
#include "evaluator/match/tournament/pgn.h"
#include "evaluator/players/network_player.h"
#include "evaluator/players/player_spec.h"

namespace twinzero {
namespace {

absl::StatusOr<MoveLimits> LimitsOf(const proto::LeaguePlayer& player) {
  const int64_t max_nodes = player.anchor().empty() ? kMaxLeagueNodes : kMaxAnchorNodes;
  const int64_t nodes = player.nodes(), milliseconds = player.move_milliseconds();
  if (nodes < 0 || nodes > max_nodes || milliseconds < 0 || milliseconds > kMaxAnchorMilliseconds ||
      nodes + milliseconds == 0) {
    return Invalid("a player's limits, ", nodes, " nodes and ", milliseconds,
                   " ms, are out of range");
  }
  return MoveLimits{.nodes = nodes, .move_time = absl::Milliseconds(milliseconds)};
}

absl::StatusOr<std::vector<Opening>> OpeningsOf(const proto::Assignment& assignment,
                                                const Rules& rules) {
  const int plies = assignment.opening_plies();
  if (assignment.start_fens().empty())
    return DistinctRandomOpenings(rules, plies, assignment.pairs(), assignment.opening_seed());
  std::vector<Opening> openings;
  Random seeds(assignment.opening_seed());
  for (const std::string& fen : assignment.start_fens()) {
    ASSIGN_OR_RETURN(openings.emplace_back(), RandomContinuation(rules, fen, plies, seeds.Next()));
  }
  return openings;
}

}  // namespace

absl::StatusOr<Anchors> ParseAnchors(const std::vector<std::string>& arguments) {
  if (std::ssize(arguments) > kMaxAnchors) {
    return Invalid("give at most ", kMaxAnchors, " engines");
  }
  Anchors anchors;
  for (const std::string& argument : arguments) {
    const size_t equals = argument.find('=');
    if (equals == std::string::npos) {
      return Invalid("\"", argument, "\" has no name; write NAME=PLAYER, such as sf=stockfish");
    }
    const std::string name = argument.substr(0, equals);
    RETURN_IF_ERROR(ValidateAnchorName(name));
    absl::StatusOr<PlayerSpec> spec = ParsePlayerSpec(argument.substr(equals + 1));
    RETURN_IF_ERROR(WithContext(spec.status(), name));
    if (spec->kind == PlayerSpec::Kind::kRun) {
      return Invalid(name, ": a run's generations come and go; export one and name the file");
    }
    if (spec->settings.limits.any()) {
      return Invalid(name, ": an anchor's limit must be the same for every evaluator; remove it ",
                     "here and set the anchor's nodes or move_milliseconds in the configuration");
    }
    spec->settings.name = name;
    // Load the network here, once for all the threads. The file may be a pipe, which can be read
    // only once.
    if (spec->kind == PlayerSpec::Kind::kNetwork) {
      ASSIGN_OR_RETURN(spec->network, Network::Load(spec->path));
    }
    if (!anchors.emplace(name, *std::move(spec)).second) {
      return Invalid("two engines are named ", name, "; rename one");
    }
  }
  return anchors;
}

AssignmentPlayer::AssignmentPlayer(const Rules& rules, Anchors anchors,
                                   std::shared_ptr<TowerBackend> backend, NetworkSource networks)
    : rules_(rules),
      anchors_(std::move(anchors)),
      backend_(std::move(backend)),
      networks_(std::move(networks)) {}

absl::Status AssignmentPlayer::Prepare(const proto::Assignment& assignment) {
  openings_.clear();
  if (assignment.pairs() < 1 || assignment.pairs() > kMaxPairsPerAssignment ||
      assignment.opening_plies() < 0 || assignment.opening_plies() > kMaxLeagueOpeningPlies) {
    return Invalid("an assignment of ", assignment.pairs(), " pairs after ",
                   assignment.opening_plies(), " random plies is out of range");
  }
  if (assignment.move_limit() != rules_.settings.move_limit) {
    return Invalid("the run's move limit is now ", assignment.move_limit());
  }
  RETURN_IF_ERROR(SeatPlayers(assignment));
  seed_ = assignment.opening_seed();
  ASSIGN_OR_RETURN(std::vector<Opening> openings, OpeningsOf(assignment, rules_));
  if (std::ssize(openings) < assignment.pairs()) {
    return Invalid(assignment.opening_plies(), " plies cannot make ", assignment.pairs(),
                   " different openings");
  }
  openings_ = std::move(openings);
  return absl::OkStatus();
}

absl::Status AssignmentPlayer::SeatPlayers(const proto::Assignment& assignment) {
  against_rung_ = assignment.second().has_rung();
  has_anchor_ = !assignment.first().anchor().empty() || !assignment.second().anchor().empty();
  if (against_rung_) {
    ASSIGN_OR_RETURN(std::shared_ptr<const Network> network, networks_(assignment.first()));
    ASSIGN_OR_RETURN(first_, MakePlayer(RatedSpec(std::move(network), backend_), rules_));
    ASSIGN_OR_RETURN(second_, MakePlayer(RungSpec(assignment.second().rung()), rules_));
    return absl::OkStatus();
  }
  if (has_anchor_ && assignment.first().anchor() == assignment.second().anchor()) {
    return Invalid("an anchor is assigned to play itself");
  }
  ASSIGN_OR_RETURN(first_, PlayerFor(assignment.first()));
  ASSIGN_OR_RETURN(second_, PlayerFor(assignment.second()));
  return absl::OkStatus();
}

absl::StatusOr<PlayedPair> AssignmentPlayer::Play(int pair, const StopCheck& stop,
                                                  std::function<void()> before_move) {
  // The fixed scale is defined under the default rules, whatever the run's are.
  const Rules rules = against_rung_ ? Rules{rules_.game, {}} : rules_;
  ASSIGN_OR_RETURN(PlayedPair played, PlayPair(*first_, *second_, openings_[pair],
                                               {.rules = rules,
                                                .seed = seed_ + 2 * static_cast<uint64_t>(pair),
                                                .stop = stop,
                                                .before_move = std::move(before_move)}));
  for (const PlayedGame& game : played.games) {
    if (!game.culprit) continue;
    // A generation forfeits only if its device fails, which says nothing of its strength.
    if (!has_anchor_) return absl::AbortedError(game.explanation);
    LOG_EVERY_N_SEC(WARNING, 60) << "A league game was forfeited: " << game.explanation;
  }
  return played;
}

absl::StatusOr<std::string> AssignmentPlayer::Pgn(const PlayedPair& pair, int game) const {
  GameHeading heading = {"TwinZero league",
                         "-",
                         absl::ToCivilDay(absl::Now(), absl::UTCTimeZone()),
                         {&first_->settings(), &second_->settings()}};
  if (game == 1) std::swap(heading.players[kFirst], heading.players[kSecond]);
  return WritePgn(RecordOf(pair.games[game], rules_, heading), DefaultNotation(rules_.game));
}

absl::StatusOr<std::shared_ptr<Player>> AssignmentPlayer::PlayerFor(
    const proto::LeaguePlayer& described) {
  ASSIGN_OR_RETURN(const MoveLimits limits, LimitsOf(described));
  ASSIGN_OR_RETURN(const SearchKind search, ParseSearchKind(described.search()));
  if (described.anchor().empty()) {
    ASSIGN_OR_RETURN(std::shared_ptr<const Network> network, networks_(described));
    return MakeNetworkPlayer(
        std::move(network),
        {.name = absl::StrCat("generation ", described.generation()), .limits = limits},
        {.kind = search}, backend_);
  }
  RETURN_IF_ERROR(ValidateAnchorName(described.anchor()));
  const auto anchor = anchors_.find(described.anchor());
  if (anchor == anchors_.end()) return Invalid("no --engine is named ", described.anchor());
  std::shared_ptr<Player>& player = running_[anchor->first];
  // Reuse the player if its limits are the same, since an outside engine is costly to start. A
  // network's player is cheap, so it is made afresh.
  if (player == nullptr || player->settings().limits != limits ||
      anchor->second.network != nullptr) {
    PlayerSpec spec = anchor->second;
    spec.settings.limits = limits;
    spec.backend = backend_;
    if (spec.search.kind == SearchKind::kAuto && search == SearchKind::kMcts)
      spec.search.kind = search;
    ASSIGN_OR_RETURN(player, MakePlayer(spec, rules_));
  }
  return player;
}

}  // namespace twinzero
