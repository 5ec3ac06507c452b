#!/usr/bin/env bash
# One core's speeds with a network, beside those of Debian's engines in the same run.
set -euo pipefail
# shellcheck source=tools/bench/engine_common.sh
source "$(dirname "$0")/engine_common.sh"
(($# == 1)) || die "Usage: $0 NETWORK"
use_network "$1"
PATH=$PATH:/usr/games
for program in stockfish fairy-stockfish; do
  command -v "$program" >/dev/null || die "Install Debian's $program."
done

speeds=$("$(dirname "$engine")/twinzero" bench --net "$network" --json)
echo "$speeds"
speed() { json_numbers "$1" <<<"$speeds"; }
ratio() { awk -v title="$1" -v a="$2" -v b="$3" 'BEGIN { printf "%s: %.0f / %.0f = %.2f\n", title, a, b, a / b }'; }

# Leaves a second from the start position at depth $1, with the start-up of the command that follows.
perft_rate() {
  local depth=$1 before=${EPOCHREALTIME/[.,]/} leaves
  shift
  leaves=$("$@" <<<"go perft $depth" | sed -n 's/^Nodes searched: //p')
  echo $((leaves * 1000 / ((${EPOCHREALTIME/[.,]/} - before) / 1000)))
}

peer=(stockfish bench) depth=7
[[ $speeds == *'"chess"'* ]] || peer=(fairy-stockfish bench xiangqi) depth=6
theirs=$("${peer[@]}" 2>&1 | sed -n 's|^Nodes/second *: ||p')
ratio "Alpha-beta's nodes against ${peer[*]}" \
  "$("$engine" bench --net "$network" | awk '$NF == "nps" { print $3 }')" "$theirs"
ratio "MCTS's simulations against the same" "$(speed simulations)" "$theirs"
ratio "The learner against stock operators" "$(speed learner_samples)" "$(speed stock_learner_samples)"
ratio "Perft against Stockfish's of chess" "$(perft_rate "$depth" "$engine" --net "$network")" \
  "$(perft_rate 7 stockfish)"
