#!/usr/bin/env bash
# Cross-builds Weft for the web, and tests the library under Node and games in Chromium and Firefox. Run through
# ./run test-web, with the names of ctest's tests or with GoogleTest's options, which go to each test program.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd) target=web
source "$root/scripts/cross_tests.sh"

for tool in chromium firefox-esr; do type -P "$tool" >/dev/null || missing "$tool"; done
build_tests "$@"
install_packages "$root/tests/web/package.json" "$build/npm"

if [ $# = 0 ]; then
    sysroot=("$tools"/lib/emscripten-*/cache/sysroot)
    flags=(--target=wasm32-unknown-emscripten --sysroot="${sysroot[0]}" -isystem"${sysroot[0]}"/include/{c++/v1,compat})
    tidy '(/web/[^/]*\.cpp|unity_app_page[^/]*)$' "${flags[@]/#/--extra-arg=}"
fi
exec "${ctest[@]}"
