weft_sources(weft_world map_collider.cpp mover.cpp probes.cpp solids.cpp)
