# `cmake --install`, the package that find_package reads (installed, or in this build folder), and the CPack archive.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

option(WEFT_INSTALL_DEPENDENCIES "Install the libraries that Weft needs beside it (ELF systems only)" ON)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/weft)
set(data_dir ${CMAKE_INSTALL_DATADIR}/weft)

set(programs "")
foreach(program IN ITEMS weft_command weft-shaderc)
    if(TARGET ${program})
        list(APPEND programs ${program})
    endif()
endforeach()

# Programs look for libraries in their own prefix, then where they were linked. Installing their dependencies
# drops the second part.
set(origin $ORIGIN)
if(APPLE)
    set(origin @loader_path)
endif()
file(RELATIVE_PATH bin_to_lib ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
set_target_properties(${programs} ${WEFT_LIBRARIES} PROPERTIES
    INSTALL_RPATH "${origin}/${bin_to_lib};${origin}/${bin_to_lib}/weft"
    INSTALL_RPATH_USE_LINK_PATH ON)
set_target_properties(${WEFT_LIBRARIES} PROPERTIES INSTALL_RPATH "${origin};${origin}/weft")

set(exported weft weft_imgui ${WEFT_LIBRARIES} weft_shader_support ${programs})
if(WEFT_WITH_GPU)
    list(APPEND exported weft_gpu_linked)
endif()
list(REMOVE_ITEM exported weft_command)
install(TARGETS ${exported} EXPORT weft
    OBJECTS DESTINATION ${package_dir}
    INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
if(TARGET weft_command)
    install(TARGETS weft_command)
endif()
_weft_compiler_runtime(runtime)
install(PROGRAMS ${runtime} TYPE BIN COMPONENT bundle EXCLUDE_FROM_ALL)
install(DIRECTORY include/weft TYPE INCLUDE)
install(DIRECTORY shaders/common shaders/include DESTINATION ${data_dir}/shaders)
install(DIRECTORY tools/shaderc/runtime ${PROJECT_BINARY_DIR}/licenses DESTINATION ${data_dir})
install(DIRECTORY src/imgui DESTINATION ${data_dir} FILES_MATCHING PATTERN *.cpp)
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(FILES cmake/default_icon.png cmake/weft_web.cmake cmake/weft_windows.cmake DESTINATION ${package_dir})
install(DIRECTORY cmake/web cmake/windows DESTINATION ${package_dir})
install(FILES LICENSE README.md TYPE DOC OPTIONAL)

# ---- find_package

# A game links the dependencies of a static Weft. Its shaders use Highway either way. SDL is looked for apart.
set(packages hwy)
if(WEFT_CROSS_TARGET)
    list(APPEND packages harfbuzz)
endif()
if(NOT BUILD_SHARED_LIBS)
    foreach(package IN ITEMS PNG ZLIB zstd pugixml nlohmann_json Freetype GIF JPEG Ogg Vorbis)
        if(${package}_FOUND)
            list(APPEND packages ${package})
        endif()
    endforeach()
endif()
list(JOIN packages " " packages)
list(TRANSFORM WEFT_LIBRARIES REPLACE "^weft_" weft:: OUTPUT_VARIABLE libraries)
get_property(highway_definitions TARGET hwy::hwy PROPERTY INTERFACE_COMPILE_DEFINITIONS)
write_basic_package_version_file(weft-config-version.cmake COMPATIBILITY SameMinorVersion)

set(functions ${PROJECT_SOURCE_DIR}/cmake)
foreach(place IN ITEMS WEFT_EFFECT_FIELDS WEFT_SHADER_FOLDER WEFT_SHADER_RUNTIME WEFT_LICENSES)
    get_target_property(${place} weft_shader_support ${place})
endforeach()
configure_file(cmake/weft-config.cmake.in weft-config.cmake @ONLY)
export(EXPORT weft NAMESPACE weft:: FILE weft-targets.cmake)

set(functions [[${CMAKE_CURRENT_LIST_DIR}]])
file(RELATIVE_PATH to_include ${CMAKE_INSTALL_FULL_LIBDIR}/cmake/weft ${CMAKE_INSTALL_FULL_INCLUDEDIR}/weft)
file(RELATIVE_PATH to_data ${CMAKE_INSTALL_FULL_LIBDIR}/cmake/weft ${CMAKE_INSTALL_FULL_DATADIR}/weft)
set(WEFT_EFFECT_FIELDS ${functions}/${to_include}/effect_fields.inc)
set(WEFT_SHADER_FOLDER ${functions}/${to_data}/shaders)
set(WEFT_SHADER_RUNTIME ${functions}/${to_data}/runtime)
set(WEFT_LICENSES ${functions}/${to_data}/licenses)
configure_file(cmake/weft-config.cmake.in to_install/weft-config.cmake @ONLY)
install(EXPORT weft NAMESPACE weft:: FILE weft-targets.cmake DESTINATION ${package_dir})
install(
    FILES
        ${PROJECT_BINARY_DIR}/to_install/weft-config.cmake ${PROJECT_BINARY_DIR}/weft-config-version.cmake
        cmake/weft_gather.cmake cmake/weft_package_desktop.cmake cmake/weft_package_game.cmake
        cmake/weft_package_script.cmake cmake/weft_quick_rebuilds.cmake cmake/weft_shaders.cmake
        cmake/weft_sound_libraries.cmake cmake/weft_text_libraries.cmake
    DESTINATION ${package_dir})

# ---- The component `bundle`, which adds the dependencies

# Appends to OUT the files that linking TARGET links.
function(_weft_files_of out target)
    get_target_property(type ${target} TYPE)
    if(NOT type STREQUAL INTERFACE_LIBRARY)
        list(APPEND ${out} $<TARGET_FILE:${target}>)
    endif()
    get_property(links TARGET ${target} PROPERTY INTERFACE_LINK_LIBRARIES)
    foreach(link IN LISTS links)
        if(TARGET ${link})
            _weft_files_of(${out} ${link})
        endif()
    endforeach()
    set(${out} ${${out}} PARENT_SCOPE)
endfunction()

set(dependencies "")
foreach(library IN LISTS WEFT_LIBRARIES)
    get_property(links TARGET ${library} PROPERTY LINK_LIBRARIES)
    list(FILTER links INCLUDE REGEX "^[A-Za-z0-9_]+::")
    list(FILTER links EXCLUDE REGEX "^(weft|Threads)::")
    foreach(link IN LISTS links)
        # The exported targets name what an alias stands for.
        get_target_property(original ${link} ALIASED_TARGET)
        if(original)
            set(link ${original})
        endif()
        list(APPEND dependencies ${link})
    endforeach()
endforeach()
list(REMOVE_DUPLICATES dependencies)

set(inputs "")
foreach(dependency IN LISTS dependencies)
    set(files "")
    _weft_files_of(files ${dependency})
    string(APPEND inputs "set([[files_of_${dependency}]] \"${files}\")\n")
endforeach()
list(TRANSFORM programs REPLACE ".+" "$<TARGET_FILE:\\0>" OUTPUT_VARIABLE files)
string(APPEND inputs "set(programs \"${files}\")")
get_property(highway_headers TARGET hwy::hwy PROPERTY INTERFACE_INCLUDE_DIRECTORIES)
configure_file(cmake/bundle.cmake.in bundle.cmake @ONLY)

set(archived ${PROJECT_BINARY_DIR} weft ALL /)
if(WEFT_INSTALL_DEPENDENCIES AND CMAKE_EXECUTABLE_FORMAT STREQUAL ELF AND NOT CMAKE_CROSSCOMPILING)
    install(CODE "${inputs}" SCRIPT ${PROJECT_BINARY_DIR}/bundle.cmake COMPONENT bundle)
else()
    install(CODE "${inputs}" SCRIPT ${PROJECT_BINARY_DIR}/bundle.cmake COMPONENT bundle EXCLUDE_FROM_ALL)
    list(APPEND archived ${PROJECT_BINARY_DIR} weft bundle /)
endif()

# ---- The archive: all of the above

if(PROJECT_IS_TOP_LEVEL AND TARGET weft_command AND TARGET weft-shaderc)
    set(CPACK_INSTALL_CMAKE_PROJECTS ${archived})
    set(CPACK_MONOLITHIC_INSTALL ON)
    set(CPACK_GENERATOR TGZ)
    if(WIN32)
        set(CPACK_GENERATOR ZIP)
    endif()
    string(TOLOWER weft-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR} CPACK_PACKAGE_FILE_NAME)
    set(CPACK_STRIP_FILES ON)
    set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/package)
    set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
    include(CPack)
endif()
