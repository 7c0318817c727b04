#!/bin/sh
# Runs a test program. Wine's desktop outlives the program that starts it, and would keep ctest's pipe open.
log=$(mktemp)
wine "$@" >"$log" 2>&1
status=$?
# On a busy machine, Wine's server kills a program that has ended but is slow to go. Its own summary then decides.
if [ $status = 137 ] && grep -qF '[  PASSED  ]' "$log" && ! grep -qF '[  FAILED  ]' "$log"; then status=0; fi
cat "$log"
rm "$log"
exit $status
