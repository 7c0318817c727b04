# Each NAME.cpp here is a whole program, built as example_NAME.
add_custom_target(examples)
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
foreach(source IN LISTS sources)
    cmake_path(GET source STEM name)
    add_executable(example_${name} ${source})
    weft_own_target(example_${name})
    target_link_libraries(example_${name} PRIVATE weft::weft)
    add_dependencies(examples example_${name})
    # They only describe frames, so optimising them would only slow the build.
    set_source_files_properties(${source} PROPERTIES COMPILE_OPTIONS $<$<NOT:$<BOOL:${MSVC}>>:-O0>)
endforeach()
weft_autocompile_shaders(example_custom_shader)

# Puts a folder where assetPath finds it. It is a link where possible, so that a running game reloads what is saved.
function(weft_example_assets name folder)
    set(assets ${PROJECT_BINARY_DIR}/bin/assets)
    file(MAKE_DIRECTORY ${assets})
    file(CREATE_LINK ${folder} ${assets}/${name} RESULT failure SYMBOLIC)
    if(failure)
        file(COPY ${folder}/ DESTINATION ${assets}/${name})
    endif()
endfunction()
weft_example_assets(examples ${CMAKE_CURRENT_SOURCE_DIR})
weft_example_assets(wick ${CMAKE_CURRENT_SOURCE_DIR}/platformer/assets)

add_subdirectory(gallery)
add_subdirectory(platformer)
