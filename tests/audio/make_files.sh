#!/usr/bin/env bash
# Makes the files in files/, so that the decoders are tested on what real encoders write. It needs Debian's sox, lame and
# vorbis-tools. The tests know the tones, and compare with their formulas.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/files"
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# tones FILE RATE SECONDS HERTZ...: one channel for each, at half of full scale.
tones() {
    local file=$1 rate=$2 seconds=$3
    shift 3
    # shellcheck disable=SC2046
    sox -D -r "$rate" -c $# -n -b 16 "$scratch/$file" synth "$seconds" $(printf 'sine %s ' "$@") vol 0.5
}
tones stereo.wav 44100 0.5 440 660
tones mono.wav 22050 0.5 440
tones low.wav 8000 0.5 440
tones short.wav 8000 0.1 440 660
tones surround.wav 16000 0.25 300 400 500 100 600 700

# The tests write their own tags over these two.
spare=SPARE=..................
oggenc -Q -q 6 --serial 1 -c $spare -c $spare -o stereo.ogg "$scratch/stereo.wav"
oggenc -Q -q 8 --serial 2 -o surround.ogg "$scratch/surround.wav"

lame --quiet -V 2 --add-id3v2 --id3v2-utf16 --tt Tones --tv TXXX=LoopStart=4410 --tv TXXX=LOOPLENGTH=8820 \
    "$scratch/stereo.wav" stereo.mp3
lame --quiet -b 64 -p "$scratch/mono.wav" mono.mp3
lame --quiet -b 16 -t "$scratch/low.wav" bare.mp3

# Each comes with what sox reads back from it.
for coding in ima-adpcm ms-adpcm mu-law a-law; do
    sox -D "$scratch/short.wav" -e $coding $coding.wav
    sox -D $coding.wav -e signed -b 16 $coding-decoded.wav
done
