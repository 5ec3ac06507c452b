# shellcheck shell=bash
# Sourced by the tests that need a real scheduler. Gives $twinzero and a $scratch folder. The
# folder, and whatever `start` started, go when the script ends.

# shellcheck source=tools/environment.sh
source "$(dirname "${BASH_SOURCE[0]}")/../../tools/environment.sh"
twinzero=$TWINZERO_ROOT/out/bin/twinzero
"$TWINZERO_ROOT/tools/build"
scratch=$(mktemp -d)
started=()

# A test may replace this.
before_finishing() { :; }

finish() {
  local status=$? index
  before_finishing || true
  ((status == 0)) || find "$scratch" -name '*.log' ! -name '0*' -exec tail -n 15 {} + >&2
  for ((index = ${#started[@]} - 1; index >= 0; --index)); do
    kill "${started[index]}" 2>/dev/null || true
    wait "${started[index]}" || true
  done
  rm -rf "$scratch"
}
trap finish EXIT

# start NAME COMMAND...
start() {
  "${@:2}" >"$scratch/$1.log" 2>&1 &
  started+=($!)
}

# eventually DESCRIPTION COMMAND...
eventually() {
  local end=$((SECONDS + 150))
  until "${@:2}" >/dev/null 2>&1; do
    ((SECONDS < end)) || die "FAILED: $1"
    sleep 0.5
  done
  echo "ok: $1"
}

# expect DESCRIPTION COMMAND...
expect() {
  "${@:2}" || die "FAILED: $1"
  echo "ok: $1"
}

fails() { ! "$@" 2>/dev/null; }

# A port below the range that the kernel hands out, on which nothing listens.
free_port() {
  local port
  while true; do
    port=$((20000 + RANDOM % 10000))
    grep -qi ":$(printf %04X "$port") " /proc/net/tcp* || break
  done
  echo "$port"
}

# The whole number named $2 in the status of the run $1.
count() {
  "$twinzero" status --run "$1" --json | grep -o "\"$2\":[0-9]*" | sed -n '1s/.*://p'
}

# above RUN FIELD NUMBER
above() { (($(count "$1" "$2") > $3)); }

# has_workers RUN NUMBER
has_workers() { (($("$twinzero" status --run "$1" --json | grep -o '"network_lag":[0-9]' | wc -l) == $2)); }
