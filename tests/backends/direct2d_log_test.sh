#!/usr/bin/env bash
# The debug-log check passes a clean log, and fails each faulty one for the right reason.
set -uo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/direct2d_logs"
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
failed=0

# expect STATUS PATTERN LOG...
expect() {
    local said
    said=$(../../../scripts/check_direct2d_log.sh "${@:3}")
    [[ $? == "$1" && $said == $2 ]] || { echo "${*:3}: expected status $1 and '$2', got '$said'"; failed=1; }
}

expect 0 "" clean.log
expect 1 "error.log: error on line 3: *" error.log
expect 1 "corruption.log: error on line 3: *" corruption.log
expect 1 "leak.log: leaked ID3D11Texture2D on line 6" clean.log leak.log clean.log
expect 1 "cut_off.log: a live-object report is cut off" cut_off.log
expect 1 "*: a live-object report is cut off" second_device_unreported.log
expect 1 "no_layer.log: the debug layer never engaged" no_layer.log
: >"$scratch/empty.log"
expect 1 "*: the debug layer never engaged" "$scratch/empty.log"
expect 1 "absent.log: no such file" absent.log
for log in clean leak; do sed 's/$/\r/' $log.log | iconv -t UTF-16 >"$scratch/$log.log"; done
expect 0 "" "$scratch/clean.log"
expect 1 "*: leaked ID3D11Texture2D on line 6" "$scratch/leak.log"
exit $failed
