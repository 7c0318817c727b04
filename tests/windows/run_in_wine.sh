#!/bin/sh
# Runs a test program. Wine's desktop outlives the program that starts it, and would keep ctest's pipe open.
log=$(mktemp)
wine "$@" >"$log" 2>&1
status=$?
cat "$log"
rm "$log"
exit $status
