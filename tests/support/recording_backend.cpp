#include "support/recording_backend.h"

#include <weft/error.h>

namespace weft::test {
namespace {

using seam::TextureId;

class RecordingBackend final : public seam::Backend {
public:
    RecordingBackend(Recording& recording, std::unique_ptr<seam::Backend> inner)
        : log_{recording},
          inner_{std::move(inner)},
          capabilities_{inner_ ? inner_->capabilities() : log_.capabilities} {
        capabilities_.shaders = capabilities_.shaders && log_.capabilities.shaders;
        capabilities_.fillsBoxes = capabilities_.fillsBoxes && log_.capabilities.fillsBoxes;
        ++log_.backendsMade;
        log_.textures.clear();
        log_.presentInterval.reset();
    }

    const seam::Capabilities& capabilities() const override { return capabilities_; }
    void checkSupport(const seam::QuadBatch& batch) const override {
        if (inner_) inner_->checkSupport(batch);
    }

    void createTexture(TextureId id, const seam::TextureDesc& desc) override {
        if (passOn()) inner_->createTexture(id, desc);
        log_.textures[id] = desc;
    }
    void updateTexture(TextureId id, int level, IntRect area, const void* pixels, std::ptrdiff_t pitch) override {
        if (passOn()) inner_->updateTexture(id, level, area, pixels, pitch);
        log_.uploads.push_back({id, level, area});
    }
    void readTexture(TextureId id, IntPoint at, ImageSpan out) override {
        if (passOn()) inner_->readTexture(id, at, out);
        ++log_.readbacks;
    }
    void releaseTexture(TextureId id) override {
        if (passOn()) inner_->releaseTexture(id);
        log_.textures.erase(id);
    }
    void createShader(seam::ShaderId id, const ShaderVariants& variants) override {
        const auto standIn = log_.standIns.find(&variants);
        if (passOn()) inner_->createShader(id, standIn != log_.standIns.end() ? *standIn->second : variants);
    }
    void releaseBuffer(seam::BufferId id) override {
        if (passOn()) inner_->releaseBuffer(id);
    }

    void execute(std::span<const seam::Pass> passes) override {
        if (passOn()) inner_->execute(passes);
        record(passes);
    }
    void executeInto(std::span<const seam::Pass> passes, TextureId result, ImageSpan out) override {
        if (passOn()) inner_->executeInto(passes, result, out);
        record(passes);
    }
    void finish() override {
        if (passOn()) inner_->finish();
    }

    PixelSize screenSize() override { return passOn() ? inner_->screenSize() : log_.screen; }
    bool setPresentInterval(int interval) override {
        const bool waits = passOn() ? inner_->setPresentInterval(interval) : interval > 0;
        log_.presentInterval = interval;
        return waits;
    }
    bool present(TextureId image, IntRect area, seam::Scaling scaling) override {
        const bool shown = passOn() ? inner_->present(image, area, scaling) : !log_.screen.empty();
        log_.presents.push_back({image, area, scaling});
        return shown;
    }

private:
    /// Throws if a loss is due; otherwise says whether there is a back end to pass the call to.
    bool passOn() {
        if (log_.losses == 0) return inner_ != nullptr;
        --log_.losses;
        throw DeviceLost{"the test lost the device"};
    }

    /// Points `items` at a copy that the recording owns.
    template <class T>
    std::span<T> keep(std::span<const T>& items) {
        const auto copy = std::make_shared<std::vector<T>>(items.begin(), items.end());
        log_.kept.push_back(copy);
        items = *copy;
        return *copy;
    }

    void keepAll(seam::QuadBatch& batch) {
        keep(batch.quads.items);
        keep(batch.warps.items);
        keep(batch.boxes);
    }
    void keepAll(seam::TileMap& map) {
        keep(map.cells.items);
        keep(map.patches.items);
        keep(map.rowScroll);
        keep(map.columnScroll);
    }
    void keepAll(seam::TriangleBatch& batch) { keep(batch.triangles); }
    void keepAll(seam::ShaderPass& pass) {
        keep(pass.rects);
        keep(pass.data);
        keep(pass.textures);
    }
    void keepAll(seam::DrawPass& pass) {
        for (seam::Draw& draw : keep(pass.draws)) std::visit([&](auto& any) { keepAll(any); }, draw);
    }

    void record(std::span<const seam::Pass> passes) {
        ++log_.executes;
        for (const seam::Pass& pass : passes) {
            std::visit([&](auto& any) { keepAll(any); }, log_.passes.emplace_back(pass));
        }
    }

    Recording& log_;
    std::unique_ptr<seam::Backend> inner_;
    seam::Capabilities capabilities_;
};

}  // namespace

void Recording::forget() {
    passes.clear();
    uploads.clear();
    presents.clear();
    kept.clear();
    executes = readbacks = 0;
}

BackendMaker recordingBackend(Recording& recording, BackendMaker inner) {
    return [&recording, inner = std::move(inner)] {
        if (recording.failedStarts > 0) {
            --recording.failedStarts;
            throw Error{"the test stopped the back end from starting"};
        }
        return std::make_unique<RecordingBackend>(recording, inner ? inner() : nullptr);
    };
}

GraphicsDevice recordingDevice(Recording& recording, BackendMaker inner) {
    return GraphicsDevice{std::make_shared<DeviceCore>(recordingBackend(recording, std::move(inner)))};
}

}  // namespace weft::test
