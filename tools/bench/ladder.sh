#!/usr/bin/env bash
# Plays each rung of a game's ladder against the one below, and adds up the leads from FIRST on.
# This is how a new rung gets its rating. The results are kept in FOLDER, so a second call goes on
# from them, and may ask for more games.
set -euo pipefail
# shellcheck source=tools/bench/common.sh
source "$(dirname "$0")/common.sh"
(($# == 5)) || die "Usage: $0 chess|xiangqi FOLDER FIRST LAST GAMES"
game=$1 folder=$2 first=$3 last=$4 games=$5
mkdir -p "$folder"

echo rung,games,lead,error,lead_over_first
total=0
for ((rung = first + 1; rung <= last; ++rung)); do
  result=$(match --game "$game" "rung:$rung" "rung:$((rung - 1))" --games "$games" \
    --seed "$rung" --resume "$folder/$game-$rung.progress")
  lead=$(figure elo <<<"$result")
  total=$((total + lead))
  echo "$rung,$(figure games <<<"$result"),$lead,$(figure elo_error <<<"$result"),$total"
done
