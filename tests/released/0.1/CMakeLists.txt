cmake_minimum_required(VERSION 3.25)
project(released LANGUAGES CXX)

option(BARE_HEADERS "Compile each header with no standard header before it" OFF)

# No language standard is named here: linking Weft must ask for it.
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
find_package(weft 0.1 REQUIRED)

# GCC only warns of this, and it is how a field whose type has changed shows.
add_compile_options(-Werror=narrowing)

# ---- The library, from a debug build with no shaders of its own. Its sources are one unit, to parse Weft once.

add_executable(library
    library/standard_names.cpp
    library/batch.cpp
    library/defaults.cpp
    library/depth.cpp
    library/effects.cpp
    library/engine.cpp
    library/enums.cpp
    library/fields.cpp
    library/frames.cpp
    library/images.cpp
    library/input.cpp
    library/main.cpp
    library/maps.cpp
    library/settings.cpp
    library/sheets.cpp
    library/values.cpp
    library/game_names.cpp)
target_link_libraries(library PRIVATE weft::weft)
target_compile_options(library PRIVATE -UNDEBUG)
set_target_properties(library PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)

# Never built: it gives each source its own entry in compile_commands.json, for clang-tidy.
get_target_property(sources library SOURCES)
add_library(library_apart OBJECT EXCLUDE_FROM_ALL ${sources})
target_link_libraries(library_apart PRIVATE weft::weft)

# ---- A release build of a game, with shaders and a package.

add_subdirectory(game)

# ---- Each header on its own, with names that it must declare.

set(headers
    actions:ActionMap,Button animated_palette:AnimatedPalette animation:Animation,SpriteSheet
    ascii:AsciiPostProcessEffect,AsciiQuantizeMode aseprite:AsepriteFile,loadImage assets:assetPath
    atlas:AtlasManifest backend:BackendKind batch_states:BlendState blend_equation:BlendEquation button:Button
    camera:Camera color:Rgba8 containers:Items cpu_shader:CpuShaderJob depth:DepthScene,DepthArt depth_art:DepthArt
    display_filter:DisplayFilter effect:Effect,ScreenSpaceEffect effect_kinds:ScreenSpaceEffectKind
    engine_config:EngineConfig error:FileError file_source:FileSource font:Font frame:FrameDrawState,Sprite
    game_engine:GameEngine,GameState,Input,Renderer,SettingsManager,SpriteBatch game_state:GameState geometry:Point
    gif:GifWriter graphics_device:GraphicsDevice hot_reload:HotReload image:Image input:Input input_script:InputScript
    key:Key limits:limits::textureSize log:setLogHandler map:Map,Camera map_data:readMap map_grid:MapGrid
    output:DisplayFilter,FitMode,SamplingMode png:loadPng properties:Properties region:Region
    render_stats:RenderStats renderer:Renderer,FrameDrawState settings:SettingsManager shader:ShaderVariants
    shape:ShapePoints sprite:Sprite sprite_batch:SpriteBatch,Font,GraphicsDevice,Texture2D
    sprite_sheet:SpriteSheet testing:comparePictures texture:Texture2D timeline:AnimationTag
    timestep:TimestepManager transform:Transform viewport:ViewportResolution window:Window)

add_library(headers OBJECT)
target_link_libraries(headers PRIVATE weft::weft)
foreach(entry IN LISTS headers)
    string(REGEX MATCH "^([a-z_]+):(.+)$" entry ${entry})
    set(header ${CMAKE_MATCH_1})
    string(REPLACE "," ", weft::" names ${CMAKE_MATCH_2})
    file(CONFIGURE OUTPUT alone/${header}.cpp CONTENT "#include <weft/${header}.h>\nusing weft::${names};\n")
    target_sources(headers PRIVATE ${PROJECT_BINARY_DIR}/alone/${header}.cpp)
endforeach()
set_target_properties(headers PROPERTIES EXPORT_COMPILE_COMMANDS OFF DISABLE_PRECOMPILE_HEADERS ${BARE_HEADERS})
if(NOT BARE_HEADERS)
    # Twice as fast, but blind to a header that forgets one of these. A compiler cache would parse them all again.
    target_precompile_headers(headers PRIVATE
        <algorithm> <array> <cmath> <filesystem> <functional> <memory> <optional> <ranges> <span> <string> <vector>)
    set_target_properties(headers PROPERTIES CXX_COMPILER_LAUNCHER "")
endif()
