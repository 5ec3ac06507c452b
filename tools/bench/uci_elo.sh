#!/usr/bin/env bash
# Plays the chess engine against Debian's Stockfish with the same UCI_Elo on both sides, and prints the engine's lead.
# Stockfish chooses its move at a depth that the setting decides, so a limit of nodes stands in for its clock.
set -euo pipefail
# shellcheck source=tools/bench/common.sh
source "$(dirname "$0")/common.sh"
(($# >= 3)) || die "Usage: $0 GAMES STOCKFISH_NODES UCI_ELO..."

echo setting,games,lead,error
for elo in "${@:3}"; do
  limited=hash=16,option.UCI_LimitStrength=true,option.UCI_Elo=$elo
  result=$(match --game chess "$programs/twinzero-engine,nodes=100000000,$limited" "stockfish,nodes=$2,$limited" \
    --games "$1" --random-plies 2 --resign-moves 3 --resign-score 600 --max-moves 150)
  echo "$elo,$1,$(figure elo <<<"$result"),$(figure elo_error <<<"$result")"
done
