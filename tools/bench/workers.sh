#!/usr/bin/env bash
# The positions that a trainer stores from two one-thread workers, against one. It resumes a copy of
# a run with learning and rating off, so that on two cores each worker has one. The calls alternate,
# so that a change in the machine's load falls on both.
set -euo pipefail
# shellcheck source=tools/bench/common.sh
source "$(dirname "$0")/common.sh"
(($# >= 1)) || die "Usage: $0 RUN [MINUTES=0.25] [ROUNDS=3]"
copy_run "$1"

positions() { "$programs/twinzero" status --run "$copy" --json | json_numbers positions | sed -n 1p; }

made=(0 0 0)
for ((round = 0; round < ${3:-3}; ++round)); do
  for workers in 1 2; do
    before=$(positions)
    "$programs/twinzero" train --run "$copy" --minutes "${2:-0.25}" --threads "$workers" \
      --workers "$workers" --set learner.reuse=0 --set evaluator_share=0 >"$scratch/log" 2>&1 ||
      die "$(<"$scratch/log")"
    made[workers]=$((made[workers] + $(positions) - before))
  done
done
awk -v one="${made[1]}" -v two="${made[2]}" \
  'BEGIN { printf "One worker: %d positions; two: %d; ratio %.2f\n", one, two, two / one }'
