// Where texels are, for C++ and for HLSL; see seam/record_macros.h. Each record is a whole number of uint4s.

WEFT_CONSTANTS(Storage)
    WEFT_VALUE(AsTexture, 1)
    WEFT_VALUE(AsColors, 2)
    WEFT_VALUE(AsIndex8, 3)
    WEFT_VALUE(AsIndex32, 4)
WEFT_END_VALUES

/// A texture's line of the table. An Index8 address counts bytes; a GPU texture's is x + 65536 y.
WEFT_RECORD(TableEntry)
    WEFT_FIELD(uint, address)
    WEFT_FIELD(uint, stride)
    WEFT_FIELD(uint, holeIndex)
    WEFT_FIELD(uint, storage)
WEFT_END

/// A patch with the table looked up. Art and textures are addressed alike, so a turn is only a choice of steps.
WEFT_RECORD(Source)
    /// The top left texel as shown, and the steps to the right (x) and down (y).
    WEFT_FIELD(uint, address)
    WEFT_FIELD(IntPoint, steps)
    WEFT_FIELD(uint, storage)
    WEFT_FIELD(uint, paletteAddress)
    WEFT_FIELD(uint, paletteLength)
    WEFT_FIELD(uint, holeIndex)
    WEFT_FIELD(uint, unused)
WEFT_END
