#!/usr/bin/env bash
# Cross-builds Weft for Windows, and runs the Direct2D tests under Xvfb in a Wine prefix that is removed afterwards.
# Run through ./run test-windows; arguments go to each test program.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=$root/build/windows-cross

missing() {
    echo "weft: the Windows tests need $1, which is missing" >&2
    [ -z "${WEFT_REQUIRE_TOOLS:-}" ] || exit 1
    echo "weft: skipped" >&2
    exit 0
}

cross_build() {
    source "$root/scripts/environment.sh"
    make_environment "$root/scripts/windows_compiler.yml" "$root/.cache/windows/compiler"
    CONDA_SUBDIR=win-64 make_environment "$root/scripts/windows_libraries.yml" "$root/.cache/windows/libraries"
    export PATH=$PATH:$root/.cache/windows/compiler/bin
    local log
    if [ ! -f "$build/build.ninja" ]; then
        log=$(cmake -S "$root" --preset windows-cross 2>&1) || { echo "$log" >&2; return 1; }
    fi
    ninja -C "$build" --quiet -j "${CMAKE_BUILD_PARALLEL_LEVEL:-$(getconf _NPROCESSORS_ONLN)}"
    # Only these: the folder also holds Microsoft's C runtime, and Wine's own is the one under test.
    cp -u "$root"/.cache/windows/libraries/Library/bin/{libpng16,zlib,zstd,freetype}.dll "$build/bin"
}

# ./run lint has no Windows headers, so these sources meet clang-tidy here, as one translation unit.
tidy() {
    local compiler=$root/.cache/windows/compiler target=x86_64-w64-mingw32
    local library=("$compiler/lib/gcc/$target"/*/include/c++) sources=("$root"/src/backends/direct2d/*.cpp)
    clang-tidy --quiet --checks=-bugprone-suspicious-include "$root/tests/backends/direct2d_test.cpp" -- \
        --target=$target -std=c++20 -w -nostdlibinc -I"$root"/{include,src,tests} -isystem"${library[0]}"/{,$target} \
        -idirafter"$compiler/$target/sysroot/usr/include" -idirafter"$root/.env/include" "${sources[@]/#/-include}"
}

# Runs in the display that xvfb-run made.
run_tests() {
    WINEPREFIX=$(mktemp -d)
    export WINEPREFIX WINEDEBUG=${WINEDEBUG:--all} WINEDLLOVERRIDES="mscoree,mshtml,winemenubuilder.exe="
    # Mesa compiles a shader for each sampler state, and optimising them takes longer than all the drawing.
    export GALLIVM_PERF=nopt
    trap 'wineserver -k || true; wineserver -w; rm -rf "$WINEPREFIX"' EXIT
    local log status=0
    log=$(wine wineboot --init 2>&1) || { echo "$log" >&2; return 1; }
    local programs=(test_batch test_direct2d) jobs=()
    for program in "${programs[@]}"; do
        wine "$build/bin/$program.exe" --gtest_brief=1 --gtest_color=no "$@" >"$build/$program.log" 2>&1 &
        jobs+=($!)
    done
    for i in "${!programs[@]}"; do
        wait "${jobs[i]}" || status=1
        echo "weft: ${programs[i]}"
        # Debian's launcher complains of no 32-bit Wine, which nothing here needs.
        sed -E '/wine32|multiarch needs|--add-architecture/d' "$build/${programs[i]}.log"
    done
    return $status
}

if [ "${1:-}" = --in-display ]; then
    run_tests "${@:2}"
    exit
fi

for tool in wine wineserver xvfb-run xauth; do type -P "$tool" >/dev/null || missing "$tool"; done
export WEFT_GOOGLETEST_SOURCE=${WEFT_GOOGLETEST_SOURCE:-/usr/src/googletest}
[ -d "$WEFT_GOOGLETEST_SOURCE/googletest/src" ] || missing "GoogleTest's source in $WEFT_GOOGLETEST_SOURCE"
cross_build
tidy
exec xvfb-run --auto-servernum --server-args="-screen 0 1280x800x24 -nolisten tcp" "${BASH_SOURCE[0]}" --in-display "$@"
