#!/usr/bin/env bash
# usage: compare_builds.sh OTHER_CHECKOUT [rebuilds | first]
# Times builds here and in another checkout of Weft, turn about, and prints the ratios.
#   rebuilds   edits a new game's source, its shader, and that shader's parameters; each time is one ./run of the game
#   first      ./run demo in a fresh clone of each HEAD, with an empty compiler cache (takes as long as both builds)
set -euo pipefail
[ -x "${1:-}/run" ] || { sed -n '2,5s/^# //p' "$0" >&2; exit 2; }
declare -A checkouts=([here]=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd) [other]=$(cd "$1" && pwd))
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
export LC_NUMERIC=C TIMEFORMAT='%R %U %S'

# timed FILE COMMAND... adds a line to FILE: the seconds that passed, then those of user and system processor time.
timed() { { time "${@:2}" >log 2>&1; } 2>>"$1" || { cat log >&2; exit 1; }; }

# report NAME compares the medians of the files NAME.here and NAME.other.
report() {
    median() { awk "{ print $2 }" "$1" | sort -n | awk '{ all[NR] = $1 } END { print all[int((NR + 1) / 2)] }'; }
    echo "$1" $(for side in here other; do median "$1.$side" '$1'; median "$1.$side" '$2 + $3'; done) | awk '{
        printf "%-10s %6.2f s against %6.2f s: %.2f   (processor time %6.2f s against %6.2f s: %.2f)\n",
            $1, $2, $4, $2 / $4, $3, $5, $3 / $5 }'
}

# edit KIND GAME makes a change that no cache has seen.
edit() {
    local number=$RANDOM$RANDOM shader=$2/shaders/lantern.frag.hlsl
    case $1 in
    source) sed -i -E "s/(\.title = \")[^\"]*/\1$number/" "$2/src/main.cpp" ;;
    shader) sed -i -E "s/smoothstep\([0-9.]*/smoothstep(0.2$RANDOM/" "$shader" ;;
    parameters) sed -i "s/float2 reach;/&\n    float extra$number;/; s/float light = /&extra$number + /" "$shader" ;;
    esac
}

compare_rebuilds() {
    for side in here other; do
        timed made "${checkouts[$side]}/run" weft new "$side/game"
        timed "new.$side" "$side/game/run" "$scratch/picture.png"
    done
    report new
    for kind in source shader parameters; do
        for _ in $(seq "${ROUNDS:-3}"); do
            for side in here other; do
                edit $kind "$side/game"
                timed "$kind.$side" "$side/game/run" "$scratch/picture.png"
                grep -q Linking log || { echo "the edit to the $kind built nothing" >&2; exit 1; }
            done
        done
        report $kind
    done
}

compare_first() {
    for side in here other; do
        git clone --quiet "${checkouts[$side]}" "$side"
        # Downloads depend on the network, so the environment is made first.
        timed made "$side/run" exec true
        CCACHE_DIR=$scratch/$side.cache timed "first.$side" "$side/run" demo --pictures "$side/pictures" --backend cpu
    done
    report first
}

"compare_${2:-rebuilds}"
