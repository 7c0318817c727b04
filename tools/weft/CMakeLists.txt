find_package(CLI11 2.4 REQUIRED CONFIG)

add_executable(weft_command)
weft_sources(weft_command
    ascii.cpp command.cpp console.cpp demo.cpp effect_option.cpp progress.cpp render.cpp subject.cpp view.cpp
    APART info.cpp main.cpp)
weft_own_target(weft_command)
set_target_properties(weft_command PROPERTIES OUTPUT_NAME weft)
target_include_directories(weft_command PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(weft_command PRIVATE weft CLI11::CLI11 nlohmann_json::nlohmann_json)
# Parsing a command line or printing JSON takes no time; optimising their libraries does.
set_source_files_properties(main.cpp info.cpp PROPERTIES
    COMPILE_DEFINITIONS "WEFT_VERSION=\"${PROJECT_VERSION}\""
    COMPILE_OPTIONS $<$<NOT:$<BOOL:${MSVC}>>:-O0>)
if(WIN32)
    _weft_windows_resources(weft_command ${PROJECT_SOURCE_DIR}/cmake/default_icon.png)
endif()

add_subdirectory(starter)

add_subdirectory(demo)
target_link_libraries(weft_command PRIVATE weft_demo)
