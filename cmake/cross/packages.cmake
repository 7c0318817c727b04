# The dependencies of a cross build. weft_cross_package(PACKAGE ...) declares what find_package(PACKAGE) gives:
#
#   NAME name            Names its folder in the cache and in a game's licenses folder
#   DEBIAN file sha256   The original archive of Debian 13's source package
#   MAKERS url [sha256]  The makers' archive of the same version, with its checksum if Debian has repacked it
#   NOTICES files        Its licence notices; with NOT_IN_GAMES, packaged games do not carry them
#   NEEDS packages       What it includes and links
#   RENAME from to...    Done in the source first
#   HEADERS paths        Copied into its include folder, as is config/NAME here. `a/` gives the contents of `a`
#   TARGETS targets      What to link
#
# It is then headers alone, or is compiled in one of two ways:
#
#   SOURCES globs        Only these, with its folders INCLUDES, the compiler's FLAGS, and PUBLIC_DEFINITIONS for users too
#   CMAKE options        By its own CMake project, whose installed package defines TARGETS

weft_cross_package(CLI11 NAME cli11
    DEBIAN cli11_2.4.1+ds.orig.tar.xz 0b8fbf2398875f15f30a675c7f412123a2aaa38df2863e991de72004fd5f1292
    MAKERS https://github.com/CLIUtils/CLI11/archive/refs/tags/v2.4.1.tar.gz
        73b7ec52261ce8fe980a29df6b4ceb66243bb0b779451dbd3d014cfec9fdbb58
    NOTICES LICENSE NOT_IN_GAMES
    TARGETS CLI11::CLI11 HEADERS include/)

weft_cross_package(FastFloat NAME fast-float
    DEBIAN fast-float_8.0.0.orig.tar.gz f312f2dc34c61e665f4b132c0307d6f70ad9420185fa831911bc24408acf625d
    MAKERS https://github.com/fastfloat/fast_float/archive/refs/tags/v8.0.0.tar.gz
    NOTICES LICENSE-MIT
    HEADERS include/)

weft_cross_package(Freetype NAME freetype
    DEBIAN freetype_2.13.3+dfsg.orig.tar.xz 686ec73cbf6783b245dd068a09ce807b729ac0f8a46dd70f7867923c32fdf4de
    MAKERS https://download.savannah.gnu.org/releases/freetype/freetype-2.13.3.tar.xz
        0550350666d427c74daeb85d5ac7bb353acba5f76956395995311a9c6f063289
    NOTICES LICENSE.TXT docs/FTL.TXT NEEDS ZLIB
    TARGETS Freetype::Freetype HEADERS include/
    SOURCES src/base/ftbase.c src/base/ftbitmap.c src/base/ftdebug.c src/base/ftinit.c src/base/ftmm.c src/base/ftsystem.c
        src/autofit/autofit.c src/cff/cff.c src/gzip/ftgzip.c src/psaux/psaux.c src/pshinter/pshinter.c
        src/psnames/psnames.c src/raster/raster.c src/sfnt/sfnt.c src/smooth/smooth.c src/truetype/truetype.c
    FLAGS -DFT2_BUILD_LIBRARY -DFT_CONFIG_OPTION_SYSTEM_ZLIB -DFT_CONFIG_MODULES_H="weft_freetype_modules.h")

weft_cross_package(GIF NAME giflib
    DEBIAN giflib_5.2.2.orig.tar.gz be7ffbd057cadebe2aa144542fd90c6838c6a083b5e8a9048b8ee3b66b29d5fb
    MAKERS https://downloads.sourceforge.net/giflib/giflib-5.2.2.tar.gz
    NOTICES COPYING
    TARGETS GIF::GIF HEADERS gif_lib.h
    SOURCES dgif_lib.c egif_lib.c gif_err.c gif_hash.c gifalloc.c openbsd-reallocarray.c)

weft_cross_package(GTest NAME googletest
    DEBIAN googletest_1.16.0.orig.tar.gz 2f54382b5d13d6cd0be2afc524f1e510d37f8ba78c2d439c5bea64ef37e30d01
    MAKERS https://github.com/google/googletest/releases/download/v1.16.0/googletest-1.16.0.tar.gz
        78c676fc63881529bf97bf9d45948d905a66833fbfa5318ea2cd7478cb98f399
    NOTICES LICENSE NOT_IN_GAMES
    TARGETS GTest::gtest GTest::gtest_main HEADERS googletest/include/
    SOURCES googletest/src/gtest-all.cc googletest/src/gtest_main.cc INCLUDES googletest FLAGS -O0)

# Shaping alone, since FreeType reads the font. HB_TINY would also drop `kern` tables and the placing of marks by their size.
weft_cross_package(harfbuzz NAME harfbuzz
    DEBIAN harfbuzz_10.2.0.orig.tar.xz 620e3468faec2ea8685d32c46a58469b850ef63040b3565cde05959825b48227
    MAKERS https://github.com/harfbuzz/harfbuzz/releases/download/10.2.0/harfbuzz-10.2.0.tar.xz
    NOTICES COPYING src/ms-use/COPYING
    TARGETS harfbuzz::harfbuzz HEADERS src/
    SOURCES src/harfbuzz.cc
    FLAGS -Os -fno-rtti -DHB_LEAN -DHB_NO_AAT -DHB_NO_BORING_EXPANSION -DHB_NO_FALLBACK_SHAPE
        -DHB_NO_OT_FONT -DHB_NO_UCD_UNASSIGNED -DHB_OPTIMIZE_SIZE_MORE -DHAVE_CONFIG_OVERRIDE_H)

weft_cross_package(hwy NAME highway
    DEBIAN highway_1.2.0.orig.tar.gz 7e0be78b8318e8bdbf6fa545d2ecb4c90f947df03f7aadc42c1967f019e63343
    MAKERS https://github.com/google/highway/archive/refs/tags/1.2.0.tar.gz
    NOTICES LICENSE LICENSE-BSD3
    TARGETS hwy::hwy HEADERS hwy
    SOURCES hwy/abort.cc hwy/aligned_allocator.cc hwy/per_target.cc hwy/targets.cc INCLUDES .
    PUBLIC_DEFINITIONS HWY_STATIC_DEFINE)

# Only the decoder.
weft_cross_package(JPEG NAME libjpeg-turbo
    DEBIAN libjpeg-turbo_2.1.5.orig.tar.gz 254f3642b04e309fee775123133c6464181addc150499561020312ec61c1bf7c
    MAKERS https://github.com/libjpeg-turbo/libjpeg-turbo/archive/refs/tags/2.1.5.tar.gz
    NOTICES LICENSE.md README.ijg
    RENAME jmorecfg.h jmorecfg_whole.h jversion.h.in jversion.h
    TARGETS JPEG::JPEG HEADERS jerror.h jmorecfg_whole.h jpeglib.h
    SOURCES jcomapi.c jdapimin.c jdapistd.c jdatasrc.c jdcoefct.c jdcolor.c jddctmgr.c jdhuff.c jdinput.c jdmainct.c
        jdmarker.c jdmaster.c jdphuff.c jdpostct.c jdsample.c jerror.c jidctint.c jmemmgr.c jmemnobs.c jsimd_none.c jutils.c
    FLAGS -Os -DNO_GETENV -DNO_PUTENV)

weft_cross_package(miniaudio NAME miniaudio
    DEBIAN miniaudio_0.11.22+dfsg.orig.tar.gz c16866ce5071744f60874f9b0e0c2dbee2dfea96ac2c43a06a02cd1df23a019c
    MAKERS https://github.com/mackron/miniaudio/archive/refs/tags/0.11.22.tar.gz
        bcb07bfb27e6fa94d34da73ba2d5642d4940b208ec2a660dbf4e52e6b7cd492f
    NOTICES LICENSE
    HEADERS miniaudio.h)

weft_cross_package(nlohmann_json NAME nlohmann-json
    DEBIAN nlohmann-json3_3.11.3.orig.tar.gz 0d8ef5af7f9794e3263480193c491549b2ba6cc74bb018906202ada498a79406
    MAKERS https://github.com/nlohmann/json/archive/refs/tags/v3.11.3.tar.gz
    NOTICES LICENSE.MIT
    TARGETS nlohmann_json::nlohmann_json HEADERS single_include/)

weft_cross_package(Ogg NAME ogg
    DEBIAN libogg_1.3.5.orig.tar.xz c4d91be36fc8e54deae7575241e03f4211eb102afb3fc0775fbbc1b740016705
    MAKERS https://downloads.xiph.org/releases/ogg/libogg-1.3.5.tar.xz
    NOTICES COPYING
    TARGETS Ogg::ogg HEADERS include/
    SOURCES src/bitwise.c src/framing.c)

weft_cross_package(PNG NAME libpng
    DEBIAN libpng1.6_1.6.48.orig.tar.gz b17e99026055727e8cba99160c3a9a7f9af788e9f786daeadded5a42243f1dd0
    MAKERS https://downloads.sourceforge.net/project/libpng/libpng16/1.6.48/libpng-1.6.48.tar.xz
        46fd06ff37db1db64c0dc288d78a3f5efd23ad9ac41561193f983e20937ece03
    NOTICES LICENSE NEEDS ZLIB
    RENAME scripts/pnglibconf.h.prebuilt pnglibconf.h
    TARGETS PNG::PNG HEADERS png.h pngconf.h pnglibconf.h
    SOURCES png.c pngerror.c pngget.c pngmem.c pngr*.c pngset.c pngtrans.c pngw*.c)

weft_cross_package(pugixml NAME pugixml
    DEBIAN pugixml_1.14.orig.tar.gz 610f98375424b5614754a6f34a491adbddaaec074e9044577d965160ec103d2e
    MAKERS https://github.com/zeux/pugixml/archive/refs/tags/v1.14.tar.gz
    NOTICES LICENSE.md
    TARGETS pugixml::pugixml HEADERS src/
    SOURCES src/pugixml.cpp PUBLIC_DEFINITIONS PUGIXML_NO_XPATH)

# Debian's copy lacks the compiled shaders of SDL's Direct3D code, so the GPU driver is Vulkan alone. Its headers serve
# to tell a software driver from a real one.
weft_cross_package(SDL3 NAME sdl3
    DEBIAN libsdl3_3.2.10+ds.orig.tar.xz dede2b1f08d2a7c6c5ec558258de75c846c5e3ea5e5687f8b2f9d896c8467335
    MAKERS https://github.com/libsdl-org/SDL/releases/download/release-3.2.10/SDL3-3.2.10.tar.gz
        f87be7b4dec66db4098e9c167b2aa34e2ca10aeb5443bdde95ae03185ed513e0
    NOTICES LICENSE.txt src/hidapi/LICENSE-bsd.txt src/video/yuv2rgb/LICENSE
    TARGETS SDL3::SDL3 HEADERS src/video/khronos/vulkan src/video/khronos/vk_video
    CMAKE -DSDL_TEST_LIBRARY=OFF -DSDL_RENDER=OFF -DSDL_OPENGL=OFF -DSDL_OPENGLES=OFF -DSDL_CAMERA=OFF -DSDL_DIALOG=OFF
        -DSDL_POWER=OFF -DSDL_SENSOR=OFF)

# One library holds libvorbis, less its encoder's set-up, and libvorbisfile.
weft_cross_package(Vorbis NAME vorbis
    DEBIAN libvorbis_1.3.7.orig.tar.gz 0e982409a9c3fc82ee06e08205b1355e5c6aa4c36bca58146ef399621b0ce5ab
    MAKERS https://downloads.xiph.org/releases/vorbis/libvorbis-1.3.7.tar.gz
    NOTICES COPYING NEEDS Ogg
    TARGETS Vorbis::vorbisfile HEADERS include/
    SOURCES lib/analysis.c lib/bitrate.c lib/block.c lib/codebook.c lib/envelope.c lib/floor?.c lib/info.c lib/lpc.c
        lib/lsp.c lib/mapping0.c lib/mdct.c lib/psy.c lib/registry.c lib/res0.c lib/sharedbook.c lib/smallft.c
        lib/synthesis.c lib/vorbisfile.c lib/window.c)

weft_cross_package(xxHash NAME xxhash
    DEBIAN xxhash_0.8.3.orig.tar.gz aae608dfe8213dfd05d909a57718ef82f30722c392344583d3f39050c7f29a80
    MAKERS https://github.com/Cyan4973/xxHash/archive/refs/tags/v0.8.3.tar.gz
    NOTICES LICENSE
    HEADERS xxhash.h)

weft_cross_package(ZLIB NAME zlib
    DEBIAN zlib_1.3.dfsg+really1.3.1.orig.tar.gz 60dd315c07f616887caa029408308a018ace66e3d142726a97db164b3b8f69fb
    MAKERS https://github.com/madler/zlib/releases/download/v1.3.1/zlib-1.3.1.tar.gz
        9a93b2b7dfdac77ceba5a558a580e74667dd6fede4585b91eefb60f03b72df23
    NOTICES LICENSE
    TARGETS ZLIB::ZLIB HEADERS zconf.h zlib.h
    SOURCES adler32.c compress.c crc32.c deflate.c inffast.c inflate.c inftrees.c trees.c uncompr.c zutil.c)

set(_weft_zstd
    DEBIAN libzstd_1.5.7+dfsg.orig.tar.xz 0c092ef267edce57ba7f3f2645c861f72eaf5e76273c6c3632869423464b90a5
    MAKERS https://github.com/facebook/zstd/releases/download/v1.5.7/zstd-1.5.7.tar.gz
        eb33e51f49a15e023950cd7825ca74a4a2b43db8354825ac24fc1b7ee09e6fa3
    NOTICES LICENSE)
weft_cross_package(zstd NAME zstd ${_weft_zstd}
    TARGETS zstd::libzstd HEADERS lib/zstd.h lib/zstd_errors.h
    SOURCES lib/common/*.c lib/decompress/*.c FLAGS -DZSTD_DISABLE_ASM -DDYNAMIC_BMI2=0)
# Only the tests compress.
weft_cross_package(zstd_compressor NAME zstd-compressor ${_weft_zstd} NOT_IN_GAMES NEEDS zstd
    TARGETS zstd::compressor SOURCES lib/compress/*.c FLAGS -O0 -DZSTD_NO_INLINE -DDYNAMIC_BMI2=0)
