#!/usr/bin/env bash
# Cross-builds Weft for Windows and tests it under Wine. Run through ./run test-windows, with the names of ctest's tests
# or with GoogleTest's options, which go to each test program.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd) target=windows
source "$root/scripts/cross_tests.sh"

for tool in wine wineserver xvfb-run xauth xdotool import; do type -P "$tool" >/dev/null || missing "$tool"; done
compgen -G '/usr/share/vulkan/icd.d/lvp_icd*.json' >/dev/null || missing mesa-vulkan-drivers
build_tests "$@"

if [ $# = 0 ]; then
    triple=x86_64-w64-mingw32
    library=("$tools/lib/gcc/$triple"/*/include/c++)
    flags=(--target=$triple -nostdlibinc -isystem"${library[0]}"/{,$triple} -idirafter"$tools/$triple/sysroot/usr/include")
    tidy '(direct2d[^/]*|windows[^/]*|vulkan_adapter|double_click|stand_in_dxc)\.c[px]+$' \
        --removed-arg=-Wa,-muse-unaligned-vector-move "${flags[@]/#/--extra-arg=}"
fi
exec "$root/scripts/wine.sh" "${ctest[@]}"
