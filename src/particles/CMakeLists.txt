target_sources(weft_world PRIVATE sprite_emitter.cpp)
weft_repeatable_sources(weft_world particle_looks.cpp swarm.cpp)
