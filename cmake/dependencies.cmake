# Everything that the library links. No type from these appears in a public header.
# In a cross build, each find_package builds the version that cross/packages.cmake pins.
find_package(Threads REQUIRED)
find_package(hwy 1.3 REQUIRED CONFIG)
find_package(SDL3 3.4 REQUIRED CONFIG)
find_package(PNG REQUIRED)
find_package(ZLIB REQUIRED)
find_package(zstd REQUIRED CONFIG)
find_package(pugixml REQUIRED CONFIG)
find_package(nlohmann_json 3.11 REQUIRED CONFIG)
find_package(Freetype REQUIRED)
find_package(GIF REQUIRED)
find_package(xxHash QUIET CONFIG)
find_path(WEFT_XXHASH_INCLUDE_DIR xxhash.h REQUIRED NO_CACHE)
