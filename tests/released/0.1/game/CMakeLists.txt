add_library(listed_shaders STATIC)
target_link_libraries(listed_shaders PUBLIC weft::weft)
weft_add_shaders(listed_shaders weather shaders/heat_haze.frag.hlsl)

add_executable(game main.cpp shaders.cpp)
target_link_libraries(game PRIVATE weft::weft listed_shaders)
target_compile_definitions(game PRIVATE NDEBUG)
weft_autocompile_shaders(game)
weft_package_game(game ASSETS assets credits.txt LICENSES notice.txt)
