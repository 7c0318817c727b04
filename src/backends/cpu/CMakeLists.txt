target_sources(weft PRIVATE cpu_backend.cpp draw_pass.cpp kernels.cpp screen_scaler.cpp shader_pass.cpp source.cpp stamp_cache.cpp texture.cpp tile_sheet.cpp)
