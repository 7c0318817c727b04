# The files that `weft new` writes, as initialisers for new.cpp: where each goes, and its text.
set(sources CMakeLists.txt.in CMakePresets.json.in gitignore.in lantern.frag.hlsl main.cpp.in run.in)
set(places CMakeLists.txt CMakePresets.json .gitignore shaders/lantern.frag.hlsl src/main.cpp run)
set(initializers "")
foreach(source place IN ZIP_LISTS sources places)
    file(READ ${source} content)
    string(REPLACE %VERSION% ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR} content "${content}")
    string(APPEND initializers "{\"${place}\", R\"starter(${content})starter\"},\n")
endforeach()
file(CONFIGURE OUTPUT starter.inc CONTENT "@initializers@" @ONLY)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${sources})

target_include_directories(weft_command PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
