// Screens of a game (title, level, pause menu) as a stack.
// Library: weft::app
#pragma once

#include <exception>
#include <memory>
#include <span>
#include <vector>

namespace weft {

namespace detail {
class FramePainter;
}  // namespace detail

class Input;
class SpriteBatch;
class StateStack;
struct FrameDrawState;

/// One screen. Override what it needs. It never clears or presents.
class GameState {
public:
    virtual ~GameState() = default;

    /// It is about to become the top state. Throw to refuse: the stack then stays as it was, and `exit` is not called.
    virtual void enter() {}
    /// It is leaving the stack. This must not throw.
    virtual void exit() {}
    /// Another state has covered it.
    virtual void pause() {}
    /// It is on top again.
    virtual void resume() {}
    /// A state failed to enter while this one was on top. By default, a warning.
    virtual void changeFailed(const std::exception& cause);

    /// One tick, for the top state only.
    virtual void update(const Input& /*input*/) {}

    /// Whether the state under this one is drawn too, as under a pause menu.
    virtual bool isOverlay() const { return false; }
    /// Adds to the frame. States that show together share it, so their layers need different keys and `z`.
    virtual void draw(FrameDrawState& /*frame*/) {}
    /// Draws over the frame, in viewport pixels.
    virtual void drawSprites(SpriteBatch& /*batch*/) {}

protected:
    /// The stack that this state was given to. Throws std::logic_error before then, as in a constructor.
    StateStack& states() const;

private:
    friend detail::FramePainter;
    friend StateStack;

    /// Override it to draw over the window, in its own pixels. The UI pass costs a window-sized picture, so this
    /// default tells the engine that the state needs none.
    virtual void drawUi(SpriteBatch& /*batch*/) { hasUi_ = false; }

    StateStack* stack_ = nullptr;
    bool hasUi_ = true;
};

/// Changes wait, in order, until the current update has ended, so a state can safely remove itself.
class StateStack {
public:
    StateStack() = default;
    ~StateStack() { close(); }
    StateStack(const StateStack&) = delete;
    StateStack& operator=(const StateStack&) = delete;

    /// Covers the top state. This and the next two throw std::invalid_argument for null.
    void push(std::unique_ptr<GameState> state);
    /// Takes the top state's place. The new state enters before the old one exits.
    void replace(std::unique_ptr<GameState> state);
    /// Takes the place of every state.
    void replaceAll(std::unique_ptr<GameState> state);
    /// Removes the top state, if there is one.
    void pop();
    /// Removes every state.
    void clear();

    /// The same three, making the state from `arguments`.
    template <class State>
    void push(auto&&... arguments) {
        push(std::make_unique<State>(std::forward<decltype(arguments)>(arguments)...));
    }
    template <class State>
    void replace(auto&&... arguments) {
        replace(std::make_unique<State>(std::forward<decltype(arguments)>(arguments)...));
    }
    template <class State>
    void replaceAll(auto&&... arguments) {
        replaceAll(std::make_unique<State>(std::forward<decltype(arguments)>(arguments)...));
    }

    std::size_t size() const { return states_.size(); }
    bool empty() const { return states_.empty(); }
    /// Null if the stack is empty.
    GameState* top() const { return empty() ? nullptr : states_.back().get(); }
    /// The states to draw, lowest first.
    std::span<const std::unique_ptr<GameState>> visible() const;

    /// Makes the waiting changes, and returns whether there were any. GameEngine calls it round each update. If a
    /// state fails to enter an empty stack, its exception passes through.
    bool applyChanges();
    /// Calls `exit` on each state now, from the top, and drops the waiting changes. Not for use during an update.
    void close();

private:
    struct Change {
        /// How many states leave, at most.
        std::size_t leaving = 0;
        std::unique_ptr<GameState> arriving{};
    };

    void request(std::size_t leaving, std::unique_ptr<GameState> arriving);
    bool tryEnter(GameState& state);
    void apply(Change change);
    void removeTop();

    std::vector<std::unique_ptr<GameState>> states_;
    std::vector<Change> waiting_;
};

}  // namespace weft
