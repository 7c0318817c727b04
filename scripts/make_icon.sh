#!/usr/bin/env bash
# Draws cmake/default_icon.png, a weave. Its grid is 16 pixels, so it stays crisp at 16, 32, 48 and 64.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

rows=(
    ' .............. '
    '...Bb..Bb..Bb...'
    '...Bb..Bb..Bb...'
    '.GGGGGgBbgGGGGG.'
    '.gggggoBboggggg.'
    '...dd..Bb..dd...'
    '...Bb..dd..Bb...'
    '.GgBbgGGGGgBbgG.'
    '.goBboggggoBbog.'
    '...Bb..dd..Bb...'
    '...dd..Bb..dd...'
    '.GGGGGgBbgGGGGG.'
    '.gggggoBboggggg.'
    '...Bb..Bb..Bb...'
    '...Bb..Bb..Bb...'
    ' .............. '
)
inks=('  c None' '. c #20203c' 'B c #8fd3ff' 'b c #4d9be6' 'd c #4d65b4' 'G c #ffe08a' 'g c #f9a73c' 'o c #c96a32')
{
    printf '/* XPM */\nstatic char *icon[] = {\n'
    printf '"%s",\n' "16 16 ${#inks[@]} 1" "${inks[@]}" "${rows[@]}"
    echo '};'
} | convert xpm:- -scale 256x256 -strip png32:cmake/default_icon.png
