# Fetches and verifies the source archives that packages.cmake pins.
include_guard(GLOBAL)
cmake_policy(VERSION 3.25)
include(${CMAKE_CURRENT_LIST_DIR}/cache.cmake)

# weft_unpack_source(FOLDER DEBIAN FILE SHA256 MAKERS URL [SHA256]) makes FOLDER the top of the source.
function(weft_unpack_source folder)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "DEBIAN;MAKERS")
    list(POP_FRONT arg_DEBIAN debian_file debian_sum)
    list(APPEND arg_MAKERS ${debian_sum})
    list(POP_FRONT arg_MAKERS url makers_sum)
    string(REGEX REPLACE "\\.orig\\..*" "" name ${debian_file})

    _weft_choose_origin(origin)
    set(sum ${${origin}_sum})
    foreach(present IN ITEMS ${makers_sum} ${debian_sum})
        if(EXISTS ${WEFT_CACHE}/sources/${name}-${present}/.whole)
            set(sum ${present})
        endif()
    endforeach()
    set(kept ${WEFT_CACHE}/sources/${name}-${sum})
    weft_make_once(${kept} _weft_fetch ${origin} ${debian_file} ${url} ${sum})
    _weft_verify(${kept} ${sum})

    file(ARCHIVE_EXTRACT INPUT ${kept}/archive DESTINATION ${folder}.unpacked)
    file(GLOB top ${folder}.unpacked/*)
    file(RENAME ${top} ${folder})
endfunction()

function(_weft_choose_origin out)
    set(origin $ENV{WEFT_SOURCES})
    if(NOT origin)
        cmake_host_system_information(RESULT system QUERY DISTRIB_ID)
        set(origin makers)
        if(system STREQUAL "debian")
            set(origin debian)
        endif()
    elseif(NOT origin MATCHES "^(debian|makers)$")
        message(FATAL_ERROR "WEFT_SOURCES is '${origin}'; it takes debian or makers")
    endif()
    set(${out} ${origin} PARENT_SCOPE)
endfunction()

# A wrong archive is removed, so that the next run fetches it again.
function(_weft_verify folder expected)
    file(SHA256 ${folder}/archive actual)
    if(NOT actual STREQUAL expected)
        file(REMOVE_RECURSE ${folder})
        message(FATAL_ERROR "The archive for ${folder} is not the pinned one: its SHA-256 is ${actual}")
    endif()
endfunction()

function(_weft_fetch folder origin debian_file url sum)
    if(origin STREQUAL "debian")
        message(STATUS "Weft: fetching ${debian_file} with apt")
        _weft_fetch_with_apt(${folder} ${debian_file})
    else()
        message(STATUS "Weft: fetching ${url}")
        file(DOWNLOAD ${url} ${folder}/archive SHOW_PROGRESS TLS_VERIFY ON STATUS status)
        list(POP_FRONT status code cause)
        if(NOT code EQUAL 0)
            message(FATAL_ERROR "Could not fetch ${url}: ${cause}")
        endif()
    endif()
    _weft_verify(${folder} ${sum})
endfunction()

# With lists of its own, apt needs no root and changes nothing on the system.
function(_weft_fetch_with_apt folder file)
    set(apt ${WEFT_CACHE}/apt)
    _weft_lock(${apt})
    get_property(listed GLOBAL PROPERTY _weft_apt_listed)
    if(NOT listed)
        _weft_list_debian_sources(${apt})
        set_property(GLOBAL PROPERTY _weft_apt_listed ON)
    endif()

    # Only the one file matters, and apt also fails for the side files that a mirror may lack.
    string(REGEX REPLACE "_.*" "" package ${file})
    file(MAKE_DIRECTORY ${folder}/fetched)
    execute_process(COMMAND apt-get -c ${apt}/apt.conf -qq source --only-source --download-only --tar-only ${package}
        WORKING_DIRECTORY ${folder}/fetched OUTPUT_VARIABLE log ERROR_VARIABLE log)
    if(NOT EXISTS ${folder}/fetched/${file})
        message(FATAL_ERROR "apt did not deliver ${file}. If Debian 13 no longer has that version, set "
            "WEFT_SOURCES=makers in the environment to fetch it from its makers.\n${log}")
    endif()
    file(RENAME ${folder}/fetched/${file} ${folder}/archive)
    file(REMOVE_RECURSE ${folder}/fetched)
endfunction()

function(_weft_list_debian_sources apt)
    execute_process(COMMAND apt-get indextargets --format "$(REPO_URI)" "Label: Debian" OUTPUT_VARIABLE addresses)
    string(REGEX MATCH "^[^\n]+" address "${addresses}")
    if(NOT address)
        message(FATAL_ERROR "apt knows no Debian mirror. Run apt-get update, or set WEFT_SOURCES=makers in the environment")
    endif()
    file(MAKE_DIRECTORY ${apt}/lists/partial ${apt}/cache ${apt}/none)
    file(WRITE ${apt}/sources.list "deb-src ${address} trixie main\n")
    file(CONFIGURE OUTPUT ${apt}/apt.conf @ONLY CONTENT [[
Dir::Etc::SourceList "@apt@/sources.list";
Dir::Etc::SourceParts "@apt@/none";
Dir::State::Lists "@apt@/lists";
Dir::Cache "@apt@/cache";
#clear APT::Update::Post-Invoke;
#clear APT::Update::Post-Invoke-Success;
]])
    execute_process(COMMAND apt-get -c ${apt}/apt.conf -qq update --error-on=any
        RESULT_VARIABLE failed OUTPUT_VARIABLE log ERROR_VARIABLE log)
    if(failed)
        message(FATAL_ERROR "apt could not list Debian 13's sources:\n${log}")
    endif()
endfunction()
