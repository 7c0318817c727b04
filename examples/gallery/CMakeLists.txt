weft_example(effect_gallery effect_gallery.cpp)
