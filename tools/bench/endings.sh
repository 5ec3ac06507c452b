#!/usr/bin/env bash
# Plays won endings against Debian's engine, at 200,000 nodes a move on each side, and counts the
# wins. Each position is also played with colours swapped, and those games are not counted. In chess
# it then prints the network's scores in two endings that look won but are drawn.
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
  "$twinzero" match "$network,name=TwinZero" "$opponent" --nodes 200000 --quiet --concurrency auto \
    --book "$folder/book.fen" --games $((2 * $#)) --pgn "$folder/games.pgn" >/dev/null
  awk -v title="$title" '
    /^\[(White|Red) / { ours = /TwinZero/ }
    /^\[Result / && ours { ++games; won = /1-0/; wins += won }
    /^\[PlyCount / && ours && won { gsub(/[^0-9]/, ""); if ($0 + 0 > most) most = $0 + 0 }
    END { printf "%s: won %d of %d, in at most %d moves\n", title, wins, games, (most + 1) / 2 }
  ' "$folder/games.pgn"
}

# Prints the highest score in centipawns among the boards. Each has the first player to move.
score() {
  printf '%s w\n' "${@:2}" | "$twinzero" analyse - --net "$network" --nodes 200000 --to jsonl --quiet |
    json_numbers centipawns | sort -n | tail -1 | sed "s/^/$1: scored at most /"
}

network=$2
if [[ $1 == chess ]]; then
  # These are random positions with no capture to make, which Stockfish's classical evaluation
  # scores as won.
  play "Bishop and knight" stockfish 8/2N5/1K6/8/8/3B4/8/6k1 8/8/6N1/8/8/8/1K2B3/7k \
    8/7k/8/8/3K4/8/3N4/4B3 8/5K2/8/8/6N1/8/B2k4/8 8/2B5/8/8/4k3/8/8/6NK 8/8/8/7N/8/2K4k/7B/8 \
    7k/8/8/8/2N5/8/K7/7B 8/8/6K1/6B1/7N/7k/8/8 7k/8/8/6N1/7K/8/2B5/8 1B6/8/3K4/4N3/8/8/1k6/8
  play "Two bishops" stockfish 8/8/B2Bk3/8/8/8/1K6/8 7B/2K5/8/8/8/5k2/2B5/8 8/5B2/7k/8/8/2B5/8/K7 \
    5k2/2KB4/8/8/8/8/5B2/8 8/8/6k1/8/2B5/4K3/8/2B5 4B3/8/8/8/1k3B2/8/5K2/8 5B2/8/3K4/8/2B5/8/8/k7 \
    8/2k4K/2B5/8/8/8/3B4/8 8/8/8/8/8/B2k1K2/8/3B4 3KB3/8/4k3/8/8/2B5/8/8
  play "Queen against rook" stockfish 8/8/8/k4r2/3K4/8/8/3Q4 2r5/8/5k2/8/8/K7/8/7Q \
    Q7/8/1k6/8/1r6/8/K7/8 8/8/8/6k1/3Q4/8/1K5r/8 3Q4/8/8/8/4k3/1K6/4r3/8 6Q1/2K5/8/8/4r3/4k3/8/8 \
    8/8/2K5/5Q2/8/8/k5r1/8 7K/8/1Q6/3r4/8/8/3k4/8 8/6k1/8/8/8/7Q/1r6/7K 8/8/8/1r6/4Q3/8/k1K5/8
  play "King and pawn" stockfish 8/8/8/1k6/8/4P3/6K1/8 8/8/8/8/1k6/7P/8/6K1 7K/2P5/8/7k/8/8/8/8 \
    8/3k4/8/8/1K6/1P6/8/8 8/7K/8/8/8/4P3/8/7k 8/P7/8/4k3/8/8/2K5/8 8/8/8/5P2/7K/8/8/5k2 \
    8/8/1K6/8/7P/8/8/4k3 4k3/K7/8/8/8/8/2P5/8 8/8/8/3K4/1P5k/8/8/8
  score "A rook's pawn with the wrong bishop" 7k/8/8/7P/5K2/3B4/8/8 k7/8/8/P7/2K5/4B3/8/8 \
    8/6k1/8/8/3K3P/8/4B3/8
  score "Two knights" 8/8/4k3/8/8/2NNK3/8/8 7k/8/5K2/8/3N4/2N5/8/8
else
  play "Chariot against general" fairy-stockfish 4k4/9/9/9/9/9/9/9/9/R2K5 9/4k4/9/9/9/9/9/9/9/5K2R \
    9/9/4k4/9/9/9/1R7/3K5/9/9 3k5/9/9/9/9/9/9/9/5K3/8R 9/5k3/9/9/R8/9/9/9/9/3K5 \
    9/9/3k5/9/9/9/9/7R1/9/4K4 R8/4k4/9/9/9/9/9/5K3/9/9 5k3/9/9/9/9/2R6/9/9/3K5/9
fi
