#!/usr/bin/env bash
# Measures the tables of docs/benchmarks.md, and prints their rows in Markdown. The measurements are
# in sections.sh.
set -euo pipefail
shopt -s inherit_errexit
bench=$(cd "$(dirname "$0")" && pwd)
# shellcheck source=tools/bench/common.sh
source "$bench/common.sh"
# shellcheck source=tools/bench/sections.sh
source "$bench/sections.sh"

# A section's name, its minutes on two cores, and the run that it needs.
sections="\
strength            4  ten-minute
strength-long     310
long-clock         95  ten-minute
searches           70
searches-brief      1
searches-by-nodes   5
speed               2  ten-minute
pipeline            5  ten-minute
scale               5  one-minute
towers              5  one-minute
dashboard           1  one-minute
engine              2
endings             4
skill              20"

usage="Usage: $0 FOLDER [SECTION...]

Measures the sections, or all of them. Each result is kept in FOLDER, so the same command goes on
where it was interrupted; delete FOLDER/SECTION to measure a section again. Only searches-by-nodes
and skill can share the machine with other work. SIZE=0.1 in the environment shrinks the times and numbers of
games to a tenth, to try the scripts.

Section       Minutes  Run
$sections

The minutes are estimates for two cores. The runs are trained once, when they are first needed: a
ten-minute run takes 11 minutes for each game, and a one-minute run 1."

if [[ ${1:-} == --help ]]; then
  echo "$usage"
  exit
fi
[[ ${1:--} != -* ]] || die "$usage"
size=${SIZE:-1}
[[ $size =~ ^[0-9]*\.?[0-9]+$ && $size == *[1-9]* ]] || die "SIZE must be a positive number."
folder=$(realpath -m "$1")
[[ $size == 1 ]] || folder+=/size-$size
shift
mapfile -t known < <(cut -d' ' -f1 <<<"$sections")
(($# > 0)) || set -- "${known[@]}"
for section in "$@"; do
  [[ " ${known[*]} " == *" $section "* ]] || die "There is no section '$section'; --help lists them."
done

cd "$bench/../.."
tools/build
export LC_ALL=C
processor=$(awk -F'\t*: ' '{ cpu[$1] = $2 }
  END { printf "%s (family %s, model %s)", cpu["model name"], cpu["cpu family"], cpu["model"] }' /proc/cpuinfo)

for section in "$@"; do
  here=$folder/$section
  mkdir -p "$here"
  # A section that was begun on another machine would mix their figures.
  [[ -e $here/machine ]] || echo "$processor, $(nproc) cores" >"$here/machine"
  if [[ ! -e $here/rows.md ]]; then
    [[ $(<"$here/machine") == "$processor, $(nproc) cores" ]] ||
      die "$here was begun on $(<"$here/machine"); delete it, or give another folder."
    "measure_${section//-/_}" >"$here/rows.part"
    mv "$here/rows.part" "$here/rows.md"
  fi
  printf '## %s, at size %s on %s\n\n%s\n\n' "$section" "$size" "$(<"$here/machine")" "$(<"$here/rows.md")"
done
