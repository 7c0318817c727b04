#!/usr/bin/env bash
# clang-format and clang-tidy over the given files, or over all code and the GitHub workflows. Run through ./run lint.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
root=$PWD

if [ $# -gt 0 ]; then files=("$@"); else mapfile -t files < <(git ls-files '*.h' '*.cpp') && actionlint; fi
clang-format --dry-run --Werror "${files[@]}"

# clang-tidy compiles each unit anyway. Given libc++ and the build's warnings, it stands in for Apple's compiler on what
# the macos preset builds, which is all but the tests, the examples and the benchmark.
source scripts/environment.sh
make_environment scripts/libcxx.yml "$root/.cache/libcxx"
like_apple='-stdlib++-isystem ../../.cache/libcxx/include/c++/v1 -Wno-unknown-warning-option -Qunused-arguments'

# Headers are checked through the sources that include them, and sources in the units that they are compiled in.
# test_windows.sh checks the Windows sources.
# GCC's precompiled headers are left out, which also finds a source that leans on one.
mkdir -p build/lint
sed -E -e 's/ -include [^ ]*cmake_pch\.hxx| -include \\"[^"]*cmake_pch\.hxx\\"//' \
    -e 's, -o (tests|examples|bench)/, -w&,' -e "/ -w -o /! s, -o , $like_apple&," \
    build/release/compile_commands.json >build/lint/compile_commands.json
paths=$(printf '%s\n' "${files[@]/#/$(pwd -P)/}")
sed -n 's/^ *"file": "\(.*\)",\?$/\1/p' build/release/compile_commands.json | sort -u | while read -r unit; do
    if grep -qxF "$unit" <<<"$paths" || { [[ $unit == */Unity/* ]] && grep -qFf <(echo "$paths") "$unit"; }; then
        echo "$unit"
    fi
done | xargs -r -d '\n' -n 1 -P "$(getconf _NPROCESSORS_ONLN)" \
    clang-tidy -p build/lint --quiet --extra-arg=-DHWY_COMPILE_ONLY_STATIC \
    --config-file=.clang-tidy --checks=-bugprone-suspicious-include
