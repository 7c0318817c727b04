weft_sources(weft_render
    com.cpp device.cpp diagnostics.cpp direct2d_backend.cpp painter.cpp placement.cpp probe.cpp resample.cpp route.cpp
    swap_chain.cpp texture_store.cpp)
target_link_libraries(weft_render PRIVATE d2d1 d3d11 dxgi dxguid user32)
