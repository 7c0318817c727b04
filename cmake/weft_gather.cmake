# What the archive and a packaged game both need at the time that they are put together.
if(POLICY CMP0207)
    cmake_policy(SET CMP0207 NEW)
endif()

# Sets OUT to the shared libraries that the PROGRAMS and LIBRARIES load, less those that must be the player's own: the
# C library, and whatever talks to the display, the GPU or the sound card.
function(weft_needed_libraries out)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "PROGRAMS;LIBRARIES;FOLDERS")
    file(GET_RUNTIME_DEPENDENCIES
        EXECUTABLES ${arg_PROGRAMS}
        LIBRARIES ${arg_LIBRARIES}
        DIRECTORIES ${arg_FOLDERS}
        RESOLVED_DEPENDENCIES_VAR libraries
        CONFLICTING_DEPENDENCIES_PREFIX twice
        PRE_EXCLUDE_REGEXES
            "^(ld-linux.*|lib(c|m|mvec|dl|rt|pthread|resolv|util))\\.so"
            "^lib(X[^.]*|xcb[^.]*|xkbcommon|wayland[^.]*|decor[^.]*|E?GL[^.]*|vulkan|drm|gbm)\\.so"
            "^lib(asound|pulse[^.]*|pipewire.*|dbus-1|udev)\\.so"
            "^(api|ext)-ms-"
        POST_EXCLUDE_REGEXES "[/\\\\][Ss]ystem32[/\\\\]" "^/System/")
    foreach(name IN LISTS twice_FILENAMES)
        list(GET twice_${name} 0 first)
        list(APPEND libraries ${first})
    endforeach()
    set(${out} ${libraries} PARENT_SCOPE)
endfunction()

# Copies each library under the name that it is loaded by, as a plain file.
function(weft_copy_libraries folder)
    foreach(library IN LISTS ARGN)
        cmake_path(GET library FILENAME name)
        file(MAKE_DIRECTORY ${folder})
        file(REAL_PATH ${library} real)
        file(COPY_FILE ${real} ${folder}/${name})
    endforeach()
endfunction()

function(weft_check_licenses folder)
    file(GLOB libraries LIST_DIRECTORIES true ${folder}/*)
    foreach(library IN LISTS libraries)
        file(GLOB notices ${library}/*)
        if(IS_DIRECTORY ${library} AND NOT notices)
            message(WARNING "No licence notice was found for ${library}; put one there before you ship")
        endif()
    endforeach()
endfunction()
