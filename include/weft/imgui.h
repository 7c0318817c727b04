// Dear ImGui 1.92 or newer, drawn by Weft. A game brings its own ImGui; <weft/weft.h> does not include this header.
// Library: weft::imgui
#pragma once

#include <cstdint>
#include <functional>
#include <memory>

struct ImDrawData;

namespace weft {

class GameEngine;
class GraphicsDevice;
class Input;
class Texture2D;

/// ImGui in a GameEngine: a context of its own, with input and drawing. Each call makes that context current.
class ImGuiOverlay {
public:
    /// `engine` must outlive it. Throws NotSupported if the back end draws no triangles.
    explicit ImGuiOverlay(GameEngine& engine);
    ~ImGuiOverlay();
    ImGuiOverlay(const ImGuiOverlay&) = delete;
    ImGuiOverlay& operator=(const ImGuiOverlay&) = delete;

    /// Call it on every tick. After half a second with no `draw`, it ignores input until the next.
    void update(const Input& input);
    /// Call it in the UI pass. It runs `widgets` as one ImGui frame, and draws that over what is there so far.
    void draw(const std::function<void()>& widgets);

    /// ImGui is using the mouse or the keyboard, so the game should not.
    bool wantsMouse() const;
    bool wantsKeyboard() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

/// Only ImGui's renderer back end, for a game with its own context and its own way to give that input.
class ImGuiRenderer {
public:
    /// Serves the current context. That and `device` must outlive it. Throws std::logic_error if there is no context or
    /// it has a renderer already, and NotSupported if the back end draws no triangles.
    explicit ImGuiRenderer(GraphicsDevice& device);
    ~ImGuiRenderer();
    ImGuiRenderer(const ImGuiRenderer&) = delete;
    ImGuiRenderer& operator=(const ImGuiRenderer&) = delete;

    /// Makes, updates and frees the textures that ImGui asks for, then draws in the device's target, viewport and
    /// scissor.
    void draw(const ImDrawData& data);

private:
    struct State;
    std::unique_ptr<State> state_;
};

/// The ImTextureID of a premultiplied texture, for `ImGui::Image`. It must not move or go until the frame is drawn.
inline std::uint64_t imGuiTextureId(const Texture2D& texture) { return reinterpret_cast<std::uintptr_t>(&texture); }
std::uint64_t imGuiTextureId(const Texture2D&&) = delete;

}  // namespace weft
