#!/usr/bin/env bash
# usage: check_structure.sh MAP_TO_PNG LIBRARIES...
# Holds Weft to the layers that docs/architecture.md describes.
set -euo pipefail
tool=$1
cd "$(dirname "${BASH_SOURCE[0]}")/../.."
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
status=0
complain() { echo "structure: $*" >&2; status=1; }

# What a library's headers may include, besides their own.
declare -A below=([formats]="" [render]="formats" [audio]="formats" [world]="formats render"
    [app]="formats render world audio" [imgui]="formats render world audio app" [weft]="formats render world audio app")
library_of() { sed -n 's|^// Library: weft::\([a-z]*\).*|\1|p' "$1"; }

for header in include/weft/*.h; do
    library=$(library_of "$header")
    [ -n "$library" ] || { complain "$header does not name its library"; continue; }
    for included in $(sed -n 's|^#include <\(weft/.*\.h\)>|include/\1|p' "$header"); do
        [[ " $library ${below[$library]} " == *" $(library_of "$included") "* ]] || complain "$header includes $included"
    done
done

# A folder of src/ includes only from those that CMakeLists.txt adds before it.
earlier=" "
for folder in $(sed -n 's|^add_subdirectory(src/\(.*\))|\1|p' CMakeLists.txt); do
    earlier+="$folder "
    for used in $(grep -rhoP '^#include "\K[a-z]+(?=/)' "src/$folder" | sort -u); do
        [[ $earlier == *" $used "* ]] || complain "src/$folder includes from src/$used"
    done
done

# Whatever the libraries define directly in namespace weft is named by a public header.
names=$(nm --demangle --defined-only --extern-only "${@:2}" | grep -oP '(?<![\w:])weft::\K\w+' | sort -u)
grep -qx Renderer <<<"$names" || complain "no symbols were read"
public=$(sed 's|//.*||' include/weft/*.h | grep -oP '(?<!detail::)\b\w+' | sort -u)
for name in $(comm -23 <(echo "$names") <(echo "$public")); do complain "weft::$name is private, so it belongs in weft::detail"; done

# A compiler that can see a borrowed list dangle says so.
if type -P clang >/dev/null; then
    clang --driver-mode=g++ -std=c++20 -fsyntax-only -Iinclude -x c++ - 2>"$scratch/warnings" <<'CODE'
#include <weft/frame.h>
using Sprites = weft::Items<weft::Sprite>;
Sprites named() { std::vector<weft::Sprite> local; return Sprites(local); }
weft::SpriteContent spanned() { weft::Sprite local[1]; return {std::span{local}}; }
weft::SpriteContent moved() { std::vector<weft::Sprite> local; return {std::move(local)}; }
weft::SpriteContent kept(weft::FrameDrawState& frame) { weft::Sprite local[1]; return {frame.keep(local)}; }
CODE
    lines=$(sed -n 's/^<stdin>:\([0-9]*\).* warning: .*/\1/p' "$scratch/warnings" | xargs)
    [ "$lines" = "3 4" ] || complain "Clang warns of dangling on lines '$lines', not 3 and 4"
fi

! ldd "$tool" | grep -i sdl || complain "a program that links weft::world loads SDL"
"$tool" examples/town.tmx "$scratch/tool.png"
"$(dirname "$tool")/weft" render examples/town.tmx --backend cpu -o "$scratch/command.png" >/dev/null
cmp "$scratch/tool.png" "$scratch/command.png" || complain "it draws another picture than the command"
! WEFT_BACKEND=gpu "$tool" examples/town.tmx "$scratch/gpu.png" 2>"$scratch/said" || complain "it found a GPU back end"
grep -q "link weft::gpu" "$scratch/said" || complain "asking it for the GPU does not say what to link"
exit $status
