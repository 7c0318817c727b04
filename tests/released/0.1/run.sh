#!/usr/bin/env bash
# usage: run.sh WEFT_BUILD_DIR BUILT_PROGRAMS
# Runs the programs, the packaged game and the weft command, in a fresh copy of data/.
set -euo pipefail
here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
weft=$1/bin/weft
built=$2
game=$built/game/game

rm -rf "$built/scratch" "$built/package"
cp -R "$here/data" "$built/scratch"
chmod -R u+w "$built/scratch"
cd "$built/scratch"
mkdir home
cmake --build "$built" --target game_package >package.log || { cat package.log; exit 1; }

unset "${!WEFT_@}" DISPLAY WAYLAND_DISPLAY NO_COLOR COLUMNS
export WEFT_DISPLAY=headless WEFT_BACKEND=cpu XDG_DATA_HOME=$PWD/home

failures=0
fail() {
    echo "run.sh:${BASH_LINENO[-2]}: failed: $*" >&2
    failures=$((failures + 1))
}

# exits CODE COMMAND... leaves what the command printed in the file `output`.
exits() {
    local status=0
    "${@:2}" >output 2>errors </dev/null || status=$?
    [ "$status" = "$1" ] || fail "${*:2} exited with $status, not $1: $(cat errors)"
}

# prints TEXT COMMAND...
prints() {
    exits 0 "${@:2}"
    [ "$(cat output)" = "$1" ] || fail "${*:2} printed '$(cat output)', not '$1'"
}

# holds "WxH RRGGBBAA" PNG X Y, or holds "WxH N frames T ms" GIF
holds() { prints "$1" "$built/library" "${@:2}"; }

# renders "WxH RRGGBBAA" X Y ARGUMENTS...
renders() {
    rm -f out.png
    exits 0 "$weft" render "${@:4}" -o out.png
    holds "$1" out.png "$2" "$3"
}

# reports "KEY:VALUE ..." ARGUMENTS... looks for each pair in the JSON of weft info.
reports() {
    local pair pairs
    exits 0 "$weft" info --json "${@:2}"
    read -ra pairs <<<"$1"
    for pair in "${pairs[@]}"; do
        [[ $(tr -d ' \n"' <output | tr '{}]' ',') == *,"$pair",* ]] || fail "weft info ${*:2} lacks $pair"
    done
}

# ---- The library

"$built/library" || fail "the library's checks"
holds "3x2 2 frames 150 ms" looping.gif
holds "1x1 1 frames 30 ms" once.gif
holds "4x2 3 frames 300 ms" run.gif
holds "12x6 2 frames 200 ms" large.gif
"$game" --check || fail "the game's checks"

# ---- The variables

prints "cpu, 4 ticks, color" env WEFT_TICKS=4 WEFT_INPUT='hold Right 3; tap Down' WEFT_SCREENSHOT=end.png \
    WEFT_RECORD=end.gif "$game"
holds "16x12 ff0000ff" end.png 4 2
holds "16x12 000000ff" end.png 2 1
holds "16x12 4 frames 400 ms" end.gif
prints "cpu, 1 ticks, blackwhite" env WEFT_TICKS=1 WEFT_ASCII_MODE=BlackWhite "$game"
exits 1 env WEFT_TICKS=1 WEFT_BACKEND=direct2d "$game"
exits 1 env WEFT_TICKS=never "$game"

mkdir mod
cp swatches.png mod/hero.png
exits 0 env WEFT_TICKS=1 WEFT_ASSETS="$PWD/mod" WEFT_SCREENSHOT=mod.png "$game"
holds "16x12 ffff00ff" mod.png 0 0

exits 3 env WEFT_TICKS=1 "$game" --compare
exits 0 env WEFT_TICKS=1 WEFT_UPDATE_PICTURES=1 "$game" --compare
exits 0 env WEFT_TICKS=1 "$game" --compare

# ---- CMake: the package, moved away from where it was made, and the options

mv "$built/package/game" shipped
for file in game assets/hero.png credits.txt licenses/notice.txt; do exits 0 test -f "shipped/$file"; done
exits 1 test -L shipped/assets
if [ "$(uname)" = Linux ]; then exits 0 test -d shipped/lib; fi
exits 0 shipped/game --check
prints "cpu, 1 ticks, color" env WEFT_TICKS=1 shipped/game

if [ -f "$1/CMakeCache.txt" ]; then
    for option in WITH_CPU WITH_GPU WITH_DIRECT2D BUILD_COMMAND BUILD_TESTS INSTALL SHADERS_MSL SHADERS_DXIL SHADERC; do
        exits 0 grep "^WEFT_$option:" "$1/CMakeCache.txt"
    done
fi

# ---- The command: 0 is success, 1 a fault and 2 wrong usage

exits 0 "$weft" --version
exits 0 "$weft" --help
for command in render info view ascii demo new; do
    exits 0 "$weft" "$command" --help
    exits 2 "$weft" "$command" --no-such-flag
done
exits 2 "$weft"
exits 2 "$weft" no-such-command

renders "12x4 ffffffff" 4 0 tiles.png
renders "16x12 ffffffff" 11 0 town.tmx --backend cpu
renders "16x12 00000000" 12 8 town.tmx --backend auto
renders "16x12 102030ff" 12 8 town.tmx --background map
renders "16x12 abcdefff" 12 8 town.tmx --background '#abcdef'
renders "16x12 ff000033" 12 8 town.tmx --background '#ff000033'
renders "16x12 ff0000ff" 0 8 town.tmx --frame 1
renders "6x9 ffffffff" 2 2 town.tmx --view 4,0,2,3 --scale 3
renders "8x4 ff0000ff" 4 0 field.tmj
renders "4x4 112233ff" 0 0 world.ldtk
renders "8x4 00ff00ff" 1 1 world.ldtk --level Cave
renders "4x4 00ff00ff" 0 0 hero.aseprite --frame 1
renders "4x4 0000ffff" 0 0 hero.aseprite --tag hit
exits 0 "$weft" render hero.aseprite --output all.gif
holds "4x4 3 frames 400 ms" all.gif
exits 0 "$weft" render hero.aseprite --tag walk --scale 2 -o walk.gif
holds "8x8 2 frames 300 ms" walk.gif
exits 1 "$weft" render absent.tmx -o out.png
exits 1 "$weft" render hero.aseprite --tag fly -o out.png
exits 1 "$weft" render tiles.png -o tiles.png
exits 2 "$weft" render tiles.png
exits 2 "$weft" render tiles.png -o out.png --scale 0
exits 2 "$weft" render tiles.png -o out.png --backend abacus
exits 2 "$weft" render tiles.png -o out.png --effect no-such-effect

renders "12x4 ffff00ff" 0 0 tiles.png --effect color-fill:fill=00ff00,blend=add
renders "12x4 ff0000ff" 2 0 tiles.png --effect color-fill:fill=0000ffff,fillIntensity=1,alpha=1,rectangle=0,0,2,2
renders "12x4 00000000" 2 2 tiles.png --effect transparency:circle=2,2,1,stencil=inside,feather=0
renders "12x4 0000ffff" 0 0 tiles.png --effect color-fill:fill=ffffff --effect color-fill:fill=0000ff,blend=multiply
for effect in row-displacement:amplitude=1,frequency=2,phase=0.5,axis=vertical,edge=stretch \
    ripple:amplitude=1,frequency=2,phase=0.5,center=2,2,decay=1,edge=blank \
    swirl:amplitude=90,phase=1,center=2x2,radius=4,edge=blank gleam:sweep=0.5,width=0.2,gain=1,slant=0.1 \
    color-saturation:saturation=90 bloom:radius=2,threshold=9,intensity=99,edge=blank \
    glow:fill=ffc040,fillIntensity=1,radius=2,threshold=9,intensity=99,edge=blank mosaic:mosaicCell=3x2,center=1 \
    outline:fill=000000,fillIntensity=1,radius=1 ascii:asciiCell=4,asciiMode=black-white \
    palette-quantize:quantizePalette=000000,ffffff,quantizeLevels=2,quantizeDither=0.5; do
    exits 0 "$weft" render town.tmx -o out.png --effect "$effect" --effect "${effect%%:*}"
done

exits 0 "$weft" info town.tmx
reports "format:png width:12 height:4 indexed:true colors:4" tiles.png
reports "format:aseprite colorMode:indexed frames:3 durations:[100,200,100 layers:[ tags:[ slices:[ name:walk" \
    hero.aseprite
reports "format:tiled x:0 y:0 width:16 height:12 orientation:orthogonal infinite:false columns:4 rows:3" town.tmx
reports "tileWidth:4 tileHeight:4 layers:[ tilesets:[ name:Roofs parent:2" town.tmx
reports "format:ldtk level:Cave levels:[ width:8" world.ldtk --level Cave
exits 1 "$weft" info absent.png

# Over black, the four swatches have a Y of 226, 179, 105 and 62.
prints "%*=:" "$weft" ascii swatches.png --columns 4 --mode blackwhite
prints "%*=:" "$weft" ascii swatches.png --columns 4 --mode color
prints "█▓▒░" "$weft" ascii swatches.png --columns 4 --mode blocks
prints "+" "$weft" ascii hero.aseprite --tag walk --frame 1 --columns 1
exits 0 "$weft" ascii world.ldtk --level Cave --background map

exits 0 env WEFT_TICKS=2 "$weft" view hero.aseprite --tag walk --frame 1 --backend cpu
exits 0 env WEFT_TICKS=2 "$weft" view world.ldtk --level Cave --background '#000000'

for page in map floor effects depth ascii sprites; do exits 0 env WEFT_TICKS=1 "$weft" demo --page "$page"; done
exits 0 "$weft" demo --pictures tour --page floor --all --bare --backend cpu
exits 0 test -s tour/floor.png
exits 0 "$weft" demo --page map
exits 0 test -s weft-demo/map.png
exits 2 "$weft" demo --page no-such-page

exits 0 "$weft" new firefly
exits 0 test -x firefly/run
exits 0 test -f firefly/CMakeLists.txt
exits 1 "$weft" new firefly
exits 2 "$weft" new 'not a name'

echo "run.sh: $failures failed"
[ "$failures" = 0 ]
