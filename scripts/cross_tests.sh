# What the scripts that use a cross build share. Sourced with $root set, and $target set to windows or web.
build=$root/build/$target-cross
jobs=${CMAKE_BUILD_PARALLEL_LEVEL:-$(getconf _NPROCESSORS_ONLN)}

missing() {
    echo "weft: the $target tests need $1, which is missing" >&2
    [ -z "${WEFT_REQUIRE_TOOLS:-}" ] || exit 1
    echo "weft: skipped" >&2
    exit 0
}

# Sets $tools to the toolchain's folder.
configure() {
    cmake -S "$root" --preset "$target-cross" | { grep --line-buffered '^-- Weft:' || true; }
    tools=$(sed -n 's/^WEFT_CROSS_FIRST_TOOLS:INTERNAL=//p' "$build/CMakeCache.txt")
}

# install_packages LIST FOLDER gives FOLDER the npm packages of a package.json, unless it has them.
install_packages() {
    cmp -s "$1" "$2/node_modules/installed.json" && return
    [ "$1" -ef "$2/package.json" ] || install -D -m 644 "$1" "$2/package.json"
    PATH=$tools/bin:$PATH npm install --prefix "$2" --no-package-lock --no-audit --no-fund --loglevel=error
    cp "$1" "$2/node_modules/installed.json"
}

# build_tests ARGUMENTS... builds the tests that they name, or all. Sets $tools, and $ctest to the command that runs them.
build_tests() {
    local argument option names=() programs
    for argument in "$@"; do
        case $argument in
        --gtest_*=*) option=${argument%%=*} && option=${option#--} && export "${option^^}=${argument#*=}" ;;
        --gtest_*) option=${argument#--} && export "${option^^}=1" ;;
        -*) echo "usage: ./run test-$target [TEST...] [--gtest_OPTION...]" >&2 && exit 2 ;;
        *) names+=("$argument") ;;
        esac
    done

    configure
    # Each test has a target test_NAME. The small examples are left to the native build.
    mapfile -t programs < <(ninja -C "$build" -t targets all | grep -oE '^test_\w+' | sort -u)
    if [ ${#names[@]} -gt 0 ]; then
        mapfile -t programs < <(printf '%s\n' "${programs[@]}" | grep -xF "$(printf 'test_%s\n' "${names[@]}")")
    fi
    ninja -C "$build" --quiet -j "$jobs" "${programs[@]}"
    ctest=(ctest --test-dir "$build" --output-on-failure --no-tests=error --timeout 900 -j "$jobs"
        -R "^($(IFS='|' && echo "${names[*]:-.*}"))\$")
}

# tidy PATTERN OPTIONS... ./run lint lacks the target's headers, so the units that only it has meet clang-tidy here.
# The check of static initialisers wakes only in a build with no threads, where they cannot race.
tidy() {
    sed -n 's/^ *"file": "\(.*\)",\?$/\1/p' "$build/compile_commands.json" | sort -u | grep -E "$1" | grep -v stand_in_shaderc |
        xargs -d '\n' -n 1 -P "$jobs" clang-tidy -p "$build" --quiet --config-file="$root/.clang-tidy" \
            --checks=-bugprone-suspicious-include,-bugprone-dynamic-static-initializers --extra-arg=-w "${@:2}"
}
