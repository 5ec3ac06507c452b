#!/usr/bin/env bash
# Trains a small tower on a run's stored games, on one core, and plays it against a random mover.
set -euo pipefail
# shellcheck source=tools/bench/common.sh
source "$(dirname "$0")/common.sh"
(($# >= 2)) || die "Usage: $0 RUN NEW_FOLDER [MINUTES=10]"
mkdir "$2"
"$programs/twinzero" train --from "$1" --run "$2/run" --minutes "${3:-10}" --threads 1 --device cpu \
  --seed 1 --set network.blocks=4 --set network.channels=32 --set learner.batch_size=128 \
  --set learner.reuse=1 --set learner.learning_rate=0.002 --set evaluator_share=0 >&2
"$programs/twinzero" export --run "$2/run" --generation latest --out "$2/tower.safetensors" >&2
"$programs/twinzero" match "net:${2//,/\\,}/tower.safetensors" random --nodes 100 --games 100 \
  --random-plies 2 --device cpu --quiet
