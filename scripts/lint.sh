#!/usr/bin/env bash
# clang-format and clang-tidy over the given files, or over all code. Run through ./run lint.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

if [ $# -gt 0 ]; then files=("$@"); else mapfile -t files < <(git ls-files '*.h' '*.cpp'); fi
clang-format --dry-run --Werror "${files[@]}"

# Headers are checked through the sources that include them, and sources in the units that they are compiled in.
# test_windows.sh checks the Windows sources.
# GCC's precompiled headers are left out, which also finds a source that leans on one.
mkdir -p build/lint
sed -E 's/ -include [^ ]*cmake_pch\.hxx| -include \\"[^"]*cmake_pch\.hxx\\"//' build/release/compile_commands.json >build/lint/compile_commands.json
paths=$(printf '%s\n' "${files[@]/#/$(pwd -P)/}")
sed -n 's/^ *"file": "\(.*\)",\?$/\1/p' build/release/compile_commands.json | sort -u | while read -r unit; do
    if grep -qxF "$unit" <<<"$paths" || { [[ $unit == */Unity/* ]] && grep -qFf <(echo "$paths") "$unit"; }; then
        echo "$unit"
    fi
done | xargs -r -d '\n' -n 1 -P "$(getconf _NPROCESSORS_ONLN)" \
    clang-tidy -p build/lint --quiet --extra-arg=-w --extra-arg=-DHWY_COMPILE_ONLY_STATIC \
    --config-file=.clang-tidy --checks=-bugprone-suspicious-include
