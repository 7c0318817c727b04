# Collects the licence notices of Weft's dependencies from the package manager that installed them, so that each matches
# its version. licenses/game holds what a game contains; licenses/tools what only Weft's programs do.

# The arguments are the library's names in conda-forge, vcpkg, Homebrew and Linux distributions. A library with no notice
# gets an empty folder, which packaging warns of.
function(_weft_collect_license group name)
    set(folder ${PROJECT_BINARY_DIR}/licenses/${group}/${name})
    file(MAKE_DIRECTORY ${folder})
    cmake_path(CONVERT "$ENV{CMAKE_PREFIX_PATH}" TO_CMAKE_PATH_LIST prefixes)
    foreach(prefix IN LISTS CMAKE_PREFIX_PATH prefixes CMAKE_SYSTEM_PREFIX_PATH)
        foreach(package IN ITEMS ${name} ${ARGN})
            set(places
                ${prefix}/share/licenses/${package}/* ${prefix}/share/${package}/copyright
                ${prefix}/opt/${package}/LICEN* ${prefix}/opt/${package}/COPYING* ${prefix}/share/doc/${package}-dev/copyright)
            file(GLOB records ${prefix}/conda-meta/${package}-[0-9]*.json)
            foreach(record IN LISTS records)
                file(READ ${record} json)
                string(JSON unpacked ERROR_VARIABLE ignored GET "${json}" extracted_package_dir)
                list(APPEND places ${unpacked}/info/licenses/*)
            endforeach()
            file(GLOB notices ${places})
            if(notices)
                file(COPY ${notices} DESTINATION ${folder} NO_SOURCE_PERMISSIONS)
                return()
            endif()
        endforeach()
    endforeach()
    if(name MATCHES "^lib(iconv|stdc)")
        # These two are the system's own, except in conda-forge.
        file(REMOVE_RECURSE ${folder})
    endif()
endfunction()

file(COPY ${PROJECT_SOURCE_DIR}/LICENSE DESTINATION ${PROJECT_BINARY_DIR}/licenses/game/weft)
_weft_collect_license(game freetype libfreetype freetype2)
_weft_collect_license(game giflib libgif)
_weft_collect_license(game highway libhwy)
_weft_collect_license(game libiconv)
_weft_collect_license(game libpng)
_weft_collect_license(game libstdc++)
_weft_collect_license(game nlohmann-json nlohmann_json nlohmann-json3)
_weft_collect_license(game pugixml libpugixml)
_weft_collect_license(game sdl3 libsdl3 SDL3)
_weft_collect_license(game xxhash libxxhash)
_weft_collect_license(game zlib libzlib zlib1g)
_weft_collect_license(game zstd libzstd)
_weft_collect_license(tools cli11 libcli11)
_weft_collect_license(tools glslang)
_weft_collect_license(tools spirv-tools)
