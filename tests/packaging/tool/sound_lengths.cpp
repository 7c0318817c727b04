// Prints how long each sound file is, with weft::audio alone.
#include <weft/audio.h>

#include <cstdio>

int main(int count, char** arguments) try {
    for (int i = 1; i < count; ++i) std::printf("%g;", weft::SoundMixer::loadSound(arguments[i]).seconds());
} catch (const std::exception& error) {
    std::puts(error.what());
    return 1;
}
