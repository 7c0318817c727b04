weft_sources(weft_render
    art.cpp depth_renderer.cpp layout.cpp pick.cpp scene_fingerprint.cpp scene_renderer.cpp validation.cpp water.cpp
    APART kernels.cpp)
target_link_libraries(weft_render PRIVATE hwy::hwy)
