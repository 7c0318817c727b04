// The part of kept_sprites.h that a GPU reads as it is, and so is HLSL too. See record_macros.h.

/// All of a sprite but its place.
WEFT_RECORD(SpriteLook)
    WEFT_FIELD(Patch, patch)
    /// Straight alpha.
    WEFT_FIELD(Rgba8, tint)
    WEFT_FIELD(float, alpha)
    /// Its alpha on the last tick, less `alpha`.
    WEFT_FIELD(float, fade)
    /// In target pixels, plus 2^15.
    WEFT_FIELD(uint16, originX)
    WEFT_FIELD(uint16, originY)
WEFT_END

/// Where a sprite's origin is in its layer, in target pixels: `pixel + floor(fraction + step * SpriteMoment::back)`.
/// The pixel is whole and the rest is small, so a sprite far from (0, 0) is placed as finely as one near it. The pixels
/// are a list of their own, since the rest does not change while a sprite moves steadily by whole ones.
WEFT_RECORD(SpriteMotion)
    /// From 0 up to 1.
    WEFT_FIELD(Vec2, fraction)
    /// To its place on the last tick.
    WEFT_FIELD(Vec2, step)
WEFT_END

/// All that a pan, a fade or a frame between two ticks changes. It is laid out as a uniform must be.
WEFT_RECORD(SpriteMoment)
    /// A sprite with this pixel and motion is what the camera follows, and must round just as the camera did. It is at
    /// `followedEased`. One that only has the same place, and is not being eased, is at `followedStill`.
    WEFT_FIELD(IntPoint, followedPixel)
    WEFT_FIELD(Vec2, followedFraction)
    WEFT_FIELD(Vec2, followedStep)
    WEFT_FIELD(IntPoint, followedEased)
    WEFT_FIELD(IntPoint, followedStill)
    /// In target pixels, modulo 2^32. No sprite is 2^30 from it.
    WEFT_FIELD(IntPoint, scroll)
    /// The share of the way back to the last tick.
    WEFT_FIELD(float, back)
    /// The layer's: from 0 to 1, and with straight alpha.
    WEFT_FIELD(float, alpha)
    WEFT_FIELD(Rgba8, tint)
    /// Whether `KeptSprites::order` is used.
    WEFT_FIELD(uint, sorted)
WEFT_END
