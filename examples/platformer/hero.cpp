#include "hero.h"

namespace wick {
namespace {

constexpr double runSpeed = 1.625, swimSpeed = 1;
constexpr double groundGrip = 0.1875, airGrip = 0.125;
constexpr double gravity = 0.21875, jumpSpeed = 4.5, fallSpeed = 5;
/// How far under the surface its feet float.
constexpr double draught = 7;
/// A jump still counts this long after leaving a ledge, or before landing.
constexpr int graceTicks = 6;
constexpr int stunTicks = 18, shieldTicks = 90;

/// The y of the surface of the pool that holds `place`.
std::optional<double> waterSurface(const Map& level, Point place) {
    for (const MapObject& pool : level.layer("Water").objects) {
        if (pool.box().contains(place)) return pool.box().y;
    }
    return {};
}

}  // namespace

Hero::Hero(const Game& game, Point feet) : Actor{"fox", game.fox, "idle", feet}, game_{&game} {}

Hero::Stir Hero::update(const Controls& controls) {
    for (int* ticks : {&footing_, &jumpWanted_, &stunned_, &shielded_}) *ticks = std::max(*ticks - 1, 0);

    Stir stir;
    const std::optional<double> surface = waterSurface(game_->level, sprite.position);
    stir.splash = surface.has_value() != swimming_;
    swimming_ = surface.has_value();

    if (stunned_ == 0) run(controls.run);
    const bool jumped = jump(controls);
    fall(surface, controls.jumpHeld);
    const bool wasGrounded = grounded_;
    move();

    animation.play(pose());
    animate();
    sprite.alpha = shielded_ % 8 < 4 ? 1 : 0.4F;
    stir.dust = !swimming_ && (wasGrounded ? jumped || animation.reached("step") : grounded_);
    stir.jumped = jumped;
    return stir;
}

void Hero::run(double direction) {
    const double wanted = direction * (swimming_ ? swimSpeed : runSpeed);
    const double grip = grounded_ ? groundGrip : airGrip;
    velocity.x += std::clamp(wanted - velocity.x, -grip, grip);
    if (direction != 0) sprite.flipX = direction < 0;
}

bool Hero::jump(const Controls& controls) {
    if (grounded_ || (swimming_ && !jumping_)) footing_ = graceTicks;
    if (controls.jumpPressed) jumpWanted_ = graceTicks;
    if (footing_ == 0 || jumpWanted_ == 0 || stunned_ > 0) return false;
    bounce(jumpSpeed);
    jumpWanted_ = 0;
    jumping_ = true;
    return true;
}

void Hero::fall(std::optional<double> surface, bool jumpHeld) {
    jumping_ = jumping_ && velocity.y < 0;
    if (surface && !jumping_) {
        // A damped spring about the depth at which it floats.
        velocity.y = (velocity.y + (*surface + draught - sprite.position.y) * 0.012) * 0.88;
    } else {
        velocity.y = std::min(velocity.y + gravity * (jumping_ && !jumpHeld ? 2.5 : 1), fallSpeed);
    }
}

void Hero::move() {
    const Rect box = body(), level = game_->level.bounds();
    velocity.x = std::clamp(velocity.x, level.x - box.x, level.right() - box.right());
    const MapMove move = game_->ground.walk(box, velocity);
    sprite.position += move.moved;
    grounded_ = move.floor.has_value();
    if (move.wall) velocity.x = 0;
    if (move.floor || move.ceiling) velocity.y = 0;
}

void Hero::bounce(double speed) {
    velocity.y = -speed;
    grounded_ = jumping_ = false;
    footing_ = 0;
}

bool Hero::hurt() {
    if (shielded_ > 0) return false;
    bounce(3.5);
    velocity.x = sprite.flipX ? 1.25 : -1.25;
    stunned_ = stunTicks;
    shielded_ = shieldTicks;
    return true;
}

std::string_view Hero::pose() const {
    if (stunned_ > 0) return "hurt";
    if (swimming_) return "swim";
    if (!grounded_) return velocity.y < 0 ? "jump" : "fall";
    if (velocity.x != 0) return "run";
    return cheering ? "cheer" : "idle";
}

}  // namespace wick
