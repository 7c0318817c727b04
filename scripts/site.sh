#!/usr/bin/env bash
# Writes the site into build/site, and then serves or tests it if asked. Run through ./run site.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd) target=web
source "$root/scripts/cross_tests.sh"
[[ $* =~ ^(serve|test|)$ ]] || { echo "usage: ./run site [serve | test]" >&2 && exit 2; }

configure
ninja -C "$build" --quiet -j "$jobs" player_package
PATH=$tools/bin:$PATH
site=$root/tools/site
install_packages "$site/package.json" "$site"
node "$site/build.mjs" "$build/package/player-web" "$build/tools/site/player/programs.txt" "$root/build/site"

case ${1:-} in
serve) exec node "$root/cmake/web/serve.mjs" "$root/build/site" ;;
test)
    for project in "$site" "$root/cmake/web"; do "$site/node_modules/.bin/tsc" -p "$project"; done
    type -P chromium >/dev/null || missing chromium
    install_packages "$root/tests/web/package.json" "$build/npm"
    WEFT_BUILD_DIR=$build exec node "$root/tests/web/site.test.mjs"
    ;;
esac
