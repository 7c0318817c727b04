#!/usr/bin/env bash
# Judges the standard error of runs made with WEFT_DIRECT2D_DEBUG_LAYER=1. Prints each fault, and fails if there is one.
set -euo pipefail
[ $# -gt 0 ] || { echo "usage: $0 LOG..." >&2; exit 2; }

status=0
for log in "$@"; do
    [ -f "$log" ] || { echo "$log: no such file"; status=1; continue; }
    # Windows PowerShell redirects as UTF-16; without its zero bytes, that reads as the same text.
    tr -d '\0\r' <"$log" | LC_ALL=C log=$log awk '
        function fault(what) { print ENVIRON["log"] ": " what; failed = 1 }

        /\[Direct2D diagnostics\] debug layer on\./ { ++devices }
        /\[Direct2D diagnostics\] debug layer unavailable\./ { unavailable = 1 }
        /\[Direct2D diagnostics\] live-object report begin\./ { if (open) cutOff = 1; open = 1 }
        /\[Direct2D diagnostics\] live-object report end\./ { if (open) ++reports; else cutOff = 1; open = 0 }

        /\[Direct2D D3D11 debug\] severity=(ERROR|CORRUPTION) / { fault("error on line " NR ": " $0) }
        /\[Direct2D D3D11 debug\]/ && match($0, /Live +[A-Za-z0-9_]+/) {
            type = substr($0, RSTART, RLENGTH)
            sub(/Live +/, "", type)
            # The back end still holds these when it reports. The layer calls a device context ID3D11Context.
            if (type !~ /^ID3D11(Device|DeviceContext|Context|Debug|InfoQueue)$/) fault("leaked " type " on line " NR)
        }

        END {
            if (devices == 0 || unavailable) fault("the debug layer never engaged")
            else if (cutOff || open || reports != devices) fault("a live-object report is cut off")
            exit failed
        }' || status=1
done
exit $status
