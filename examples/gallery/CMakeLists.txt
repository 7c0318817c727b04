add_executable(effect_gallery effect_gallery.cpp)
weft_own_target(effect_gallery)
target_link_libraries(effect_gallery PRIVATE weft::weft)
target_compile_options(effect_gallery PRIVATE $<$<NOT:$<BOOL:${MSVC}>>:-O0>)
