#!/usr/bin/env bash
# Trains a run as 64 cores would, on however few there are.
set -euo pipefail
# shellcheck source=tools/bench/common.sh
source "$(dirname "$0")/common.sh"
(($# > 0)) || die "Usage: $0 FLAG...

The flags are those of train, as in: --game chess --run runs/emulated --core-minutes 20"

cores=64
# The learner has about a fifth of a run's processor time, and is kept 80% busy.
learner_threads=16
# On real cores a generation follows about 0.11 s after the last, which is the time to send it to eight
# workers, and the waits and writes from a game's end to the next network's use add about 0.14 s.
# Here time passes more slowly, so the generations' interval is stretched to give the same mean lag.
interval=$(awk -v slower="$cores" -v real="$(nproc)" 'BEGIN { print 0.25 * slower / real }')

"$twinzero" train --threads "$cores" --dashboard off --set learner.min_threads="$learner_threads" \
  --set cluster.min_generation_seconds="$interval" "$@" &
trainer=$!
trap 'kill "$trainer" 2>/dev/null || true' EXIT
# The learner's threads wait for each other several times a step. On real cores none would then have
# to queue behind the workers' threads, so those give way.
while sleep 1 && [[ -e /proc/$trainer ]]; do
  ps -L --ppid "$trainer" -o lwp= | xargs -r renice -n 19 -p >/dev/null 2>&1 || true
done
wait "$trainer"
