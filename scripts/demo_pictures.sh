#!/usr/bin/env bash
# Makes the README's picture and those of docs/depth.md from the tour. Needs ImageMagick.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
images=$root/docs/images
pages=$(mktemp -d)
trap 'rm -rf "$pages"' EXIT

"$root/run" demo --pictures "$pages" --all --bare --backend cpu >/dev/null
cd "$pages"
png=(-strip -alpha off -define png:compression-level=9 -define png:compression-filter=2)
convert \( map.png depth.png +append \) \( sprites.png floor.png +append \) -append -sample 50% "${png[@]}" "$images/demo.png"
convert depth.png -sample 75% "${png[@]}" "$images/depth.png"
convert depth-{depth,normals,occlusion}.png +append -sample 25% "${png[@]}" "$images/depth_buffers.png"
