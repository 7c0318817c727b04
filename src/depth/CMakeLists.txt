target_sources(weft PRIVATE art.cpp depth_renderer.cpp kernels.cpp layout.cpp pick.cpp validation.cpp water.cpp)
