#!/usr/bin/env bash
# scripts/play_by_keys.sh FOLDER COMMAND...: runs a game on the X server in DISPLAY, sends it the key events that it asks
# for, and saves the screenshots that it asks for in FOLDER. tests/support/real_keys/real_keys.h has the protocol.
set -euo pipefail
folder=$1
mkdir -p "$folder"
export SDL_AUDIO_DRIVER=dummy

drive() {
    local -A names=([Enter]=Return [Space]=space [Backspace]=BackSpace [LeftShift]=Shift_L [LeftCtrl]=Control_L)
    local line verb what window events=0 finished=false
    while IFS= read -r line; do
        line=${line%$'\r'}
        [[ $line == 'keys: '* ]] || { echo "$line" && continue; }
        read -r _ verb what <<<"$line"
        case $verb in
        window)
            # A search fails if any window goes while it looks.
            until window=$(xdotool search --onlyvisible --limit 1 --name "^$what\$" 2>/dev/null); do
                [ $SECONDS -lt 600 ] || { echo "play_by_keys: no window is named $what" >&2 && return 1; }
                sleep 0.1
            done
            timeout 120 xdotool windowfocus --sync "$window"
            ;;
        down | up)
            [ ${#what} -gt 1 ] || what=${what,}
            xdotool "key$verb" --delay 0 "${names[$what]:-${what#Digit}}"
            events=$((events + 1))
            ;;
        look) import -silent -window "$window" "png24:$folder/$what.png" ;;
        done) finished=true ;;
        esac
    done
    $finished || { echo "play_by_keys: the game did not reach its end" >&2 && return 1; }
    echo "play_by_keys: played to the end by $events key events; screenshots are in $folder"
}

# The game says when it has won. Its exit code is less sure, since Wine kills a program that is slow to go.
{ "${@:2}" </dev/null || true; } | drive
