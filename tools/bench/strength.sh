#!/usr/bin/env bash
# Trains a new run on two threads, then plays its export against Debian's engine at each number of
# nodes: 100 games at 100 ms a move, in colour-swapped pairs from two random plies. Also reports
# the run's use of processors, keeps its processes' peak memory over time in memory.csv, and plots
# the results. $SEED, 1 by default, is the run's seed.
set -euo pipefail
# shellcheck source=tools/bench/common.sh
source "$(dirname "$0")/common.sh"
(($# >= 3)) || die "Usage: $0 chess|xiangqi NEW_FOLDER MINUTES [NODES...]"
game=$1 folder=$2 minutes=$3
shift 3
tools=$(dirname "$0")/..
"$tools/build"
twinzero=$programs/twinzero
mkdir "$folder"

# The peak resident kilobytes of a process and its children, added up.
peak_kilobytes() {
  local pid
  for pid in "$1" $(pgrep -P "$1"); do
    cat "/proc/$pid/status" 2>/dev/null || true
  done | awk '/^VmHWM/ { sum += $2 } END { print sum + 0 }'
}

train() {
  "$twinzero" train --game "$game" --run "$folder/run" --minutes "$minutes" --threads 2 \
    --seed "${SEED:-1}" &
  local trainer=$! peak=0 now start=$SECONDS
  echo seconds,peak_megabytes >"$folder/memory.csv"
  while kill -0 "$trainer" 2>/dev/null; do
    now=$(peak_kilobytes "$trainer")
    peak=$((now > peak ? now : peak))
    echo "$((SECONDS - start)),$((peak / 1024))" >>"$folder/memory.csv"
    sleep 1
  done
  wait "$trainer"
  echo "Peak memory of all processes: $((peak / 1024)) MB"
}

TIMEFORMAT='Training took %1R s and used %P%% of one core'
time train
"$twinzero" export --run "$folder/run" --out "$folder/network.safetensors"

"$twinzero" status --run "$folder/run" --csv >"$folder/metrics.csv"

# This Fairy-Stockfish does not know the chase rule.
opponent=stockfish
[[ $game == chess ]] || opponent=fairy-stockfish,chase=draw
network=$folder/network.safetensors
echo game,opponent,nodes,games,score,elo,elo_lower,elo_upper | tee "$folder/yardstick.csv"
for nodes in "$@"; do
  "$twinzero" match --game "$game" "net:${network//,/\\,},name=TwinZero,movetime=100,hash=64" \
    "$opponent,nodes=$nodes" --games 100 --random-plies 2 --concurrency 2 --quiet --json \
    --pgn "$folder/$nodes.pgn" >"$folder/$nodes.json"
  row=$game,${opponent%%,*},$nodes
  for member in games score elo elo_lower elo_upper; do
    # The head-to-head figures come last.
    value=$(json_numbers "$member" <"$folder/$nodes.json" | tail -1)
    row+=,$(LC_ALL=C printf %.4g "$value")
  done
  echo "$row" | tee -a "$folder/yardstick.csv"
done
"$tools/bench/plot.sh" "$folder" >"$folder/strength.svg"
echo "The plot is $folder/strength.svg"
