# The toolchain file for 64-bit Windows, with MinGW-w64's GCC.
include(${CMAKE_CURRENT_LIST_DIR}/target.cmake)
weft_cross_target(windows ${CMAKE_CURRENT_LIST_DIR}/windows.yml)

set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)
set(CMAKE_C_COMPILER ${WEFT_CROSS_TOOLS}/bin/x86_64-w64-mingw32-gcc)
set(CMAKE_CXX_COMPILER ${WEFT_CROSS_TOOLS}/bin/x86_64-w64-mingw32-g++)
set(CMAKE_RC_COMPILER ${WEFT_CROSS_TOOLS}/bin/x86_64-w64-mingw32-windres)
# A program then loads only what Windows itself has.
set(CMAKE_EXE_LINKER_FLAGS_INIT -static)
# The packages of windows.yml that end up inside a program, and so need their notices shipped.
set(WEFT_CROSS_RUNTIME mingw-w64-ucrt-x86_64-crt-git mingw-w64-ucrt-x86_64-winpthreads-git)
