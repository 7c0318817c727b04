# Makes and enters the conda-forge environment. Sourced with $root set to the checkout.

# Prints the path of micromamba, mamba or conda, fetching the first from its makers when there is none.
package_manager() {
    type -P micromamba || type -P mamba || type -P conda || {
        local own=$root/.cache/micromamba
        if [ ! -x "$own" ]; then
            mkdir -p "$root/.cache"
            curl -fsSL -o "$own.part" \
                "https://github.com/mamba-org/micromamba-releases/releases/latest/download/micromamba-linux-64" || return
            chmod +x "$own.part" && mv "$own.part" "$own"
        fi
        echo "$own"
    }
}

# GCC's specs name the environment's folder, and would split it at each space.
escape_spaces_in_specs() {
    local specs prefix text
    for specs in "$1"/lib/gcc/*/*/*specs; do
        for prefix in "$1" "$(cd "$1" && pwd -P)"; do
            [[ -f $specs && $prefix == *' '* ]] || continue
            IFS= read -r -d '' text <"$specs" || true
            # The file may be a hard link into the package cache.
            rm "$specs"
            printf %s "${text//"$prefix"/"${prefix// /\\ }"}" >"$specs"
        done
    done
}

# make_environment FILE FOLDER: makes FOLDER hold the packages that FILE lists, unless it already does.
make_environment() {
    cmp -s "$1" "$2/environment.yml" && return
    echo "weft: installing $(basename "$1") into $2" >&2
    local manager
    manager=$(package_manager)
    rm -rf "$2"
    # A package manager's own bars are unreadable in a log, so this says every few seconds that it is still at work.
    (start=$SECONDS; while sleep 5 2>&- && kill -0 $$ 2>&-; do echo "weft: installing, $((SECONDS - start)) s so far" >&2; done) >&- &
    local ticker=$! status=0
    "$manager" env create --yes --quiet --prefix "$2" --file "$1" >&2 || status=$?
    kill $ticker
    [ $status = 0 ] || return $status
    escape_spaces_in_specs "$2"
    cp "$1" "$2/environment.yml"
}

enter_environment() {
    if [ "$(uname -sm)" != "Linux x86_64" ]; then
        echo "weft: ./run needs Linux on x86-64; elsewhere use the CMake presets" >&2
        return 1
    fi
    make_environment "$root/environment.yml" "$root/.env"
    local prefix
    prefix=$(cd "$root/.env" && pwd -P)
    export PATH=$prefix/bin:$PATH CC=$prefix/bin/gcc CXX=$prefix/bin/g++
    export CMAKE_PREFIX_PATH=$prefix${CMAKE_PREFIX_PATH:+:$CMAKE_PREFIX_PATH}
    export CMAKE_CXX_COMPILER_LAUNCHER=ccache CCACHE_BASEDIR=$root
    # Without these, ccache passes over any unit that has a precompiled header.
    export CCACHE_SLOPPINESS=pch_defines,time_macros
    # Tests draw on this lavapipe and these layers, whatever the system has.
    export WEFT_VULKAN_DIR=$prefix/share/vulkan
}
