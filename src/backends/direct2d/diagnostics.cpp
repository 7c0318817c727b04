#include "backends/direct2d/diagnostics.h"

#include <cstdlib>
#include <vector>

#include "core/environment.h"
#include "core/text.h"

namespace weft::detail::direct2d {
namespace {

/// D3D11_RLDO_IGNORE_INTERNAL, which MinGW's headers lack: leaves out what only Direct3D itself holds.
constexpr int ignoreInternal = 4;

const char* nameOf(D3D11_MESSAGE_SEVERITY severity) {
    switch (severity) {
    case D3D11_MESSAGE_SEVERITY_CORRUPTION: return "CORRUPTION";
    case D3D11_MESSAGE_SEVERITY_ERROR: return "ERROR";
    case D3D11_MESSAGE_SEVERITY_WARNING: return "WARNING";
    default: return "INFO";
    }
}

}  // namespace

bool switchedOn(const char* variable) {
    const std::string value = environment(variable);
    return !value.empty() && value != "0";
}

void diagnose(std::string_view line) {
    if (switchedOn("WEFT_DIRECT2D_DIAGNOSTICS") || switchedOn("WEFT_DIRECT2D_DEBUG_LAYER")) {
        warn(text("[Direct2D diagnostics] ", line));
    }
}

DebugReport::DebugReport(ID3D11Device* device) {
    if (FAILED(device->QueryInterface(IID_PPV_ARGS(&debug_))) || FAILED(debug_.As(&messages_))) return;
    // By default the queue drops all but the first 1,024, which could hide an error.
    messages_->SetMessageCountLimit(UINT64_MAX);
}

DebugReport::~DebugReport() {
    if (!engaged()) return;
    try {
        drain();
        diagnose("live-object report begin.");
        debug_->ReportLiveDeviceObjects(static_cast<D3D11_RLDO_FLAGS>(D3D11_RLDO_DETAIL | ignoreInternal));
        drain();
        diagnose("live-object report end.");
    } catch (const std::exception&) {
        // A report with no end is how the log says that this failed.
        return;
    }
}

void DebugReport::drain() const {
    if (!engaged()) return;
    for (UINT64 index = 0; index < messages_->GetNumStoredMessages(); ++index) {
        SIZE_T bytes = 0;
        check(messages_->GetMessage(index, nullptr, &bytes), "measure a debug message");
        // The description follows the message in one block.
        std::vector<D3D11_MESSAGE> block(bytes / sizeof(D3D11_MESSAGE) + 1);
        check(messages_->GetMessage(index, block.data(), &bytes), "read a debug message");
        const D3D11_MESSAGE& message = block.front();
        warn(text("[Direct2D D3D11 debug] severity=", nameOf(message.Severity), " category=",
                  static_cast<int>(message.Category), " id=", static_cast<int>(message.ID), ' ', message.pDescription));
    }
    messages_->ClearStoredMessages();
}

}  // namespace weft::detail::direct2d
