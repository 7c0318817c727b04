# All but main is a library, so that the tests can play the game.
add_library(wick_game STATIC)
weft_sources(wick_game game.cpp hero.cpp menu.cpp scene.cpp screens.cpp sounds.cpp world.cpp)
target_include_directories(wick_game INTERFACE .)
target_link_libraries(wick_game PUBLIC weft::weft)
weft_autocompile_shaders(wick_game)
weft_own_target(wick_game)
weft_use_precompiled_header(wick_game optimised)

add_executable(wick main.cpp)
target_link_libraries(wick PRIVATE wick_game)
weft_own_target(wick)
weft_use_precompiled_header(wick optimised)
