# Gives one of Weft's own targets its warnings, sanitizers and output folder. Nothing here reaches a consumer.
function(weft_own_target target)
    set_target_properties(${target} PROPERTIES
        CXX_STANDARD 20
        CXX_EXTENSIONS OFF
        COMPILE_WARNING_AS_ERROR ${WEFT_WARNINGS_AS_ERRORS}
        RUNTIME_OUTPUT_DIRECTORY ${weft_BINARY_DIR}/bin)
    if(MSVC)
        target_compile_options(${target} PRIVATE /W4 /utf-8 /permissive-)
    else()
        target_compile_options(${target} PRIVATE
            -Wall -Wextra -Wpedantic -Wshadow -Wfloat-conversion -Wold-style-cast -Wnon-virtual-dtor
            -Woverloaded-virtual -Wimplicit-fallthrough -Wformat=2 -fno-math-errno $<$<CONFIG:Release>:-O2>)
    endif()
    if(WEFT_SANITIZE)
        target_compile_options(${target} PRIVATE -fsanitize=${WEFT_SANITIZE} -fno-sanitize-recover=all -O1 -g1)
        target_link_options(${target} PUBLIC -fsanitize=${WEFT_SANITIZE})
    endif()
endfunction()
