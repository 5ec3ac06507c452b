#!/usr/bin/env bash
# Nodes a second from the start position with one thread and with two. The runs alternate, so
# that a change in the machine's load falls on both.
set -euo pipefail
# shellcheck source=tools/bench/engine_common.sh
source "$(dirname "$0")/engine_common.sh"
(($# >= 1)) || die "Usage: $0 NETWORK [SECONDS=5] [RUNS=5]"
use_network "$1"

start_engine
one=() two=()
for ((run = 0; run < ${3:-5}; ++run)); do
  for threads in 1 2; do
    send "setoption name Threads value $threads" ucinewgame isready
    await readyok
    send "position startpos" "go movetime $((${2:-5} * 1000))"
    await bestmove
    if ((threads == 1)); then one+=("$(reported nps)"); else two+=("$(reported nps)"); fi
  done
done
stop_engine
echo "1 thread:  median $(median "${one[@]}") nodes a second (${one[*]})"
echo "2 threads: median $(median "${two[@]}") nodes a second (${two[*]})"
percent=$((100 * $(median "${two[@]}") / $(median "${one[@]}")))
printf 'Ratio: %d.%02d\n' $((percent / 100)) $((percent % 100))
