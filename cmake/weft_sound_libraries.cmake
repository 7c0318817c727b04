# Few package managers have CMake packages for the sound decoders, so Weft and the games that link it find the files.
# Each becomes the target weft_sound::NAME.
function(_weft_import_sound_libraries mp3_decoder)
    set(names ogg vorbis vorbisfile ${mp3_decoder})
    # That one is a header alone.
    list(REMOVE_ITEM names miniaudio)
    foreach(name IN LISTS names)
        if(NOT TARGET weft_sound::${name})
            # A cross build has all of Vorbis in one library.
            string(REPLACE vorbisfile vorbis whole ${name})
            find_library(_weft_${name}_file NAMES ${name} ${whole} REQUIRED NO_CACHE)
            add_library(weft_sound::${name} UNKNOWN IMPORTED)
            set_target_properties(weft_sound::${name} PROPERTIES IMPORTED_LOCATION ${_weft_${name}_file})
        endif()
    endforeach()
endfunction()
