# shellcheck shell=bash disable=SC2154
# Sourced by all.sh. Each measure_SECTION prints its rows of docs/benchmarks.md. It runs in the
# repository's root, with $folder for what the sections share and $here for its own files.

# keep FILE COMMAND...: runs the command unless FILE has its output, and sets $result to that.
keep() {
  if [[ ! -e $1 ]]; then
    echo "Measuring $1" >&2
    "${@:2}" >"$1.part"
    mv "$1.part" "$1"
  fi
  result=$(<"$1")
}

# Sets the array $n to the numbers on the first line of $result that matches $1.
read_line() {
  local line
  line=$(grep -m 1 -- "$1" <<<"$result") || die "There is no '$1' in: $result"
  mapfile -t n < <(grep -oE '[0-9]+(\.[0-9]+)?' <<<"$line")
}

# The first member named $1 of the JSON in $result.
member() { json_numbers "$1" <<<"$result" | sed -n 1p; }
# The expression $2 in the printf format $1.
calculate() { awk "BEGIN { printf \"$1\", ($2) }"; }
sized() { calculate %g "$1 * $size"; }
sized_count() { calculate %d "$1 * $size + 0.999"; }
sized_games() { echo $((2 * $(sized_count "$1 / 2"))); }
grouped() { calculate %.0f "$1" | sed -E ':more; s/([0-9])([0-9]{3})($|,)/\1,\2\3/; t more'; }
rounded() { grouped "$(calculate %.3g "$1")"; }
signed() { printf %+d "$1" | sed 's/-/−/'; }
row() { printf '| %s ' "$@" && echo '|'; }

# Runs a command that refuses a folder which exists, without what an interrupted try left in $1.
afresh() {
  rm -rf "$1"
  "${@:2}"
}

# strength_run GAME MINUTES: sets $trained to the folder that strength.sh made, and $result to its
# output.
strength_run() {
  trained=$folder/$1-$2
  keep "$trained.txt" afresh "$trained" tools/bench/strength.sh "$1" "$trained" "$(sized "$2")"
}

# Sets $run to a run of the game $1.
one_minute_run() {
  run=$folder/$1-1
  keep "$run.txt" afresh "$run" "$twinzero" train --game "$1" --run "$run" --minutes "$(sized 1)" \
    --threads 2 --seed 1 --dashboard off
}

strength_rows() {
  local game positions rating
  for game in chess xiangqi; do
    strength_run "$game" "$1"
    positions=$(tail -1 "$trained/metrics.csv" | cut -d, -f5)
    rating=$(printf '%.0f ± %.0f' "$(member rating)" "$(member rating_error)")
    choose_network "$game" ladder
    keep "$here/$game.json" match "$trained/network.safetensors,search=alphabeta" \
      "$network,search=alphabeta" --games "$(sized_games 400)" --movetime 4 --resign-moves 2 \
      --resign-score 400 --draw-moves 6 --draw-score 25 --draw-after 35 --max-moves 150
    row "${game^}" "$1" "${SEED:-1}" "$(calculate %.1f "$positions / 1e6") million" "$rating" \
      "$(signed "$(figure elo <<<"$result")") ± $(figure elo_error <<<"$result")"
  done
}
measure_strength() { strength_rows 10; }
measure_strength_long() { strength_rows 150; }

# Sets $network to the game $1's "default" network, the "ladder" one that its rungs play with, or its
# "final" one after ten minutes.
choose_network() {
  network=networks/$1.safetensors
  [[ $2 != ladder ]] || network=networks/ladder/$1-1.safetensors
  [[ $2 != default && $2 != ladder ]] || return 0
  strength_run "$1" 10
  network=$trained/network.safetensors
}

# against ENGINE ODDS NETWORK GAMES [SECONDS=1]: plays the match, and sets the columns of
# public_engines.sh.
against() {
  local game=chess
  [[ $1 != fairy-stockfish ]] || game=xiangqi
  choose_network "$game" "$3"
  keep "$here/$1-$2-$3.csv" env ODDS="$2" tools/bench/public_engines.sh "$network" \
    "$here/$game-$3" "${5:-1}" "$(sized_games "$4")" "$1"
  IFS=, read -r rating _ _ _ wins draws losses _ lower upper < <(tail -1 <<<"$result")
}

declare -A engine_titles=(
  [toga2]="Toga II 3.0" [glaurung]="Glaurung 2.2" [ethereal-chess]="Ethereal 12.00"
  [stockfish]="Stockfish 15.1" [fairy-stockfish]="Fairy-Stockfish 11.1"
)

# The README's table.
measure_long_clock() {
  local entry game kind engine count
  for entry in Chess:final:toga2:12 Chess:final:glaurung:12 Chess:final:ethereal-chess:24 \
    Chess:final:stockfish:12 Xiangqi:final:fairy-stockfish:12 Chess:default:ethereal-chess:100 \
    Chess:default:stockfish:200; do
    IFS=: read -r game kind engine count <<<"$entry"
    against "$engine" 1 "$kind" "$count" 10
    row "$game" "$rating" "${engine_titles[$engine]}" "$wins, $draws, $losses" \
      "$(signed "$lower") to $(signed "$upper")"
  done
}

# self_match NAME GAME GAMES CONCURRENCY KEYS KEYS: plays the ladder's network against itself, and
# sets $cell to the first player's lead.
self_match() {
  choose_network "$2" ladder
  keep "$here/$2-$1.json" "$twinzero" match "$network,$5" "$network,$6" --quiet --json \
    --games "$(sized_games "$3")" --concurrency "$4" --resume "$here/$2-$1.progress" \
    --random-plies 2 --resign-moves 3 --resign-score 400 --draw-moves 8 --draw-score 15 --draw-after 30
  cell="$(signed "$(figure elo <<<"$result")") ± $(figure elo_error <<<"$result") ($(member games))"
}

# searches_row TITLE GAMES LIMIT [MCTS_LIMIT]
searches_row() {
  local game cells=()
  for game in chess xiangqi; do
    self_match "$3" "$game" "$2" auto "search=alphabeta,name=alphabeta,$3" "search=mcts,name=mcts,${4:-$3}"
    cells+=("$cell")
  done
  row "$1" "${cells[@]}"
}

measure_searches() {
  searches_row "600 ms" 12 movetime=600
  searches_row "60 ms" 400 movetime=60
  self_match threads chess 160 1 name=two,threads=2,movetime=20 name=one,threads=1,movetime=20
  printf '\nTwo threads against one: %s\n' "$cell"
}

measure_searches_brief() {
  searches_row "3 ms" 100 movetime=3
  searches_row "1 ms" 200 movetime=1
}

measure_searches_by_nodes() {
  searches_row "3,000 nodes" 80 nodes=3000
  searches_row "1,000 nodes" 150 nodes=1000
  searches_row "300 nodes" 200 nodes=300
  searches_row "Depth 12, which MCTS takes as 20,248 simulations" 24 depth=12 nodes=20248
  searches_row "Depth 8, or 5,271 simulations" 60 depth=8 nodes=5271
}

# speed_row PATTERN OURS THEIRS
speed_row() {
  read_line "$1"
  row "$2" "$(rounded "${n[0]}")" "$3" "$(rounded "${n[1]}")" "${n[2]}"
}

measure_speed() {
  local game peer self_play=''
  for game in chess xiangqi; do
    choose_network "$game" final
    keep "$here/$game.txt" tools/bench/speed.sh "$network"
    peer="Nodes of \`stockfish bench\`"
    [[ $game == chess ]] || peer="Nodes of \`fairy-stockfish bench xiangqi\`"
    speed_row ^Alpha-beta "${game^} nodes of alpha-beta" "$peer"
    speed_row ^MCTS "${game^} simulations of MCTS" "The same"
    speed_row '^The learner' "${game^} samples learnt" "The same network in stock LibTorch operators"
    [[ $game != chess ]] || speed_row ^Perft "Chess perft leaves" "Stockfish's \`go perft 7\`"
    self_play+=" $(rounded "$(member self_play_positions)") in $game."
  done
  printf '\nSelf-play positions a second:%s\n' "$self_play"
}

measure_pipeline() {
  strength_run chess 10
  keep "$here/workers.txt" tools/bench/workers.sh "$trained/run" 0.25 "$(sized_count 6)"
  read_line ratio
  row "Positions stored from two one-thread workers against one, with learning off" "${n[2]} times"
  # The profile leaves out the first five seconds.
  keep "$here/overhead.txt" tools/bench/overhead.sh "$trained/run" "$(calculate %g "0.15 + 0.85 * $size")"
  read_line 'At most'
  row "Processor time in RPC, serialisation and storage, counting all of the kernel and the C library" \
    "At most ${n[0]}%"
}

# Adds a column of the table to $cells, from the output of scale.sh.
scale_column() {
  local steps='' line
  read_line '^The workers say'
  cells[0]+=" $(grouped "${n[2]}"), and $(grouped "${n[4]}") tries that failed |"
  cells[7]+=" $(grouped "${n[0]}") and $(grouped "${n[5]}") |"
  read_line '^A second'
  cells[1]+=" $(rounded "${n[0]}") |" cells[2]+=" ${n[3]} |" cells[3]+=" ${n[4]} MB |"
  read_line '^The trainer used'
  cells[4]+=" ${n[0]} |" cells[5]+=" ${n[1]} MB |"
  if [[ $result == *"A stored position"* ]]; then
    read_line '^A stored position'
    cells[6]+=" ${n[0]} bytes a position |"
  else
    read_line '^The folder'
    cells[6]+=" At most ${n[0]} MB |"
  fi
  while read -r line; do
    read_line "$line"
    steps+="; $(grouped "${n[1]}") ms with $(calculate %.1f "${n[0]} / 1e6") million positions"
  done < <(grep ^Resuming <<<"$result")
  cells[8]+=" ${steps#; } |"
}

measure_scale() {
  local cells=("Joins" "Positions validated and flushed, a second" "Learner's steps a second"
    "Networks sent, a second" "The trainer's cores" "Its peak memory beyond the window" "Disk"
    "Games acknowledged, and stored" "Resuming, before and after")
  cells=("${cells[@]/%/ |}")
  one_minute_run chess
  # A rate needs two of the rows that scale.sh takes every ten seconds, in the second half.
  keep "$here/1000.txt" tools/bench/scale.sh "$run" "$(sized_count 1000)" 700 $((30 + $(sized_count 90)))
  scale_column
  keep "$here/100.txt" env LIFE=10 tools/bench/scale.sh "$run" "$(sized_count 100)" 8000 \
    $((30 + $(sized_count 60))) --set storage.max_game_megabytes=200 --set replay.max_positions=60000
  scale_column
  printf '| %s\n' "${cells[@]}"
}

tower_row() {
  local tower=$here/$1 learnt score
  keep "$tower.txt" afresh "$tower" tools/bench/tower.sh "$folder/$1-1" "$tower" "$(sized 2)" "$(sized_games 10)"
  score="$(member wins), $(member draws), $(member losses)"
  read_line '^Samples learnt'
  learnt=${n[0]}
  keep "$tower.json" "$twinzero" bench --net "$tower/tower.safetensors" --device cpu --seconds "$(sized 8)" --json
  row "${1^}" "$(rounded "$learnt")" "$score" "$(grouped "$(member bare_evaluations)")" \
    "$(grouped "$(member self_play_evaluations)")" \
    "$(calculate %.0f "100 * $(member self_play_evaluations) / $(member bare_evaluations)")%"
}

# The two games take one core each, side by side.
measure_towers() {
  one_minute_run chess
  one_minute_run xiangqi
  (
    # Whichever fails, neither is left running.
    trap wait EXIT
    tower_row chess &
    tower_row xiangqi
    wait $!
  ) | sort
}

measure_dashboard() {
  one_minute_run chess
  keep "$here/times.txt" tools/bench/dashboard.sh "$run"
  grep '^The verdict and charts' <<<"$result"
}

measure_engine() {
  local search
  local -A titles=([alphabeta]=Alpha-beta [mcts]=MCTS)
  choose_network chess ladder
  keep "$here/startup.txt" tools/bench/engine_startup.sh "$network" "$(sized_count 50)"
  read_line ^uciok
  row "The time to \`uciok\`, over ${n[0]} starts" \
    "Median $(calculate %.0f "${n[1]} / 1000") ms, slowest $(calculate %.0f "${n[2]} / 1000") ms"
  for search in alphabeta mcts; do
    keep "$here/threads-$search.txt" env SEARCH=$search tools/bench/engine_threads.sh "$network" 2 "$(sized_count 5)"
    read_line ^Ratio
    row "${titles[$search]}'s speed with two threads against one: medians of five 2-second searches" "${n[0]} times"
  done
  for search in alphabeta mcts; do
    keep "$here/memory-$search.txt" env SEARCH=$search tools/bench/engine_memory.sh "$network" "$(sized 0.5)"
    read_line ^Peak
    row "${titles[$search]}'s peak resident memory in ${n[3]} seconds on two threads, with \`Hash\` ${n[1]}" "${n[0]} MB"
  done
}

measure_endings() {
  local game
  for game in chess xiangqi; do
    choose_network "$game" default
    keep "$here/$game.txt" tools/bench/endings.sh "$game" "$network"
    sed -E 's/(.*): (.)(.*)/| \1 | \u\2\3 |/' <<<"$result"
  done
}

measure_skill() {
  local game
  for game in chess xiangqi; do
    keep "$here/$game.csv" tools/bench/skill.sh "$game" "$(sized_games 32)" 0 3 6 9 12 15 17 19
    awk -F, -v game="${game^}" 'NR > 1 { cells = cells " " $4 " ± " $5 " |" } END { print "| " game " |" cells }' <<<"$result"
  done
}
