// When a transition closes, makes its change and opens. covers.cpp draws it.
#include <weft/transitions.h>

#include "app/engine_state.h"
#include "app/transitions/covers.h"
#include "device/checks.h"
#include "effects/kinds.h"

namespace weft {
namespace detail {
namespace {

/// A sum of ticks that falls short of a time by less than this has reached it.
constexpr double timeSlack = 1e-9;

void checkTransition(const TransitionOptions& options) {
    checkKnown(options.cover, TransitionCover::Custom, "TransitionCover");
    checkKnown(options.easing, EasingCurve::InOutBounce, "EasingCurve");
    for (const double seconds : {options.closeSeconds, options.holdSeconds, options.openSeconds}) {
        checkRange("a transition's time in seconds", seconds, 0, 3600);
    }
    const double length = Point{options.direction}.length();
    if (!std::isfinite(length) || length == 0) fail<std::invalid_argument>("a wipe's direction is zero or not finite");
    checkRange("an iris's distance from the viewport's corner", options.center.value_or(Point{}).length(), 0, 1e9);
    if (options.cover == TransitionCover::Custom && !options.effect) {
        fail<std::invalid_argument>("a Custom transition needs an effect");
    }
}

class TransitionPlayer final : public Curtain {
public:
    explicit TransitionPlayer(Renderer& renderer) : renderer_{renderer} {}

    bool playing() const { return phase_ != Phase::Idle; }

    bool play(const TransitionOptions& options, std::function<void()> change) {
        if (phase_ == Phase::Closing) return false;
        options_ = options;
        change_ = std::move(change);
        phase_ = Phase::Closing;
        holdLeft_ = options.holdSeconds;
        if (options.closeSeconds == 0) before_ = progress_ = 1;
        return true;
    }

    void tick(double seconds) override {
        before_ = progress_;
        if (phase_ == Phase::Idle) {
            // It holds pictures of the window's size.
            effect_.reset();
        } else if (phase_ == Phase::Closing && progress_ < 1) {
            progress_ = 1 - shortened(1 - progress_, seconds, options_.closeSeconds);
            // The change may stall to load a level, and the frame that stays up meanwhile should be all covered.
            if (progress_ == 1) before_ = 1;
        } else if (phase_ == Phase::Closing) {
            phase_ = Phase::Holding;
            if (const std::function<void()> change = std::exchange(change_, {})) change();
        } else if (holdLeft_ > timeSlack) {
            holdLeft_ -= seconds;
        } else {
            progress_ = shortened(progress_, seconds, options_.openSeconds);
            phase_ = progress_ > 0 ? Phase::Opening : Phase::Idle;
        }
    }

    bool pausesState() const override {
        return options_.pausesState && (phase_ == Phase::Closing || phase_ == Phase::Holding);
    }
    bool showing() const override { return shownProgress() > 0; }

    void drawOverWindow(SpriteBatch& batch) override { draw(batch, windowGrid()); }
    void drawOverPicture(SpriteBatch& batch) override {
        draw(batch, {renderer_.viewport().size(), renderer_.device().viewport()});
    }

private:
    enum class Phase : std::uint8_t { Idle, Closing, Holding, Opening };

    /// What is left of a `share` of something that takes `whole` seconds, `seconds` later.
    static double shortened(double share, double seconds, double whole) {
        return share * whole - seconds > timeSlack ? share - seconds / whole : 0;
    }

    double shownProgress() const { return std::lerp(before_, progress_, renderer_.tickAlpha()); }

    ViewGrid windowGrid() const {
        const PixelSize viewport = renderer_.viewport().size();
        const IntRect picture =
            presentationRect(renderer_.device().screenSize(), viewport, renderer_.fitMode(), renderer_.pixelAspect());
        return {viewport, picture.empty() ? IntRect::of(viewport) : picture};
    }

    void draw(SpriteBatch& batch, const ViewGrid& grid) {
        const double covered = std::clamp(eased(options_.easing, shownProgress()), 0.0, 1.0);
        GraphicsDevice& device = renderer_.device();
        if (options_.effect) {
            DeviceCore& core = *coreOf(device);
            if (!effect_) effect_.emplace(core);
            effect_->apply(options_.effect(static_cast<float>(covered)), backBufferOf(core), grid,
                           renderer_.evaluationGrid());
        }
        const bool opening = phase_ == Phase::Opening || phase_ == Phase::Idle;
        drawCover(batch, options_, covered, opening, grid, windowGrid().cellsOn(device.screenSize()));
    }

    Renderer& renderer_;
    TransitionOptions options_;
    std::function<void()> change_;
    Phase phase_ = Phase::Idle;
    /// From 0 (open) to 1 (covered), before easing: on this tick, and on the one before.
    double progress_ = 0, before_ = 0;
    double holdLeft_ = 0;
    std::optional<TargetEffect> effect_;
};

}  // namespace
}  // namespace detail

bool playTransition(GameEngine& engine, const TransitionOptions& options, std::function<void()> change) {
    detail::checkTransition(options);
    std::unique_ptr<detail::Curtain>& curtain = engine.state().painter.curtain;
    if (!curtain) curtain = std::make_unique<detail::TransitionPlayer>(engine.renderer());
    return static_cast<detail::TransitionPlayer&>(*curtain).play(options, std::move(change));
}

bool transitionPlaying(const GameEngine& engine) {
    const std::unique_ptr<detail::Curtain>& curtain = engine.state().painter.curtain;
    return curtain && static_cast<const detail::TransitionPlayer&>(*curtain).playing();
}

}  // namespace weft
