# weft_package_game(TARGET [ASSETS folders and files...] [LICENSES files...])
#
# Puts the assets beside the program in the build tree, where weft::assetPath looks, and adds the target TARGET_package,
# which gathers the program, its assets, its libraries and all licence notices into package/TARGET in the build folder.
cmake_policy(VERSION 3.25)

function(weft_package_game target)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "ASSETS;LICENSES")
    if(arg_UNPARSED_ARGUMENTS)
        message(FATAL_ERROR "weft_package_game: ${arg_UNPARSED_ARGUMENTS} must follow ASSETS or LICENSES")
    endif()
    foreach(kind IN ITEMS ASSETS LICENSES)
        set(${kind} "")
        foreach(path IN LISTS arg_${kind})
            get_filename_component(path ${path} ABSOLUTE)
            if(NOT EXISTS ${path})
                message(FATAL_ERROR "weft_package_game: ${path} does not exist")
            endif()
            list(APPEND ${kind} ${path})
        endforeach()
    endforeach()

    if(CMAKE_EXECUTABLE_FORMAT STREQUAL ELF)
        # Unlike RUNPATH, an RPATH also serves the libraries' own libraries.
        set_property(TARGET ${target} APPEND PROPERTY BUILD_RPATH $ORIGIN/lib)
        target_link_options(${target} PRIVATE LINKER:--disable-new-dtags)
    endif()
    get_target_property(notices weft::shader_support WEFT_LICENSES)
    string(REPLACE ";" "$<SEMICOLON>" ASSETS "${ASSETS}")
    string(REPLACE ";" "$<SEMICOLON>" LICENSES "${LICENSES}")
    set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/weft_package_script.cmake)
    add_custom_target(${target}_assets ALL
        COMMAND ${CMAKE_COMMAND} -DASSETS=${ASSETS} -DBESIDE=$<TARGET_FILE_DIR:${target}> -P ${script}
        COMMENT "Assets of ${target}"
        VERBATIM)
    add_dependencies(${target} ${target}_assets)
    add_custom_target(${target}_package
        COMMAND ${CMAKE_COMMAND} -DASSETS=${ASSETS} -DLICENSES=${LICENSES} -DNOTICES=${notices}/game
            -DPROGRAM=$<TARGET_FILE:${target}> -DFOLDER=${CMAKE_BINARY_DIR}/package/${target}
            -DFORMAT=${CMAKE_EXECUTABLE_FORMAT} -DCMAKE_OBJDUMP=${CMAKE_OBJDUMP}
            "-DDLLS=$<TARGET_RUNTIME_DLLS:${target}>" -P ${script}
        COMMENT "Packaging ${target}"
        VERBATIM)
    add_dependencies(${target}_package ${target})
endfunction()
