target_sources(weft PRIVATE art_store.cpp atlas.cpp pass_list.cpp slot_table.cpp)
target_sources(weft PRIVATE parameters.cpp stages.cpp)
target_sources(weft PRIVATE device_core.cpp draw_state.cpp graphics_device.cpp load_texture.cpp texture.cpp)
