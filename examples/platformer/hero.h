// How the fox runs, jumps and swims.
#pragma once

#include "actor.h"

namespace wick {

struct Controls {
    /// From -1, left, to 1.
    double run = 0;
    bool jumpPressed = false;
    bool jumpHeld = false;
};

class Hero : public Actor {
public:
    /// What a tick did that deserves a puff, a splash or a sound.
    struct Stir {
        bool dust = false;
        bool splash = false;
        bool jumped = false;
    };

    Hero(const Game& game, Point feet);

    Stir update(const Controls& controls);
    /// Throws it upwards, whether or not the jump button is held.
    void bounce(double speed);
    /// Knocks it back, unless it was hurt a moment ago. Returns whether it did.
    bool hurt();

    bool grounded() const { return grounded_; }
    bool swimming() const { return swimming_; }

    /// It celebrates whenever it stands still.
    bool cheering = false;

private:
    void run(double direction);
    bool jump(const Controls& controls);
    void fall(std::optional<double> surface, bool jumpHeld);
    void move();
    std::string_view pose() const;

    const Game* game_;
    bool grounded_ = true;
    bool swimming_ = false;
    /// It is rising from a jump of its own, which letting go cuts short.
    bool jumping_ = false;
    // Ticks left.
    int footing_ = 0;
    int jumpWanted_ = 0;
    int stunned_ = 0;
    int shielded_ = 0;
};

}  // namespace wick
