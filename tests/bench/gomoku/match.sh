#!/usr/bin/env bash
# Plays another Gomocup engine under c-gomoku-cli, each opening from both sides. Prints the score,
# the forfeits and the time that each side took. RULE (0), SIZE (15) and AT_ONCE (1 game) may be set,
# and so may GAME_SECONDS, which gives each side a clock for the whole game.
set -euo pipefail

if (($# < 4)); then
  echo "usage: $0 C-GOMOKU-CLI PBRAIN-INAROW PEER OPENINGS [GAMES [MS [PEER_MS [OUR_THREADS]]]]" >&2
  exit 2
fi
manager=$1 ours=$2 peer=$3 openings=$4 games=${5:-200} ms=${6:-100}
peer_ms=${7:-$ms} threads=${8:-1}

seconds() { printf '%d.%03d' $(($1 / 1000)) $(($1 % 1000)); }

records=$(mktemp -d)
echo "records in $records" >&2
"$manager" -each tolerance=3 \
  -engine name=inarow cmd="$ours" thread="$threads" tc="${GAME_SECONDS:-0}/$(seconds "$ms")" \
  -engine name=peer cmd="$peer" thread=1 tc="${GAME_SECONDS:-0}/$(seconds "$peer_ms")" \
  -rule "${RULE:-0}" -boardsize "${SIZE:-15}" -games "$games" -concurrency "${AT_ONCE:-1}" \
  -repeat -transform -openings file="$openings" -sgf "$records/games.sgf" >"$records/log" 2>&1

grep -aoE 'engine [a-z]+ (output error|crashed|timeout).*' "$records/log" | sort | uniq -c || true

# Each SGF property becomes a record, its name in $1 and its value in $2. A pair is left out if one
# of its games ended before the first move: the manager may then blame either engine, and only the
# lines above say which failed.
awk -v RS=']' -F'[' '
  { sub(/^[^A-Z]*/, "", $1) }
  $1 == "GN" { game = $2 - 1; games++ }
  $1 == "PB" { player["B"] = $2 }
  $1 == "PW" { player["W"] = $2 }
  $1 == "RE" { winner[game] = $2 ~ /^[BW]/ ? player[substr($2, 1, 1)] : "nobody" }
  $1 == "TE" { forfeited[game] = winner[game] != "nobody" && $2 !~ /five/ }
  $1 == "B" || $1 == "W" { mover = player[$1] }
  $1 == "C" && $2 ~ /^[0-9]+ms/ {
    started[game] = 1
    moves[mover]++
    spent[mover] += $2
    if ($2 + 0 > longest[mover]) longest[mover] = $2 + 0
  }
  END {
    for (first = 0; first + 1 < games; first += 2) {
      if (!started[first] || !started[first + 1]) continue
      score = 0
      for (game = first; game <= first + 1; game++) {
        results[winner[game]]++
        forfeits[winner[game] == "peer" ? "inarow" : "peer"] += forfeited[game]
        score += winner[game] == "inarow" ? 0.5 : winner[game] == "peer" ? 0 : 0.25
      }
      pairs++
      sum += score
      squares += score ^ 2
    }
    if (pairs == 0) exit 1
    printf "W%d D%d L%d: %.1f%% +/- %.1f, %d games left out\n", results["inarow"], results["nobody"],
      results["peer"], 100 * sum / pairs, 196 * sqrt((squares / pairs - (sum / pairs) ^ 2) / pairs),
      games - 2 * pairs
    for (name in moves) {
      printf "%s: %d forfeits, %.0f ms a move, at most %d\n", name, forfeits[name],
        spent[name] / moves[name], longest[name]
    }
  }' "$records/games.sgf"
