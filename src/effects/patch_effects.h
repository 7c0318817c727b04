// Effects on pieces of art. Each piece is drawn into a cell of a scratch atlas and processed there, with all the others
// in the same passes, and is then an ordinary patch again. Pieces that would come out alike share a cell, and a result
// may be kept for as long as its art and its steps stay the same.
#pragma once

#include "device/piece_cache.h"
#include "effects/canvas.h"

namespace weft::detail {

class PatchEffects {
public:
    struct Cell {
        std::size_t index = 0;
        /// What the result covers, in pixels from the top left of the art as it shows.
        IntRect extent{};
    };

    explicit PatchEffects(PassList& passes, const CurveMasks* baked = nullptr)
        : passes_{passes}, maker_{passes.core(), passes.arena(), baked}, runner_{passes} {}

    /// Starts a new set of pieces, whose results have `fineness` texels to a pixel of art.
    void begin(int fineness = 1);
    /// Nothing if the effects would not change the art. Throws std::invalid_argument for anything wrong in them.
    std::optional<Cell> add(const seam::Patch& art, EffectList effects, bool straightAlpha = false);
    bool empty() const { return pieces_.empty(); }
    /// Takes back the last piece, which turned out not to show.
    void removeLast();
    /// Adds the passes. Results are looked for in `kept`, and put there; it is of targets, and its round has begun.
    void run(PieceCache& kept);
    /// A piece's result, after `run`.
    const seam::Patch& patch(const Cell& cell) const { return pieces_[pieces_[cell.index].original].result; }
    /// Lets later passes use the atlases, once the results have been drawn.
    void end();

private:
    struct Piece {
        seam::Patch art;
        bool straightAlpha;
        IntRect extent;
        std::size_t firstStep, stepCount;
        /// The first piece that has the same art and steps.
        std::size_t original;
        std::uint64_t key = 0;
        seam::Patch result{};
    };

    std::span<Step> stepsOf(const Piece& piece) { return std::span{steps_}.subspan(piece.firstStep, piece.stepCount); }
    std::uint64_t keyOf(const Piece& piece);
    /// Sets each piece's key and original, and returns the originals that `kept` does not have.
    std::span<Piece*> piecesToMake(PieceCache& kept);
    /// Draws each piece's art where the quad of the same number says.
    void drawArt(std::span<Piece*> pieces, std::span<const seam::Quad> quads, seam::TextureId atlas, IntRect clip);
    /// Copies what fits into `kept`, and makes the copies the results.
    void keep(std::span<Piece*> pieces, PieceCache& kept);

    PassList& passes_;
    StepMaker maker_;
    StepRunner runner_;
    int fineness_ = 1;
    std::vector<Piece> pieces_;
    std::vector<Step> steps_;
    std::vector<seam::TextureId> atlases_;
    /// A page of the cache that the passes of `round` write to, and its version before them.
    struct Promise {
        seam::TextureId page;
        std::uint64_t version, round;
    };
    std::optional<Promise> promise_;
};

}  // namespace weft::detail
