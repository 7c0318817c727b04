target_sources(weft PRIVATE
    com.cpp device.cpp diagnostics.cpp direct2d_backend.cpp painter.cpp placement.cpp probe.cpp resample.cpp route.cpp
    swap_chain.cpp texture_store.cpp)
target_link_libraries(weft PRIVATE d2d1 d3d11 dxgi dxguid user32)
