#!/usr/bin/env bash
# Plays won endings at 100 ms a move against Debian's engine, and counts the wins: queen or rook
# against king for a chess network, and chariot against a lone general for a xiangqi one. Each
# position is also played with colours swapped, and those games are not counted.
set -euo pipefail
# shellcheck source=tools/bench/common.sh
source "$(dirname "$0")/common.sh"
(($# == 2)) || die "Usage: $0 chess|xiangqi NETWORK"
folder=$(mktemp -d)
trap 'rm -r "$folder"' EXIT

# Each board has the first player to move and win.
play() {
  local title=$1 opponent=$2
  shift 2
  printf '%s w\n' "$@" >"$folder/book.fen"
  rm -f "$folder/games.pgn"
  "$twinzero" match "$network,name=TwinZero,movetime=100" "$opponent,nodes=20000" --quiet \
    --book "$folder/book.fen" --games $((2 * $#)) --pgn "$folder/games.pgn" >/dev/null
  awk -v title="$title" '
    /^\[(White|Red) / { ours = /TwinZero/ }
    /^\[Result / && ours { ++games; won = /1-0/; wins += won }
    /^\[PlyCount / && ours && won { gsub(/[^0-9]/, ""); if ($0 + 0 > most) most = $0 + 0 }
    END { printf "%s: won %d of %d, in at most %d moves\n", title, wins, games, (most + 1) / 2 }
  ' "$folder/games.pgn"
}

network=$2
if [[ $1 == chess ]]; then
  boards=(8/8/8/4k3/8/8/8/1X2K3 8/8/3k4/8/8/8/8/K6X 7K/8/8/8/3k4/8/8/1X6 8/8/8/8/2k5/8/6X1/7K
    4k3/8/8/8/8/8/X7/4K3 K7/X7/8/8/4k3/8/8/8 8/8/5k2/8/8/1K6/8/3X4 8/X7/8/8/8/3k4/8/6K1)
  play "Queen against king" stockfish "${boards[@]//X/Q}"
  play "Rook against king" stockfish "${boards[@]//X/R}"
else
  play "Chariot against general" fairy-stockfish 4k4/9/9/9/9/9/9/9/9/R2K5 9/4k4/9/9/9/9/9/9/9/5K2R \
    9/9/4k4/9/9/9/1R7/3K5/9/9 3k5/9/9/9/9/9/9/9/5K3/8R 9/5k3/9/9/R8/9/9/9/9/3K5 \
    9/9/3k5/9/9/9/9/7R1/9/4K4 R8/4k4/9/9/9/9/9/5K3/9/9 5k3/9/9/9/9/2R6/9/9/3K5/9
fi
