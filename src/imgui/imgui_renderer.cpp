#include <imgui.h>
#include <weft/error.h>
#include <weft/imgui.h>
#include <weft/sprite_batch.h>

#include <map>
#include <stdexcept>

#ifndef IMGUI_HAS_TEXTURES
#error "weft::imgui needs Dear ImGui 1.92 or newer"
#endif

namespace weft {
namespace {

constexpr ImGuiBackendFlags rendererFlags =
    ImGuiBackendFlags_RendererHasTextures | ImGuiBackendFlags_RendererHasVtxOffset;

Texture2D& textureWithId(ImTextureID id) {
    if (id == ImTextureID_Invalid) throw std::invalid_argument{"ImGui was given an image with no texture"};
    return *reinterpret_cast<Texture2D*>(std::uintptr_t(id));  // NOLINT(performance-no-int-to-ptr)
}

/// ImGui's colours are straight, and a batch's premultiplied.
Rgba8 tintOf(ImU32 color) {
    const auto channel = [color](int shift) { return static_cast<std::uint8_t>(color >> shift); };
    return premultiplied(
        {channel(IM_COL32_R_SHIFT), channel(IM_COL32_G_SHIFT), channel(IM_COL32_B_SHIFT), channel(IM_COL32_A_SHIFT)});
}

/// Whether a batch would take it.
bool isDrawable(const BatchVertex& vertex) {
    constexpr float texelReach = 1 << 21;
    return std::isfinite(vertex.position.x + vertex.position.y) && std::abs(vertex.texel.x) <= texelReach &&
           std::abs(vertex.texel.y) <= texelReach;
}

void copyTexels(ImTextureData& from, IntRect area, Texture2D& to) {
    Image texels{area.size()};
    for (int y = 0; y < area.height; ++y) {
        const auto* in = static_cast<const std::uint8_t*>(from.GetPixelsAt(area.x, area.y + y));
        for (int x = 0; x < area.width; ++x, in += from.BytesPerPixel) {
            texels.at(x, y) = from.Format == ImTextureFormat_Alpha8 ? Rgba8{*in, *in, *in, *in}
                                                                    : premultiplied({in[0], in[1], in[2], in[3]});
        }
    }
    to.setData(texels, area.position());
}

}  // namespace

struct ImGuiRenderer::State {
    explicit State(GraphicsDevice& to) : device{to} {}

    void serve(ImTextureData& texture) {
        if (texture.Status == ImTextureStatus_WantCreate) {
            Texture2D& made = textures[&texture] = Texture2D{device, PixelSize{texture.Width, texture.Height}};
            copyTexels(texture, IntRect::of(made.size()), made);
            texture.SetTexID(ImTextureID(imGuiTextureId(made)));
            texture.SetStatus(ImTextureStatus_OK);
        } else if (texture.Status == ImTextureStatus_WantUpdates) {
            for (const ImTextureRect& area : texture.Updates)
                copyTexels(texture, {area.x, area.y, area.w, area.h}, textureWithId(texture.TexID));
            texture.SetStatus(ImTextureStatus_OK);
        } else if (texture.Status == ImTextureStatus_WantDestroy) {
            release(texture);
        }
    }

    void release(ImTextureData& texture) {
        textures.erase(&texture);
        texture.SetTexID(ImTextureID_Invalid);
        texture.SetStatus(ImTextureStatus_Destroyed);
    }

    void drawLists(const ImDrawData& data) {
        const Transform toViewport = Transform::translation(-data.DisplayPos.x, -data.DisplayPos.y)
                                         .then(Transform::scale(data.FramebufferScale.x, data.FramebufferScale.y));
        const IntRect viewport = device.viewport();
        const IntRect room = viewport.intersected(device.scissor().value_or(viewport));
        const Transform toTarget = toViewport.then(Transform::translation(viewport.position()));
        sampler = {};
        batch.begin({.sampler = sampler, .transform = toViewport});
        for (const ImDrawList* list : data.CmdLists) {
            for (const ImDrawCmd& command : list->CmdBuffer) {
                device.setScissor(scissorOf(command.ClipRect, toTarget, room));
                if (command.UserCallback == nullptr) {
                    if (command.ElemCount > 0) drawCommand(*list, command);
                    continue;
                }
                batch.end();
                runCallback(*list, command);
                batch.begin({.sampler = sampler, .transform = toViewport});
            }
        }
        batch.end();
    }

    static IntRect scissorOf(const ImVec4& clip, const Transform& toTarget, IntRect room) {
        const Point low = toTarget.apply({clip.x, clip.y}), high = toTarget.apply({clip.z, clip.w});
        const auto edge = [](double at, int least, int most) {
            return at > least ? static_cast<int>(std::min<double>(at, most)) : least;
        };
        return IntRect::fromEdges(edge(low.x, room.x, room.right()), edge(low.y, room.y, room.bottom()),
                                  edge(high.x, room.x, room.right()), edge(high.y, room.y, room.bottom()))
            .intersected(room);
    }

    /// ImGui asks for a sampler by a callback.
    template <TextureFilter filter>
    static void setFilter(const ImDrawList* /*list*/, const ImDrawCmd* /*command*/) {
        static_cast<State*>(ImGui::GetIO().BackendRendererUserData)->sampler = {filter};
    }

    void runCallback(const ImDrawList& list, const ImDrawCmd& command) {
#ifdef ImDrawCallback_ResetRenderState
        // NOLINTNEXTLINE(performance-no-int-to-ptr): before 1.92.8 a reset was this number, and not a function.
        if (command.UserCallback == ImDrawCallback_ResetRenderState) {
            sampler = {};
            return;
        }
#endif
        command.UserCallback(&list, &command);
    }

    /// A list's commands share its vertices, so only those that this one names are converted.
    void drawCommand(const ImDrawList& list, const ImDrawCmd& command) {
        const Texture2D& texture = textureWithId(command.GetTexID());
        const Vec2 size{texture.width(), texture.height()};
        const ImDrawIdx* indices = list.IdxBuffer.Data + command.IdxOffset;
        vertices.clear();
        for (unsigned first = 0; first + 3 <= command.ElemCount; first += 3) {
            bool usable = true;
            for (unsigned i = first; i < first + 3; ++i) {
                const ImDrawVert& from = list.VtxBuffer.Data[command.VtxOffset + indices[i]];
                vertices.push_back(
                    {{from.pos.x, from.pos.y}, {from.uv.x * size.x, from.uv.y * size.y}, tintOf(from.col)});
                usable = usable && isDrawable(vertices.back());
            }
            // A plot of bad numbers is what a debug UI is for, and must not end the game.
            if (!usable) vertices.resize(vertices.size() - 3);
        }
        batch.drawTriangles(texture, {vertices});
    }

    GraphicsDevice& device;
    ImGuiContext* context = ImGui::GetCurrentContext();
    SpriteBatch batch{device};
    SamplerState sampler;
    std::map<const ImTextureData*, Texture2D> textures;
    std::vector<BatchVertex> vertices;
};

ImGuiRenderer::ImGuiRenderer(GraphicsDevice& device) {
    IMGUI_CHECKVERSION();
    if (ImGui::GetCurrentContext() == nullptr)
        throw std::logic_error{"an ImGuiRenderer needs a context; call ImGui::CreateContext first"};
    ImGuiIO& io = ImGui::GetIO();
    if (io.BackendRendererUserData != nullptr) throw std::logic_error{"the ImGui context has a renderer already"};
    if (!device.supportsCapability(GraphicsCapability::Triangles)) {
        throw NotSupported{"Dear ImGui needs triangles, which are not supported on the " +
                           std::string{backendName(device.backend())} + " back end"};
    }
    state_ = std::make_unique<State>(device);
    io.BackendRendererUserData = state_.get();
    io.BackendRendererName = "weft";
    io.BackendFlags |= rendererFlags;
    ImGuiPlatformIO& platform = ImGui::GetPlatformIO();
    platform.Renderer_TextureMaxWidth = platform.Renderer_TextureMaxHeight = device.maxTextureSize();
#if IMGUI_VERSION_NUM >= 19280
    platform.DrawCallback_ResetRenderState = State::setFilter<TextureFilter::Linear>;
    platform.DrawCallback_SetSamplerLinear = State::setFilter<TextureFilter::Linear>;
    platform.DrawCallback_SetSamplerNearest = State::setFilter<TextureFilter::Point>;
#endif
}

ImGuiRenderer::~ImGuiRenderer() {
    ImGuiContext* const current = ImGui::GetCurrentContext();
    ImGui::SetCurrentContext(state_->context);
    ImGuiPlatformIO& platform = ImGui::GetPlatformIO();
    for (ImTextureData* texture : platform.Textures) {
        if (state_->textures.contains(texture)) state_->release(*texture);
    }
#if IMGUI_VERSION_NUM >= 19280
    platform.ClearRendererHandlers();
#endif
    ImGuiIO& io = ImGui::GetIO();
    io.BackendRendererUserData = nullptr;
    io.BackendRendererName = nullptr;
    io.BackendFlags &= ~rendererFlags;
    ImGui::SetCurrentContext(current);
}

void ImGuiRenderer::draw(const ImDrawData& data) {
    State& state = *state_;
    if (data.Textures != nullptr) {
        for (ImTextureData* texture : *data.Textures) state.serve(*texture);
    }
    const std::optional<IntRect> scissor = state.device.scissor();
    try {
        state.drawLists(data);
    } catch (...) {
        state.device.setScissor(scissor);
        if (state.batch.active()) state.batch.end();
        throw;
    }
    state.device.setScissor(scissor);
}

}  // namespace weft
