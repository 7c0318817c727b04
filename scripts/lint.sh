#!/usr/bin/env bash
# clang-format and clang-tidy over the given files, or over all code. Run through ./run lint.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

if [ $# -gt 0 ]; then files=("$@"); else mapfile -t files < <(git ls-files '*.h' '*.cpp'); fi
clang-format --dry-run --Werror "${files[@]}"

# Headers are checked through the sources that include them. Windows sources are checked by test_windows.sh.
for file in "${files[@]}"; do
    if grep -qF "\"file\": \"$(pwd -P)/$file\"" build/release/compile_commands.json; then echo "$file"; fi
done | xargs -r -n 1 -P "$(getconf _NPROCESSORS_ONLN)" \
    clang-tidy -p build/release --quiet --extra-arg=-w --extra-arg=-DHWY_COMPILE_ONLY_STATIC
