target_sources(weft PRIVATE camera.cpp)
