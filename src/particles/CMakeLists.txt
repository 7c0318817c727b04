weft_sources(weft_world particle_looks.cpp sprite_emitter.cpp)
weft_repeatable_sources(weft_world swarm.cpp)
