#!/usr/bin/env bash
# Builds each release's programs against a built Weft, and runs them with no display on the CPU back end.
set -euo pipefail
if [ $# -ne 2 ]; then
    echo "usage: check.sh WEFT_BUILD_DIR WORK_DIR" >&2
    exit 2
fi
here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
weft=$(cd "$1" && pwd)
mkdir -p "$2"
work=$(cd "$2" && pwd)

for project in "$here"/*/CMakeLists.txt; do
    release=$(basename "$(dirname "$project")")
    # Forgetting weft_DIR lets one work folder serve any Weft.
    cmake -S "$here/$release" -B "$work/$release" --log-level=WARNING -Uweft_DIR -Dweft_ROOT="$weft" \
        -DCMAKE_BUILD_TYPE= -DCMAKE_EXPORT_COMPILE_COMMANDS=ON -DBARE_HEADERS="${RELEASED_BARE_HEADERS:-0}"
    cmake --build "$work/$release" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-2}"
    "$here/$release/run.sh" "$weft" "$work/$release"
done
