# shellcheck shell=bash
# Sourced by the engine's benchmarks. They time out/bin/twinzero-engine, or $TWINZERO_ENGINE.

# shellcheck source=tools/bench/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"
engine=${TWINZERO_ENGINE:-$programs/twinzero-engine}

# Sets $network. The engine would play on without this one, which would spoil the figures unnoticed.
use_network() {
  [[ -x $engine ]] || die "$engine is missing; run tools/build."
  engine=$(realpath "$engine")
  network=$(realpath -m "$1")
  local greeting
  greeting=$("$engine" --net "$network" <<<uci)
  [[ $greeting == *"with the network $network"* ]] || die "$(grep 'info string' <<<"$greeting")"
}

# Sets $engine_pid. $SEARCH is the option Search. The engine exits when this script does, as its input then ends.
start_engine() {
  coproc ENGINE { exec "$engine" --net "$network"; }
  engine_pid=$!
  send "setoption name Search value ${SEARCH:-auto}"
}

stop_engine() {
  send quit
  wait "$engine_pid"
}

send() {
  printf '%s\n' "$@" >&"${ENGINE[1]}"
}

# Reads up to the line that starts with $1, and leaves the last search report in $report.
await() {
  local line
  while IFS= read -r line <&"${ENGINE[0]}"; do
    [[ $line != "info depth"* ]] || report=$line
    [[ $line != "$1"* ]] || return 0
  done
  die "The engine ended before it sent $1."
}

# The number after the word $1 in the last search report.
reported() {
  local rest=${report#* "$1" }
  echo "${rest%% *}"
}
