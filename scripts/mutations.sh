#!/usr/bin/env bash
# Shows that the tests can fail: breaks the code in twelve ways, and expects the test named for each to go red.
#
#   ./run exec scripts/mutations.sh [BUILD_FOLDER]   compile and run each one
#   scripts/mutations.sh --check                     only check that each edit applies and names a test
#
# The sources are never changed. A broken copy of one file is compiled and linked ahead of the library.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=${1:-$root/build/release}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
failures=0

complain() {
    echo "FAILED  $*" >&2
    failures=$((failures + 1))
}

# Whether a test program runs the test on the CPU back end, and says that it PASSED or FAILED.
reports() {
    local program=$1 test=$2 verdict=$3 output
    output=$("$program" --gtest_filter="$test/cpu" --gtest_color=no 2>&1) || true
    [[ $output == *"[  $verdict  ] 1 test"* ]]
}

# Links $scratch/test from a test program's own objects and $scratch/broken.cpp, which stands in for `file`.
build_broken() {
    local file=$1 program=$2 compile link
    compile=$(ninja -C "$build" -t commands -s "CMakeFiles/weft.dir/$file.o")
    link=$(ninja -C "$build" -t commands -s "bin/$program" | sed -E 's/-Wl,--dependency-file=[^ ]+//')
    (
        cd "$build"
        eval "${compile%% -MD *} -w -c \"\$scratch/broken.cpp\" -o \"\$scratch/broken.o\""
        eval "${link/-o bin\/$program/\"\$scratch/broken.o\" -o \"\$scratch/test\"}"
    )
}

# mutation WHAT PROGRAM SUITE.TEST FILE OLD NEW
mutation() {
    local what=$1 program=test_$2 test=$3 file=$4 old=$5 new=$6 source
    source=$(<"$root/$file")
    if [[ $source != *"$old"* || $source == *"$old"*"$old"* ]]; then
        complain "$what: $file does not hold this exactly once: $old"
    elif ! grep -rqF "TEST_P(${test/./, })" "$root/tests"; then
        complain "$what: there is no test $test"
    elif [[ $build != --check ]]; then
        printf '%s\n' "${source%%"$old"*}$new${source#*"$old"}" >"$scratch/broken.cpp"
        ninja -C "$build" --quiet "$program"
        build_broken "$file" "$program"
        if ! reports "$build/bin/$program" "$test" PASSED; then
            complain "$what: $test does not pass on the unbroken code"
        elif reports "$scratch/test" "$test" FAILED; then
            echo "caught  $what: $test"
        else
            complain "$what: $test did not go red"
        fi
    fi
}

mutation "blending: straight alpha is not premultiplied" batch Blends.ThePresetsWithAndWithoutATint \
    src/batch/sprite_queue.cpp 'return {.straightAlpha = true};' 'return {};'
mutation "blending: alpha takes the colour's equation" batch Blends.AdditiveAndOtherPairsAreDrawnExactlyOrRefused \
    src/batch/sprite_queue.cpp '.alpha = state.alpha' '.alpha = state.color'

mutation "presentation: Letterbox scales as Overscan" batch Presenting.EachModePlacesTheBackBufferAndMapsTheWindowToIt \
    src/device/graphics_device.cpp 'std::min(across, down)' 'std::max(across, down)'
mutation "presentation: a resize goes unnoticed" batch Presenting.AnEmptyFrameNoticesAResizeAndAHiddenScreenShowsNothing \
    src/device/graphics_device.cpp 'resizeBackBuffer(*core_, backBufferFor(presentation_, screen));' ''

mutation "mips: the level is rounded down" batch Filters.MipLevelsAreChosenOrMixed \
    src/batch/sampling.cpp 'nearestLevel(detail, levels)' 'nearestLevel(below, levels)'
mutation "mips: a level that was never written is mixed in" batch \
    Filters.AnIncompleteChainFallsBackToTheNearestAuthoredLevel \
    src/batch/sampling.cpp '(levels >> below & 3) == 3' '(levels >> below & 1) == 1'

mutation "snapping: the sprites' scroll is truncated" compose Drawing.StillThingsKeepTheirOffsetsAsTheCameraPans \
    src/compose/sprite_placer.cpp 'snap(view.scroll.x, scale_)' 'std::int64_t(view.scroll.x * scale_)'
mutation "snapping: a batch snaps a filtered sprite" batch Sprites.LinearFilteringNeverSnaps \
    src/batch/sprite_batch.cpp 'scale != 1 || Point{at} != corner' 'scale != 1'

mutation "validation: a short pitch is taken" batch Refusals.WrongTexturesAndData \
    src/device/texture.cpp 'if (pitch < length)' 'if (false)'
mutation "validation: the bound target is sampled" batch Refusals.TheBoundTargetIsNeitherSampledNorPresented \
    src/batch/sprite_batch.cpp 'if (id == queue.surface().target)' 'if (false)'

mutation "frame hash: a change to art is left out" compose Skipping.AnyOneChangeIsDrawnAndThenSkipped \
    src/compose/plan_fingerprint.cpp 'core.textures().artVersion()' '0'
mutation "frame hash: a map's scroll is left out" compose Skipping.AnyOneChangeIsDrawnAndThenSkipped \
    src/compose/plan_fingerprint.cpp 'add(size, tileSize, wrapX, wrapY, scroll, clip,' 'add(size, tileSize, wrapX, wrapY, clip,'

exit $((failures > 0))
