# The build-time half of weft_package_game.
cmake_minimum_required(VERSION 3.25)
include(${CMAKE_CURRENT_LIST_DIR}/weft_gather.cmake)

# In the build tree, assets are links where the system allows, so that an edit shows without a build.
if(DEFINED BESIDE)
    file(MAKE_DIRECTORY ${BESIDE})
    foreach(asset IN LISTS ASSETS)
        cmake_path(GET asset FILENAME name)
        if(CMAKE_HOST_WIN32)
            file(COPY ${asset} DESTINATION ${BESIDE})
        elseif(IS_SYMLINK ${BESIDE}/${name} OR NOT EXISTS ${BESIDE}/${name})
            file(CREATE_LINK ${asset} ${BESIDE}/${name} SYMBOLIC)
        endif()
    endforeach()
    return()
endif()

# The old package stays until the new one is whole.
set(draft ${FOLDER}.part)
file(REMOVE_RECURSE ${draft})
file(COPY ${NOTICES}/ ${LICENSES} DESTINATION ${draft}/licenses)
if(CROSS_TARGET STREQUAL web)
    include(${CMAKE_CURRENT_LIST_DIR}/web/package.cmake)
else()
    include(${CMAKE_CURRENT_LIST_DIR}/weft_package_desktop.cmake)
endif()

file(REMOVE_RECURSE ${FOLDER})
file(RENAME ${draft} ${FOLDER})
weft_check_licenses(${FOLDER}/licenses)
message(STATUS "Packaged in ${FOLDER}")

if(CROSS_TARGET)
    cmake_path(GET FOLDER PARENT_PATH parent)
    cmake_path(GET FOLDER FILENAME top)
    if(CROSS_TARGET STREQUAL web)
        # Game portals look for index.html at the top.
        set(parent ${FOLDER})
        file(GLOB top RELATIVE ${FOLDER} ${FOLDER}/*)
    endif()
    execute_process(COMMAND ${CMAKE_COMMAND} -E tar cf ${draft} --format=zip ${top}
        WORKING_DIRECTORY ${parent} COMMAND_ERROR_IS_FATAL ANY)
    file(RENAME ${draft} ${FOLDER}.zip)
    message(STATUS "Zipped in ${FOLDER}.zip")
endif()
