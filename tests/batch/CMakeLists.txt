# The 2D contract. It needs no SDL, Renderer or FreeType, so it runs on every back end, Direct2D included.
weft_test(batch suite.cpp ascii_test.cpp device_test.cpp sprite_test.cpp drawing_test.cpp)
