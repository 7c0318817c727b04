# A program loads only those of the formats' libraries that it calls. The linker is left as it was for all others.
function(weft_formats_linker_flag flag)
    if(CMAKE_EXECUTABLE_FORMAT STREQUAL ELF)
        target_link_libraries(weft_formats PRIVATE ${flag})
    endif()
endfunction()
weft_formats_linker_flag(-Wl,--push-state,--as-needed)

# One folder for each format. `common`, `document` and `map` hold what several of them share.
add_subdirectory(aseprite)
add_subdirectory(common)
add_subdirectory(document)
add_subdirectory(font)
add_subdirectory(gif)
add_subdirectory(ldtk)
add_subdirectory(map)
add_subdirectory(png)
add_subdirectory(testing)
add_subdirectory(tiled)

weft_formats_linker_flag(-Wl,--pop-state)
