find_package(CLI11 2.4 REQUIRED CONFIG)

# Reading arguments and printing JSON take no time; optimising their libraries does.
add_executable(weft_command)
weft_sources(weft_command command.cpp demo.cpp main.cpp)
weft_own_target(weft_command)
set_target_properties(weft_command PROPERTIES OUTPUT_NAME weft)
target_compile_options(weft_command PRIVATE $<$<NOT:$<BOOL:${MSVC}>>:-O0>)
target_compile_definitions(weft_command PRIVATE "WEFT_VERSION=\"${PROJECT_VERSION}\"")
target_include_directories(weft_command PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(weft_command PRIVATE weft weft_demo CLI11::CLI11)
if(WIN32)
    _weft_windows_resources(weft_command ${PROJECT_SOURCE_DIR}/cmake/default_icon.png)
endif()
add_subdirectory(demo)
if(WEFT_TOUR_ONLY)
    return()
endif()

weft_sources(weft_command effect_option.cpp info.cpp progress.cpp starter/new.cpp view.cpp)
weft_use_precompiled_header(weft_command unoptimised)
target_link_libraries(weft_command PRIVATE weft_command_pixels nlohmann_json::nlohmann_json)
if(TARGET weft_shader_reload)
    # The games that it makes link this.
    add_dependencies(weft_command weft_shader_reload)
endif()

# The parts that loop over pixels.
add_library(weft_command_pixels OBJECT)
weft_sources(weft_command_pixels ascii.cpp console.cpp render.cpp subject.cpp)
weft_own_target(weft_command_pixels)
weft_use_precompiled_header(weft_command_pixels optimised)
target_include_directories(weft_command_pixels PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(weft_command_pixels PRIVATE weft)

add_subdirectory(starter)
