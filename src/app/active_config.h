// The process has one active EngineConfig and one set of Renderer's defaults. This shares them among its engines.
#pragma once

#include <weft/engine_config.h>

#include <mutex>
#include <thread>

namespace weft::detail {

/// Hold it to read the active configuration or the defaults, where another thread may be making an engine.
std::mutex& activeConfigMutex();

/// Makes an engine's configuration the active one. Among the engines of one thread, that is then the one which was
/// last made or last ran, so that a Camera made in a callback fits its own engine. Threads do not take it back from
/// each other, since the defaults are plain variables that games read with no lock.
class ActiveConfig {
public:
    /// `config` must outlive this.
    explicit ActiveConfig(const EngineConfig& config);
    /// Hands them back to the other engine of this thread that had them last, if there is one.
    ~ActiveConfig();
    ActiveConfig(const ActiveConfig&) = delete;
    ActiveConfig& operator=(const ActiveConfig&) = delete;

    /// Call it before running the game's code.
    void resume() const;

private:
    void activate() const;

    const EngineConfig& config_;
    std::thread::id thread_ = std::this_thread::get_id();
};

}  // namespace weft::detail
