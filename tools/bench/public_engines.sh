#!/usr/bin/env bash
# Rates a network, plays it against Debian's engines on one thread each, and prints a row for each
# match. The engines get ODDS times the network's clock, 1 by default.
# The results are kept in FOLDER, so a second call goes on from them.
set -euo pipefail
# shellcheck source=tools/bench/common.sh
source "$(dirname "$0")/common.sh"
(($# >= 5)) || die "Usage: [ODDS=1] $0 NETWORK FOLDER SECONDS GAMES ENGINE..."
network=$1 folder=$2 seconds=$3 games=$4 odds=${ODDS:-1}
shift 4
mkdir -p "$folder"

# $1 times the network's clock, and $2 seconds more. The increment is a hundredth of the time.
clock() {
  awk -v seconds="$seconds" -v times="$1" -v more="${2:-0}" \
    'BEGIN { t = seconds * times; print t + more "+" t / 100 }'
}

[[ -s $folder/strength.json ]] ||
  "$twinzero" strength "$network" --minutes 10 --quiet --json >"$folder/strength.json"
rating=$(json_numbers rating <"$folder/strength.json" | awk 'NR == 1 { printf "%.0f", $1 }')

echo rating,engine,clock,games,wins,draws,losses,lead,lead_lower,lead_upper
for engine in "$@"; do
  engine_clock=$(clock "$odds") options=''
  # They hold back as little time for each move as the network does. Toga never spends its last
  # second, so it gets one more. This Fairy-Stockfish does not know the chase rule.
  case $engine in
    toga2) engine_clock=$(clock "$odds" 1) ;;
    ethereal-chess) options=,option.MoveOverhead=2 ;;
    stockfish) options=",option.Move Overhead=2" ;;
    fairy-stockfish) options=",option.Move Overhead=2,chase=draw" ;;
  esac
  name=$folder/$engine-$seconds-$odds
  result=$(match "${network//,/\\,},name=TwinZero,tc=$(clock 1)" "$engine,tc=$engine_clock$options" \
    --threads 1 --hash 32 --games "$games" --random-plies 2 --resign-moves 4 --resign-score 500 \
    --draw-moves 10 --draw-score 15 --resume "$name.progress" --pgn "$name.pgn")
  row=$rating,$engine,$engine_clock
  for member in games wins draws losses elo elo_lower elo_upper; do
    row+=,$(figure "$member" <<<"$result")
  done
  echo "$row"
done
