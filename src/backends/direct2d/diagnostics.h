// What the back end says about itself, through the log handler. scripts/check_direct2d_log.sh reads these lines.
#pragma once

#include <string_view>

#include "backends/direct2d/com.h"

namespace weft::detail::direct2d {

/// Whether a variable of the environment is set, and not to 0.
bool switchedOn(const char* variable);

/// Logs a line if WEFT_DIRECT2D_DIAGNOSTICS or WEFT_DIRECT2D_DEBUG_LAYER is on.
void diagnose(std::string_view line);

/// Passes on the debug layer's messages. Destroyed after all else that was made on a device, it reports what is left.
class DebugReport {
public:
    /// Does nothing if `device` has no debug layer.
    explicit DebugReport(ID3D11Device* device);
    ~DebugReport();
    DebugReport(const DebugReport&) = delete;
    DebugReport& operator=(const DebugReport&) = delete;

    bool engaged() const { return messages_ != nullptr; }
    /// Logs the messages stored since the last call.
    void drain() const;

private:
    ComPtr<ID3D11Debug> debug_;
    ComPtr<ID3D11InfoQueue> messages_;
};

}  // namespace weft::detail::direct2d
