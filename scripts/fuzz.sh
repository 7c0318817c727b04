#!/usr/bin/env bash
# Fuzzes one reader under ASan and UBSan, seeded from the corpus. What it finds goes to build/fuzz/findings.
# usage: ./run exec scripts/fuzz.sh aseprite|font|tiled|tiled_project|ldtk|world|image|packed_sheet|sound [SECONDS]
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
reader=${1:?name a reader: aseprite, font, tiled, tiled_project, ldtk, world, image, packed_sheet or sound}
seconds=${2:-600}
build=$root/build/fuzz
export WEFT_FUZZ_SEEDS=${WEFT_CORPUS:-$root/../shared/corpus}/$reader
if [ "$reader" = sound ]; then WEFT_FUZZ_SEEDS=$root/tests/audio/files; fi
if [ -d "$root/tests/formats/files/$reader" ]; then WEFT_FUZZ_SEEDS=$root/tests/formats/files/$reader; fi
if [ "$reader" = font ]; then WEFT_FUZZ_SEEDS=$root/tests/fonts/files; fi

# The environment's clang has libFuzzer; the C++ library is its GCC's, which the dependencies were built for.
cmake -S "$root/tests/fuzz" -B "$build" -G Ninja --log-level=WARNING -DCMAKE_C_COMPILER=clang -DCMAKE_CXX_COMPILER=clang \
    -DCMAKE_CXX_FLAGS=--driver-mode=g++
cmake --build "$build" --target "fuzz_$reader" -j "${CMAKE_BUILD_PARALLEL_LEVEL:-$(getconf _NPROCESSORS_ONLN)}"

mkdir -p "$build/inputs/$reader" "$build/findings"
options=(-max_total_time="$seconds" -max_len=32768 -timeout=20 -rss_limit_mb=2560 -print_final_stats=1
    -artifact_prefix="$build/findings/$reader-")
if [ -f "$root/tests/fuzz/$reader.dict" ]; then options+=(-dict="$root/tests/fuzz/$reader.dict"); fi
# New inputs go to the first folder; the corpus is only read.
exec "$build/fuzz_$reader" "${options[@]}" "$build/inputs/$reader" "$WEFT_FUZZ_SEEDS"
