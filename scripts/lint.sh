#!/usr/bin/env bash
# clang-format and clang-tidy over the given files, or over all code. Run through ./run lint.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

if [ $# -gt 0 ]; then files=("$@"); else mapfile -t files < <(git ls-files '*.h' '*.cpp'); fi
clang-format --dry-run --Werror "${files[@]}"

# Checks its sources as one translation unit.
tidy() {
    local others=("${@:2}")
    clang-tidy -p build/release --quiet --extra-arg=-w --extra-arg=-DHWY_COMPILE_ONLY_STATIC \
        --checks=-bugprone-suspicious-include \
        "${others[@]/#/--extra-arg=-include$PWD/}" "$1"
}

# Parsing headers is most of the cost, so neighbours are checked together. A finding may then be only a clash between
# their private names, so it counts only if a source has it on its own.
tidy_group() {
    if [ $# -gt 1 ]; then
        tidy "$@" >/dev/null 2>&1 && return
        echo "lint: checking one by one: $*" >&2
    fi
    local file status=0
    for file; do tidy "$file" || status=1; done
    return $status
}
export -f tidy tidy_group

# Headers are checked through the sources that include them. test_windows.sh checks the Windows sources.
declare -A folders=()
for file in "${files[@]}"; do
    grep -qF "\"file\": \"$(pwd -P)/$file\"" build/release/compile_commands.json || continue
    if grep -qE 'hwy/|^int main|LLVMFuzzerTestOneInput' "$file"; then folders[$file]=$file; else folders[${file%/*}]+=" $file"; fi
done
for group in "${folders[@]}"; do xargs -n 9 <<<"$group"; done | sort |
    xargs -r -L 1 -P "$(getconf _NPROCESSORS_ONLN)" bash -c 'tidy_group "$@"' tidy_group
