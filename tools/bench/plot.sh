#!/usr/bin/env bash
# Draws the results of strength.sh as SVG on standard output: for each run, its generations' ratings
# against their cost with their 95% intervals.
set -euo pipefail
# shellcheck source=tools/bench/common.sh
source "$(dirname "$0")/common.sh"
(($# > 0)) || die "Usage: $0 FOLDER... > plot.svg"

for folder in "$@"; do
  grep -o '"game":"[a-z]*"' <"$folder/strength.json" | tr -d '"' | tr : ,
  cat <"$folder/metrics.csv"
done | awk -F, '
  function text(x, y, anchor, words) {
    printf "<text x=\"%.1f\" y=\"%.1f\" text-anchor=\"%s\" fill=\"#333\">%s</text>\n", x, y, anchor, words
  }
  function line(x1, y1, x2, y2, colour) {
    printf "<path d=\"M%.1f %.1fL%.1f %.1f\" stroke=\"%s\"/>\n", x1, y1, x2, y2, colour
  }
  function time_x(seconds) { return left + 350 * log(seconds) / log(1.2 * longest) }
  function rating_y(rating) { return 340 - 300 * (rating < 0 ? 0 : rating) / top }

  $1 == "game" { game[++runs] = $2; next }
  $1 != "generation" && $13 != "" && $3 >= 1 {
    at = runs SUBSEP (++points[runs])
    seconds[at] = $3; rating[at] = $13; error[at] = $14
    if ($3 > longest) longest = $3
    if ($13 + $14 > top) top = $13 + $14
  }

  END {
    top = 500 * (int((top + 100) / 500) + 1)
    if (longest < 1) longest = 1
    printf "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 %d 390\"", 420 * runs
    print " font-size=\"12\" font-family=\"sans-serif\">"
    print "<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>"
    for (run = 1; run <= runs; ++run) {
      left = 420 * run - 370
      text(left + 175, 22, "middle", "Rating in " game[run] " (Elo over a random mover)")
      for (value = 0; value <= top; value += 500) {
        line(left, rating_y(value), left + 350, rating_y(value), "#eee")
        text(left - 6, rating_y(value) + 4, "end", value)
      }
      for (count = split("0.001 0.01 0.1 1 10 100 1000", ticks, " "); count > 0; --count) {
        tick = 3600 * ticks[count]
        if (tick > 1.2 * longest) continue
        line(time_x(tick), 40, time_x(tick), 340, "#eee")
        text(time_x(tick), 356, "middle", ticks[count])
      }
      text(left + 175, 376, "middle", "Core-hours")
      curve = band = ""
      for (point = 1; point <= points[run]; ++point) {
        at = run SUBSEP point
        x = time_x(seconds[at])
        curve = sprintf("%s %.1f,%.1f", curve, x, rating_y(rating[at]))
        band = sprintf("%.1f,%.1f %s %.1f,%.1f", x, rating_y(rating[at] + error[at]), band,
          x, rating_y(rating[at] - error[at]))
      }
      printf "<polygon points=\"%s\" fill=\"#1f63b5\" opacity=\"0.15\"/>\n", band
      printf "<polyline points=\"%s\" fill=\"none\" stroke=\"#1f63b5\" stroke-width=\"2\"/>\n", curve
    }
    print "</svg>"
  }'
