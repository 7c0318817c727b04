# The toolchain file for browsers, with Emscripten.
include(${CMAKE_CURRENT_LIST_DIR}/target.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/emscripten.cmake)
weft_cross_target(web ${CMAKE_CURRENT_LIST_DIR}/web.yml)

set(CMAKE_C_FLAGS_INIT "-msimd128 -fwasm-exceptions")
set(CMAKE_CXX_FLAGS_INIT ${CMAKE_C_FLAGS_INIT})
# Above -O1 a link would run conda-forge's Binaryen, which is too old. Packaging runs a newer one.
set(CMAKE_EXE_LINKER_FLAGS_INIT "-Wno-version-check -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=4MB")
set(CMAKE_EXE_LINKER_FLAGS_RELEASE -O1 CACHE STRING "")
set(CMAKE_EXE_LINKER_FLAGS_RELWITHDEBINFO -O1 CACHE STRING "")
set(CMAKE_EXE_LINKER_FLAGS_MINSIZEREL -O1 CACHE STRING "")

set(WEFT_NODE ${WEFT_CROSS_TOOLS}/bin/node)
set(WEFT_WASM_OPT ${WEFT_CROSS_TOOLS}/binaryen/package/bin/wasm-opt)
set(NODE_JS_EXECUTABLE ${WEFT_NODE} CACHE FILEPATH "")
set(EMSCRIPTEN_ROOT_PATH ${WEFT_CROSS_TOOLS}/launchers)
weft_make_once(${EMSCRIPTEN_ROOT_PATH} _weft_prepare_emscripten ${CMAKE_CXX_FLAGS_INIT} ${CMAKE_EXE_LINKER_FLAGS_INIT})
weft_make_once(${WEFT_CROSS_TOOLS}/binaryen _weft_fetch_binaryen)
include(${EMSCRIPTEN_ROOT_PATH}/cmake/Modules/Platform/Emscripten.cmake)

# What ends up inside a program, and so needs its notice shipped.
set(WEFT_CROSS_RUNTIME emscripten)
file(GLOB WEFT_CROSS_NOTICES
    ${WEFT_CROSS_TOOLS}/lib/emscripten-*/system/lib/libc/musl/COPYRIGHT
    ${WEFT_CROSS_TOOLS}/lib/emscripten-*/system/lib/libcxx/LICENSE.TXT)
