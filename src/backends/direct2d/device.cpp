#include "backends/direct2d/device.h"

#include <iterator>

#include "core/text.h"

namespace weft::detail::direct2d {
namespace {

ComPtr<ID3D11Device> makeHost(bool debug) {
    ComPtr<ID3D11Device> host;
    const auto start = [&](D3D_DRIVER_TYPE driver) {
        const auto create = [&](UINT flags) {
            return D3D11CreateDevice(nullptr, driver, nullptr, flags | D3D11_CREATE_DEVICE_BGRA_SUPPORT, nullptr, 0,
                                     D3D11_SDK_VERSION, &host, nullptr, nullptr);
        };
        // The debug layer is an optional part of Windows.
        return debug && SUCCEEDED(create(D3D11_CREATE_DEVICE_DEBUG)) ? S_OK : create(0);
    };
    if (switchedOn("WEFT_DIRECT2D_WARP") || FAILED(start(D3D_DRIVER_TYPE_HARDWARE))) {
        check(start(D3D_DRIVER_TYPE_WARP), "start Direct3D 11");
    }
    return host;
}

/// Turns RGBA to BGRA, or back.
void swapRedAndBlue(ImageView from, ImageSpan to) {
    for (int y = 0; y < from.height; ++y) {
        std::ranges::transform(from.row(y), to.row(y).begin(), [](Rgba8 c) { return Rgba8{c.b, c.g, c.r, c.a}; });
    }
}

Image asBgra(ImageView pixels) {
    Image swapped{pixels.size()};
    swapRedAndBlue(pixels, swapped);
    return swapped;
}

D2D1_RECT_U edgesOf(IntRect area) {
    return {UINT32(area.x), UINT32(area.y), UINT32(area.right()), UINT32(area.bottom())};
}

D2D1_BITMAP_PROPERTIES1 propertiesOf(D2D1_ALPHA_MODE alpha, D2D1_BITMAP_OPTIONS options) {
    return {{DXGI_FORMAT_B8G8R8A8_UNORM, alpha}, dpi, dpi, options, nullptr};
}

}  // namespace

Device::Device(bool debug) : host_{makeHost(debug)}, report_{host_.Get()} {
    host_->GetImmediateContext(&immediate_);
    // Without Direct2D's own layer, which breaks into the debugger at an error and would end a run that has none.
    ComPtr<ID2D1Factory1> factory;
    check(D2D1CreateFactory(D2D1_FACTORY_TYPE_SINGLE_THREADED, __uuidof(ID2D1Factory1), nullptr, &factory), "start");
    ComPtr<IDXGIDevice> dxgi;
    check(host_.As(&dxgi), "reach DXGI");
    check(factory->CreateDevice(dxgi.Get(), &device_), "make a device");
    check(device_->CreateDeviceContext(D2D1_DEVICE_CONTEXT_OPTIONS_NONE, &context_), "make a context");
    context_->SetDpi(dpi, dpi);
    context_->SetAntialiasMode(D2D1_ANTIALIAS_MODE_ALIASED);
    diagnose(text("adapter: ", name()));
    if (debug) diagnose(report_.engaged() ? "debug layer on." : "debug layer unavailable.");
}

Device::~Device() {
    context_.Reset();
    device_.Reset();
    releaseUnused();
}

ComPtr<IDXGIAdapter> Device::adapter() const {
    ComPtr<IDXGIDevice> dxgi;
    ComPtr<IDXGIAdapter> found;
    check(host_.As(&dxgi), "reach DXGI");
    check(dxgi->GetAdapter(&found), "find its adapter");
    return found;
}

std::string Device::name() const {
    DXGI_ADAPTER_DESC desc{};
    check(adapter()->GetDesc(&desc), "describe its adapter");
    char utf8[std::size(desc.Description) * 3]{};
    WideCharToMultiByte(CP_UTF8, 0, desc.Description, -1, utf8, sizeof utf8, nullptr, nullptr);
    return utf8;
}

int Device::maxBitmapSize() const {
    // What Direct3D guarantees, which holds for targets as well as for bitmaps to draw from.
    const D3D_FEATURE_LEVEL level = host_->GetFeatureLevel();
    return level >= D3D_FEATURE_LEVEL_11_0 ? 16384 : level >= D3D_FEATURE_LEVEL_10_0 ? 8192 : 2048;
}

Bitmap Device::make(PixelSize size, D2D1_BITMAP_OPTIONS options, const void* bgra) const {
    const D2D1_BITMAP_PROPERTIES1 properties = propertiesOf(D2D1_ALPHA_MODE_PREMULTIPLIED, options);
    Bitmap bitmap;
    check(context_->CreateBitmap({UINT32(size.width), UINT32(size.height)}, bgra, size.width * 4, &properties, &bitmap),
          "make a bitmap");
    return bitmap;
}

Bitmap Device::makeBitmap(ImageView pixels) const {
    return make(pixels.size(), D2D1_BITMAP_OPTIONS_NONE, asBgra(pixels).pixels().data());
}

Bitmap Device::makeTarget(PixelSize size) const { return make(size, D2D1_BITMAP_OPTIONS_TARGET); }

Bitmap Device::wrap(IDXGISurface* surface) const {
    const D2D1_BITMAP_PROPERTIES1 properties =
        propertiesOf(D2D1_ALPHA_MODE_IGNORE, D2D1_BITMAP_OPTIONS_TARGET | D2D1_BITMAP_OPTIONS_CANNOT_DRAW);
    Bitmap bitmap;
    check(context_->CreateBitmapFromDxgiSurface(surface, &properties, &bitmap), "draw to the window");
    return bitmap;
}

void Device::write(ID2D1Bitmap1* bitmap, IntPoint at, ImageView pixels) {
    const D2D1_RECT_U area = edgesOf(IntRect::of(pixels.size()).moved(at));
    check(bitmap->CopyFromMemory(&area, asBgra(pixels).pixels().data(), pixels.width * 4), "update a bitmap");
}

void Device::copy(ID2D1Bitmap1* from, IntRect area, ID2D1Bitmap1* to) {
    const D2D1_POINT_2U corner{};
    const D2D1_RECT_U edges = edgesOf(area);
    check(to->CopyFromBitmap(&corner, from, &edges), "copy a bitmap");
}

void Device::read(ID2D1Bitmap1* bitmap, IntPoint at, ImageSpan out) const {
    const Bitmap staging = make(out.size(), D2D1_BITMAP_OPTIONS_CPU_READ | D2D1_BITMAP_OPTIONS_CANNOT_DRAW);
    copy(bitmap, IntRect::of(out.size()).moved(at), staging.Get());
    D2D1_MAPPED_RECT mapped{};
    check(staging->Map(D2D1_MAP_OPTIONS_READ, &mapped), "read a bitmap");
    swapRedAndBlue({reinterpret_cast<const Rgba8*>(mapped.bits), out.width, out.height, mapped.pitch / 4}, out);
    check(staging->Unmap(), "read a bitmap");
}

void Device::finish() const {
    const D3D11_QUERY_DESC desc{D3D11_QUERY_EVENT, 0};
    ComPtr<ID3D11Query> done;
    check(host_->CreateQuery(&desc, &done), "make a fence");
    immediate_->End(done.Get());
    HRESULT result = S_FALSE;
    while ((result = immediate_->GetData(done.Get(), nullptr, 0, 0)) == S_FALSE) SwitchToThread();
    check(result, "finish a frame");
}

void Device::releaseUnused() const {
    immediate_->ClearState();
    immediate_->Flush();
}

}  // namespace weft::detail::direct2d
