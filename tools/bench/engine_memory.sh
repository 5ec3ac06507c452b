#!/usr/bin/env bash
# Peak resident memory through an analysis of the start position. Fails above Hash + 50 MB.
set -euo pipefail
# shellcheck source=tools/bench/engine_common.sh
source "$(dirname "$0")/engine_common.sh"
(($# >= 1)) || die "Usage: $0 NETWORK [MINUTES=10] [HASH=128] [THREADS=2]"
use_network "$1"
minutes=${2:-10} hash=${3:-128}

start_engine
send "setoption name Hash value $hash" "setoption name Threads value ${4:-2}" "position startpos"
send "go movetime $(awk -v minutes="$minutes" 'BEGIN { printf "%d", minutes * 60000 }')"
await bestmove
peak=$(awk '$1 == "VmHWM:" { print int(($2 + 1023) / 1024) }' "/proc/$engine_pid/status")
stop_engine
echo "Peak resident memory: $peak MB with Hash $hash," \
  "after $(reported nodes) nodes in $(($(reported time) / 1000)) s"
((peak <= hash + 50)) || die "That is more than Hash + 50 MB."
