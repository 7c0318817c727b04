# What a program needs to run in a page. web/package.cmake puts the page together.
cmake_policy(VERSION 3.25)

# The page's scripts make the program, call its main and switch its stack; Emscripten does none of those.
function(_weft_web_entry target)
    target_link_options(${target} PRIVATE
        -sENVIRONMENT=web -sMODULARIZE -sEXPORT_NAME=createProgram -sINVOKE_RUN=0 -sFORCE_FILESYSTEM
        -sEXPORTED_FUNCTIONS=_main,_malloc -sEXPORTED_RUNTIME_METHODS=ENV,FS,stringToNewUTF8,getExceptionMessage
        -sEXPORT_EXCEPTION_HANDLING_HELPERS)
endfunction()

# Sets OUT to the path of the page, which is an HTML file or a folder that has an index.html.
function(_weft_choose_page out given)
    if(given)
        get_filename_component(given ${given} ABSOLUTE)
        if(NOT EXISTS ${given} OR (IS_DIRECTORY ${given} AND NOT EXISTS ${given}/index.html))
            message(FATAL_ERROR "weft_package_game: the page ${given} is neither a file nor a folder with an index.html")
        endif()
    endif()
    set(${out} "${given}" PARENT_SCOPE)
endfunction()

# Adds TARGET_serve, which packages the game and serves FOLDER until it is stopped.
function(_weft_add_server target folder)
    add_custom_target(${target}_serve
        COMMAND ${WEFT_NODE} ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/web/serve.mjs ${folder}
        COMMENT "Serving ${target}"
        USES_TERMINAL VERBATIM)
    add_dependencies(${target}_serve ${target}_package)
endfunction()

# Has packaging wait for FALLBACK, the program's copy for browsers that cannot switch stacks. See web/stack.js.
function(_weft_add_fallback target fallback)
    add_custom_command(OUTPUT ${fallback}
        COMMAND ${WEFT_NODE} ${WEFT_WASM_OPT} $<PATH:REPLACE_EXTENSION,LAST_ONLY,$<TARGET_FILE:${target}>,wasm> -o ${fallback}
            --asyncify --pass-arg=asyncify-imports@env.weft_page_wait --optimize-level=1
            --enable-simd --enable-exception-handling --enable-bulk-memory --enable-nontrapping-float-to-int
        DEPENDS ${target}
        COMMENT "Rewriting ${target} for older browsers, which takes up to a minute"
        VERBATIM)
    add_custom_target(${target}_fallback DEPENDS ${fallback})
    add_dependencies(${target}_package ${target}_fallback)
endfunction()
