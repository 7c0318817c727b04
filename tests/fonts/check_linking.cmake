# A game carries the code for a kind of font only if it can open one. The variables built_in, bitmap and any name the
# three programs. Each part is known by a message or a symbol of its own.
cmake_minimum_required(VERSION 3.25)

function(expect game)
    set(parts "ENDCHAR is missing" "FreeType error" FT_Init_FreeType hb_shape_full)
    foreach(words wanted IN ZIP_LISTS parts ARGN)
        file(STRINGS ${game} found REGEX "${words}" LIMIT_COUNT 1)
        if(wanted AND NOT found)
            message(SEND_ERROR "${game} lacks '${words}'")
        elseif(found AND NOT wanted)
            message(SEND_ERROR "${game} has '${words}'")
        endif()
    endforeach()
endfunction()

expect(${built_in} NO NO NO NO)
expect(${bitmap} YES NO NO NO)
expect(${any} YES YES YES YES)
