weft_sources(weft_world level_collision.cpp level_layers.cpp level_reload.cpp level_store.cpp map_world.cpp)
