#!/usr/bin/env bash
# Makes the pictures in files/image with other programs' encoders. Needs ImageMagick, and libjpeg-turbo's cjpeg.
# Each is 21x13. A ramp's pixel is (12x, 20y, 128); one of checks is red, green, blue or white by (x + 2y) % 4.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/files/image"
picture() { awk "BEGIN { print \"P3 21 13 255\"; for (y = 0; y < 13; y++) for (x = 0; x < 21; x++) { $1 } }"; }
ramp() { picture 'print 12 * x, 20 * y, 128'; }
checks() { picture 'n = (x + 2 * y) % 4; print 255 * (n % 3 == 0), 255 * (n % 2), 255 * (n > 1)'; }

ramp | cjpeg -quality 100 -sample 1x1 -optimize >plain.jpg
ramp | cjpeg -quality 100 -sample 2x2 -optimize -restart 1 >subsampled.jpg
ramp | cjpeg -quality 100 -sample 1x1 -progressive >progressive.jpg
ramp | cjpeg -quality 100 -rgb -optimize >rgb.jpg
ramp | cjpeg -quality 100 -grayscale -optimize >grey.jpg
ramp | cjpeg -arithmetic >arithmetic.jpg
ramp | cjpeg -lossless 1 -rgb >lossless.jpg
ramp | convert - -colorspace CMYK -quality 100 -strip cmyk.jpg
ramp | convert - BMP3:24.bmp
ramp | convert - -alpha set -channel A -evaluate set 40% BMP:alpha.bmp
ramp | convert - -define bmp:subtype=RGB565 BMP:565.bmp
checks | convert - -type Palette -compress None BMP3:4.bmp
checks | convert - -type Palette -compress RLE BMP3:runs.bmp
checks | convert - -type Palette BMP2:os2.bmp
checks | convert - -interlace GIF interlaced.gif
# The checks; then with a black square at (4, 3); then with that square clear.
checks | convert -delay 5 - \( +clone -fill black -draw 'rectangle 4,3 7,6' -set delay 12 \) \
    \( +clone -transparent black -set delay 0 \) -set dispose Background -layers OptimizeFrame animated.gif
