#include "backends/direct2d/swap_chain.h"

#include <stdexcept>
#include <utility>

#include "core/text.h"

namespace weft::detail::direct2d {
namespace {

UINT dpiOf(HWND window) {
    // Looked up, because Windows 8 has Direct2D 1.1 but not this.
    static const auto getDpiForWindow = reinterpret_cast<UINT(WINAPI*)(HWND)>(
        reinterpret_cast<void (*)()>(GetProcAddress(GetModuleHandleW(L"user32.dll"), "GetDpiForWindow")));
    return getDpiForWindow != nullptr ? getDpiForWindow(window) : 96;
}

}  // namespace

SwapChain::SwapChain(const Device& device, HWND window) : device_{device}, window_{window} {
    if (IsWindow(window) == FALSE) throw std::invalid_argument{"BackendOptions::nativeWindow is not a window"};
    ComPtr<IDXGIFactory2> factory;
    check(device.adapter()->GetParent(IID_PPV_ARGS(&factory)), "reach DXGI 1.2");
    DXGI_SWAP_CHAIN_DESC1 desc{};
    // The first picture sets the size.
    desc.Width = desc.Height = 8;
    desc.Format = DXGI_FORMAT_B8G8R8A8_UNORM;
    desc.SampleDesc.Count = 1;
    desc.BufferUsage = DXGI_USAGE_RENDER_TARGET_OUTPUT;
    desc.BufferCount = 2;
    desc.SwapEffect = DXGI_SWAP_EFFECT_FLIP_SEQUENTIAL;
    desc.AlphaMode = DXGI_ALPHA_MODE_IGNORE;
    check(factory->CreateSwapChainForHwnd(device.host(), window, &desc, nullptr, nullptr, &chain_),
          "make a swap chain");
    // Whether the window fills the screen is its owner's business.
    factory->MakeWindowAssociation(window, DXGI_MWA_NO_ALT_ENTER);
}

SwapChain::~SwapChain() {
    // A window takes one flip-model chain at a time, so this one must really be gone before recovery makes the next.
    buffer_.Reset();
    chain_.Reset();
    device_.releaseUnused();
}

PixelSize SwapChain::clientSize() const {
    RECT client{};
    if (IsWindowVisible(window_) == FALSE || IsIconic(window_) != FALSE) return {};
    GetClientRect(window_, &client);
    return {static_cast<int>(client.right), static_cast<int>(client.bottom)};
}

ID2D1Bitmap1* SwapChain::buffer(PixelSize size) {
    if (const UINT now = dpiOf(window_); std::exchange(windowDpi_, now) != now) {
        diagnose(text("window at ", now, " DPI: ", size, " pixels, ",
                      PixelSize{MulDiv(size.width, 96, now), MulDiv(size.height, 96, now)}, " units"));
    }
    if (buffer_ != nullptr && size == size_) return buffer_.Get();
    buffer_.Reset();
    device_.releaseUnused();
    check(chain_->ResizeBuffers(0, size.width, size.height, DXGI_FORMAT_UNKNOWN, 0), "resize its swap chain");
    ComPtr<IDXGISurface> surface;
    check(chain_->GetBuffer(0, IID_PPV_ARGS(&surface)), "get the window's next picture");
    buffer_ = device_.wrap(surface.Get());
    size_ = size;
    diagnose(text("swap chain: ", size));
    return buffer_.Get();
}

bool SwapChain::present(int interval) {
    const HRESULT result = chain_->Present(interval, 0);
    check(result, "present");
    return result != DXGI_STATUS_OCCLUDED;
}

}  // namespace weft::detail::direct2d
