target_sources(weft_render PRIVATE backend_names.cpp factory.cpp)
set_property(SOURCE factory.cpp TARGET_DIRECTORY weft_render PROPERTY COMPILE_DEFINITIONS
    WEFT_WITH_CPU=$<BOOL:${WEFT_WITH_CPU}>
    WEFT_WITH_GPU=$<BOOL:${WEFT_WITH_GPU}>
    WEFT_WITH_DIRECT2D=$<BOOL:${WEFT_WITH_DIRECT2D}>)

if(WEFT_WITH_CPU)
    add_subdirectory(cpu)
endif()
if(WEFT_WITH_GPU)
    add_subdirectory(gpu)
endif()
if(WEFT_WITH_DIRECT2D)
    add_subdirectory(direct2d)
endif()
