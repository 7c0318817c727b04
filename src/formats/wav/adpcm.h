// The two 4-bit codings of WAV files. Each block starts afresh, with a header for each channel.
#pragma once

#include <array>
#include <vector>

#include "formats/common/byte_reader.h"

namespace weft::detail {

/// The weights, in 256ths, of the last sample and of the one before it.
using AdpcmPredictor = std::array<int, 2>;

/// The frames in a block of `bytes`; 0 if it lacks a whole header.
int imaAdpcmFrames(int bytes, int channels);
int microsoftAdpcmFrames(int bytes, int channels);

/// Each fills `out`, which has room for just the block's frames, interleaved. Throws FileError.
void decodeImaAdpcm(ByteReader block, int channels, std::span<float> out);
void decodeMicrosoftAdpcm(ByteReader block, int channels, std::span<const AdpcmPredictor> predictors,
                          std::span<float> out);

}  // namespace weft::detail
