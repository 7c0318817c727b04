#include "particles/particle_looks.h"

#include <tuple>

#include "core/files.h"
#include "core/text.h"

namespace weft::detail {
namespace {

/// Rounds a number that is not negative. Baseline x86-64 has no instruction for std::lround.
int nearestWhole(float number) { return static_cast<int>(2 * number + 1) / 2; }

/// The two of `stops` that `share` of the way lies between, and how far it is from the first to the second.
template <class T>
std::tuple<T, T, float> stopsAround(const std::vector<T>& stops, float share, T ifNone) {
    if (stops.empty()) return {ifNone, ifNone, 0};
    const float place = share * static_cast<float>(stops.size() - 1);
    const std::size_t before = std::min(static_cast<std::size_t>(place), stops.size() - 1);
    return {stops[before], stops[std::min(before + 1, stops.size() - 1)], place - static_cast<float>(before)};
}

Rgba8 tintAt(const std::vector<Rgba8>& stops, float share) {
    const auto [from, to, part] = stopsAround(stops, share, colors::white);
    const auto mixed = [by = part](float a, float b) { return std::uint8_t(nearestWhole(a + (b - a) * by)); };
    return {mixed(from.r, to.r), mixed(from.g, to.g), mixed(from.b, to.b), mixed(from.a, to.a)};
}

float growthAt(const std::vector<double>& stops, float share) {
    const auto [from, to, part] = stopsAround(stops, share, 1.0);
    return static_cast<float>(from + (to - from) * part);
}

}  // namespace

double largestSize(const SpriteEmitterOptions& options) {
    return options.size.most * (options.sizeOverLife.empty() ? 1 : std::ranges::max(options.sizeOverLife));
}

void ParticleLooks::configure(Renderer& renderer, const SpriteEmitterOptions& options) {
    if (!options.tag.empty() && (!options.sheet || options.sheet->findTag(options.tag) == nullptr)) {
        fail<std::invalid_argument>("there is no tag \"", printable(options.tag), "\" for the particles in ",
                                    options.sheet ? pathText(options.sheet->path()) : "a sheet that was left out");
    }
    if (options.sheet && options.sheet->frames().empty()) fail<std::logic_error>("the particles' sheet was moved from");
    const auto capacity = static_cast<std::size_t>(options.capacity);
    sprites_->reserve(capacity);
    if (options.sheet) {
        readFrames(*options.sheet, options.tag);
        dots_.reset();
    } else if (const int widest = nearestWhole(static_cast<float>(largestSize(options)));
               !dots_ || widest >= std::ssize(pictures_)) {
        makeDots(renderer, std::max(widest, 1));
    }
    for (int i = 0; i < stages; ++i) {
        const float share = static_cast<float>(i) / (stages - 1);
        stages_[i] = {tintAt(options.colorOverLife, share), growthAt(options.sizeOverLife, share)};
    }

    resize(0);
    scaled_ = options.sheet && (options.size.least != 1 || options.size.most != 1 || !options.sizeOverLife.empty());
    spareTransforms_.resize(scaled_ ? capacity : 0);
    for (Rare<Transform>& spare : spareTransforms_) spare.edit();
}

void ParticleLooks::makeDots(Renderer& renderer, int widest) {
    Image picture{{1 + widest * (widest + 1) / 2, widest}};
    // The first is one clear pixel.
    std::vector<Picture> dots{{.source = {0, 0, 1, 1}}};
    for (int width = 1, left = 1; width <= widest; left += width++) {
        dots.push_back({.source = {left, 0, width, width}, .origin = IntPoint{width / 2, width / 2}});
        for (int y = 0; y < width; ++y) {
            for (int x = 0; x < width; ++x) {
                // In half pixels. Falling a little short of the true circle rounds the corners of small dots.
                const int across = 2 * x + 1 - width, down = 2 * y + 1 - width;
                if (across * across + down * down <= width * width - width) picture.at(left + x, y) = colors::white;
            }
        }
    }
    const AtlasId atlas = renderer.uploadAtlas(picture.view()).atlasId;
    dots_ = renderer.own(atlas);
    for (Picture& dot : dots) dot.atlas = atlas;
    pictures_ = std::move(dots);
}

void ParticleLooks::readFrames(const SpriteSheet& sheet, std::string_view tagName) {
    if (tagName.empty()) {
        tag_ = {.last = static_cast<int>(sheet.frames().size()) - 1};
    } else if (const AnimationTag* found = sheet.findTag(tagName)) {
        tag_ = *found;
    }
    pictures_.clear();
    for (int step = 0; step < tag_.cycleSteps(); ++step) {
        Sprite sprite;
        sheet.apply(sprite, tag_.frameAt(step));
        const IntPoint middle{sprite.source.width / 2, sprite.source.height / 2};
        pictures_.push_back({sprite.atlas, sprite.source, sprite.palette, middle});
    }
    originToMiddle_ = Vec2{pictures_[0].source.width % 2, pictures_[0].source.height % 2} / 2;
    sheetVersion_ = sheet.version();
}

void ParticleLooks::resize(std::size_t count) {
    if (!scaled_) return sprites_->resize(count);
    for (; sprites_->size() > count; sprites_->pop_back()) {
        spareTransforms_.push_back(std::move(sprites_->back().transform));
    }
    for (; sprites_->size() < count; spareTransforms_.pop_back()) {
        sprites_->push_back({.transform = std::move(spareTransforms_.back())});
    }
}

template <ParticleLooks::Choice choice>
void ParticleLooks::write(std::span<const Mote> motes, const Flight& flight, float alpha, Sprite* sprite) const {
    const float coast = flight.coast * alpha;
    const Vec2 fall = flight.fall * alpha;
    const Picture* pictures = pictures_.data();
    const int last = static_cast<int>(pictures_.size()) - 1;
    const auto count = static_cast<float>(last + 1);
    const bool scaled = scaled_;
    for (const Mote& mote : motes) {
        const float share = (static_cast<float>(mote.age) + alpha) / static_cast<float>(mote.life);
        const Stage stage = stages_[nearestWhole(share * (stages - 1))];
        const float size = mote.size * stage.growth;
        int index = nearestWhole(size);
        // A frame holds the moment at which it ends, so that with a frame for each tick, each is seen.
        if constexpr (choice == Choice::FrameByAge) index = static_cast<int>(share * count - 1e-4F);
        if constexpr (choice == Choice::FrameByLot) index = static_cast<int>(mote.lot * count);
        const Picture& picture = pictures[std::min(index, last)];

        sprite->position = mote.position + (mote.velocity * coast + fall);
        sprite->atlas = picture.atlas;
        sprite->source = picture.source;
        sprite->palette = picture.palette;
        sprite->tint = stage.tint;
        sprite->origin = picture.origin;
        if (scaled) {
            sprite->pivot = picture.origin + originToMiddle_;
            sprite->transform = Transform::scale(size);
        }
        ++sprite;
    }
}

const std::shared_ptr<std::vector<Sprite>>& ParticleLooks::show(const Swarm& swarm, const SpriteEmitterOptions& options,
                                                                float alpha) {
    if (options.sheet && options.sheet->version() != sheetVersion_) readFrames(*options.sheet, options.tag);
    resize(swarm.size());
    const auto writer = !options.sheet        ? &ParticleLooks::write<Choice::DotBySize>
                        : options.randomFrame ? &ParticleLooks::write<Choice::FrameByLot>
                                              : &ParticleLooks::write<Choice::FrameByAge>;
    (this->*writer)(swarm.flying(), swarm.flight(), alpha, sprites_->data());
    (this->*writer)(swarm.waiting(), swarm.flight(), 0, sprites_->data() + swarm.flying().size());
    return sprites_;
}

}  // namespace weft::detail
