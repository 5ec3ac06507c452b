#!/usr/bin/env bash
# Times the dashboard on a copy of a run whose history is padded to 10,000 generations.
set -euo pipefail
# shellcheck source=tools/environment.sh
source "$(dirname "$0")/../environment.sh"
# shellcheck source=tools/bench/common.sh
source "$(dirname "$0")/common.sh"
(($# == 1)) || die "Usage: $0 RUN"
copy_run "$1"
node --no-warnings "$(dirname "$0")/dashboard.ts" "$copy"
