#!/usr/bin/env bash
# scripts/wine.sh COMMAND...: runs a command with an X server and a Wine prefix of its own, which go when it ends.
set -euo pipefail

if [ "${1:-}" != --in-display ]; then
    exec xvfb-run --auto-servernum --server-args="-screen 0 1280x800x24 -nolisten tcp -noreset" \
        "${BASH_SOURCE[0]}" --in-display "$@"
fi

WINEPREFIX=$(mktemp -d)
trap 'wineserver -k || true; wineserver -w; rm -rf "$WINEPREFIX"' EXIT
# With no debugger, a program that crashes ends.
export WINEPREFIX WINEDEBUG=${WINEDEBUG:--all} WINEDLLOVERRIDES="mscoree,mshtml,winemenubuilder.exe,winedbg.exe="
# Wine reads file names in the locale's encoding.
export LC_ALL=C.UTF-8
# No test is to be heard.
export SDL_AUDIO_DRIVER=dummy
# Wine needs the system's Vulkan driver; it cannot load the environment's.
unset WEFT_VULKAN_DIR
drivers=(/usr/share/vulkan/icd.d/lvp_icd*.json)
export VK_ICD_FILENAMES=${VK_ICD_FILENAMES:-${drivers[0]}}
# Mesa compiles a shader for each sampler state, and optimising them takes longer than all the drawing.
export GALLIVM_PERF=nopt

# Left to itself, Wine would stop and start its services between programs.
wineserver --persistent
wine wineboot --init >"$WINEPREFIX/boot.log" 2>&1 || { cat "$WINEPREFIX/boot.log" >&2; exit 1; }
"${@:2}"
