#!/usr/bin/env bash
# Measures what the match runner adds to a move, and fails if that reaches 1 ms.
# The engine searches one node, and the whole command's wall time is divided by the engine's moves,
# so the figure is an upper bound: it includes the engine's own time, its start and the PGN.
# The opponent is the random mover because that makes long games, whose commands are the longest.
#   tools/bench/match_overhead.sh [FOLDER WITH twinzero AND twinzero-engine]
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
bin=${1:-$root/out/bin}
(($# > 0)) || "$root/tools/build"
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT
# Away from its default networks, the engine does not win quickly.
cp "$bin/twinzero-engine" "$scratch"

games=400
status=0
for game in chess xiangqi; do
  start=$(date +%s%N)
  result=$("$bin/twinzero" match --game "$game" "$scratch/twinzero-engine,nodes=1,hash=1" random \
    --games "$games" --pgn "$scratch/$game.pgn" --quiet --json)
  end=$(date +%s%N)
  [[ $result =~ \"plies\":([0-9]+) ]]
  plies=${BASH_REMATCH[1]}
  microseconds=$(((end - start) / 1000 / (plies / 2)))
  echo "$game: $((plies / games)) plies a game, at most $microseconds microseconds a move"
  ((microseconds < 1000)) || status=1
done
exit "$status"
