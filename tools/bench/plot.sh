#!/usr/bin/env bash
# Draws the results of strength.sh as SVG on standard output: on the left each run's league rating
# against time, and on the right its yardstick scores, both with 95% intervals.
set -euo pipefail
# shellcheck source=tools/bench/common.sh
source "$(dirname "$0")/common.sh"
(($# > 0)) || die "Usage: $0 FOLDER... > plot.svg"
tables=()
for folder in "$@"; do
  tables+=("$folder/run/config.textproto" "$folder/metrics.csv" "$folder/yardstick.csv")
done

# The files are read from standard input, so that no folder's name can be taken for an assignment.
cat -- "${tables[@]}" | awk -F, '
  function text(x, y, anchor, words, colour) {
    printf "<text x=\"%.1f\" y=\"%.1f\" text-anchor=\"%s\" fill=\"%s\">%s</text>\n",
      x, y, anchor, colour == "" ? "#333" : colour, words
  }
  function line(x1, y1, x2, y2, colour) {
    printf "<path d=\"M%.1f %.1fL%.1f %.1f\" stroke=\"%s\"/>\n", x1, y1, x2, y2, colour
  }
  function time_x(seconds) { return 60 + 360 * log(seconds) / log(1.2 * longest) }
  function elo_y(elo) { return 290 - 250 * (elo < 0 ? 0 : elo) / top }
  function score_y(score) { return 290 - 250 * score }
  function expected(elo) { return 1 / (1 + 10 ^ (-elo / 400)) }

  /^game: "/ { table = "settings"; split($0, quoted, "\""); game[++runs] = quoted[2] }
  $1 == "generation" { table = "metrics"; next }
  $1 == "game" { table = "yardstick"; next }
  table == "metrics" && $9 != "" && $2 >= 1 {
    at = runs SUBSEP (++points[runs])
    seconds[at] = $2; elo[at] = $9; error[at] = $10
    if ($2 > longest) longest = $2
    if ($9 + $10 > top) top = $9 + $10
  }
  table == "yardstick" && NF > 1 {
    owner[++matches] = runs; opponent[matches] = $2; nodes[matches] = $3
    score[matches] = $5; lower[matches] = expected($7); upper[matches] = expected($8)
  }

  END {
    split("#1f63b5 #c23b22 #2a8548 #8a4fb0", colours, " ")
    top = 1000 * (int(top / 1000) + 1)
    if (longest < 1) longest = 1
    print "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 820 340\" font-size=\"12\"" \
      " font-family=\"sans-serif\">\n<rect width=\"820\" height=\"340\" fill=\"#fff\"/>"
    text(240, 22, "middle", "League Elo over random weights")
    for (value = 0; value <= top; value += 1000) {
      line(60, elo_y(value), 420, elo_y(value), "#ddd")
      text(54, elo_y(value) + 4, "end", value)
    }
    for (count = split("1 10 60 600 3600 36000", ticks, " "); count > 0; --count) {
      tick = ticks[count] + 0
      if (tick > 1.2 * longest) continue
      line(time_x(tick), 40, time_x(tick), 290, "#ddd")
      text(time_x(tick), 306, "middle", tick < 60 ? tick " s" : tick / 60 " min")
    }
    text(240, 326, "middle", "Training time")
    for (run = 1; run <= runs; ++run) {
      colour = colours[(run - 1) % 4 + 1]
      curve = band = ""
      for (point = 1; point <= points[run]; ++point) {
        at = run SUBSEP point
        x = time_x(seconds[at])
        curve = sprintf("%s %.1f,%.1f", curve, x, elo_y(elo[at]))
        band = sprintf("%.1f,%.1f %s %.1f,%.1f", x, elo_y(elo[at] + error[at]), band,
          x, elo_y(elo[at] - error[at]))
      }
      printf "<polygon points=\"%s\" fill=\"%s\" opacity=\"0.12\"/>\n", band, colour
      printf "<polyline points=\"%s\" fill=\"none\" stroke=\"%s\" stroke-width=\"2\"/>\n",
        curve, colour
      # The last generation comes a little before the end.
      label = sprintf("%s, %d min", game[run], (seconds[run, points[run]] + 59) / 60)
      text(70, 42 + 16 * run, "start", label, colour)
    }

    text(650, 22, "middle", "Score at 100 ms a move")
    for (value = 0; value <= 100; value += 25) {
      line(500, score_y(value / 100), 800, score_y(value / 100), value == 50 ? "#888" : "#ddd")
      text(494, score_y(value / 100) + 4, "end", value "%")
    }
    for (each = 1; each <= matches; ++each) {
      colour = colours[(owner[each] - 1) % 4 + 1]
      x = 500 + 300 * (each - 0.5) / matches
      line(x, score_y(lower[each]), x, score_y(upper[each]), colour)
      printf "<circle cx=\"%.1f\" cy=\"%.1f\" r=\"4\" fill=\"%s\"/>\n", x, score_y(score[each]), colour
      text(x, 306, "middle", opponent[each], colour)
      text(x, 322, "middle", nodes[each] " nodes", colour)
    }
    print "</svg>"
  }'
