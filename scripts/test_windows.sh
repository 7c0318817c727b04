#!/usr/bin/env bash
# Cross-builds Weft for Windows and tests it under Wine. Run through ./run test-windows, with the names of ctest's tests
# or with GoogleTest's options, which go to each test program.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=$root/build/windows-cross
jobs=${CMAKE_BUILD_PARALLEL_LEVEL:-$(getconf _NPROCESSORS_ONLN)}

missing() {
    echo "weft: the Windows tests need $1, which is missing" >&2
    [ -z "${WEFT_REQUIRE_TOOLS:-}" ] || exit 1
    echo "weft: skipped" >&2
    exit 0
}

# ./run lint has no Windows headers, so the units that only this build has meet clang-tidy here.
tidy() {
    local tools target=x86_64-w64-mingw32
    tools=$(sed -n 's/^WEFT_CROSS_FIRST_TOOLS:INTERNAL=//p' "$build/CMakeCache.txt")
    local library=("$tools/lib/gcc/$target"/*/include/c++)
    local flags=(--target=$target -w -nostdlibinc -isystem"${library[0]}"/{,$target} -idirafter"$tools/$target/sysroot/usr/include")
    sed -n 's/^ *"file": "\(.*\)",\?$/\1/p' "$build/compile_commands.json" | sort -u |
        grep -E '(direct2d[^/]*|windows[^/]*|vulkan_adapter|double_click|stand_in_dxc)\.c[px]+$' | grep -v stand_in_shaderc |
        xargs -d '\n' -n 1 -P "$jobs" clang-tidy -p "$build" --quiet --config-file="$root/.clang-tidy" \
            --checks=-bugprone-suspicious-include --removed-arg=-Wa,-muse-unaligned-vector-move "${flags[@]/#/--extra-arg=}"
}

for tool in wine wineserver xvfb-run xauth xdotool import; do type -P "$tool" >/dev/null || missing "$tool"; done
compgen -G '/usr/share/vulkan/icd.d/lvp_icd*.json' >/dev/null || missing mesa-vulkan-drivers

names=()
for argument in "$@"; do
    case $argument in
    --gtest_*=*) option=${argument%%=*} && option=${option#--} && export "${option^^}=${argument#*=}" ;;
    --gtest_*) option=${argument#--} && export "${option^^}=1" ;;
    -*) echo "usage: ./run test-windows [TEST...] [--gtest_OPTION...]" >&2 && exit 2 ;;
    *) names+=("$argument") ;;
    esac
done

cmake -S "$root" --preset windows-cross | { grep --line-buffered '^-- Weft:' || true; }
# Each test has a target test_NAME. The small examples are left to the native build.
mapfile -t programs < <(ninja -C "$build" -t targets all | grep -oE '^test_\w+' | sort -u)
if [ ${#names[@]} -gt 0 ]; then
    mapfile -t programs < <(printf '%s\n' "${programs[@]}" | grep -xF "$(printf 'test_%s\n' "${names[@]}")")
fi
ninja -C "$build" --quiet -j "$jobs" "${programs[@]}"
[ $# -gt 0 ] || tidy
exec "$root/scripts/wine.sh" ctest --test-dir "$build" --output-on-failure --no-tests=error -j "$jobs" \
    -R "^($(IFS='|' && echo "${names[*]:-.*}"))\$"
