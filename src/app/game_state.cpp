#include <weft/game_state.h>

#include <cstdint>
#include <stdexcept>

#include "core/text.h"

namespace weft {

using namespace detail;

void GameState::changeFailed(const std::exception& cause) { warn(text("a state failed to enter: ", cause.what())); }

StateStack& GameState::states() const {
    if (stack_ == nullptr) throw std::logic_error{"this GameState has not been given to a stack yet"};
    return *stack_;
}

void StateStack::close() {
    while (!empty()) removeTop();
    waiting_.clear();
}

void StateStack::push(std::unique_ptr<GameState> state) { request(0, std::move(state)); }
void StateStack::replace(std::unique_ptr<GameState> state) { request(1, std::move(state)); }
void StateStack::replaceAll(std::unique_ptr<GameState> state) { request(SIZE_MAX, std::move(state)); }
void StateStack::pop() { waiting_.push_back({1}); }
void StateStack::clear() { waiting_.push_back({SIZE_MAX}); }

void StateStack::request(std::size_t leaving, std::unique_ptr<GameState> arriving) {
    if (!arriving) throw std::invalid_argument{"a null GameState cannot enter the stack"};
    arriving->stack_ = this;
    waiting_.push_back({leaving, std::move(arriving)});
}

std::span<const std::unique_ptr<GameState>> StateStack::visible() const {
    std::size_t lowest = empty() ? 0 : size() - 1;
    while (lowest > 0 && states_[lowest]->isOverlay()) --lowest;
    return std::span{states_}.subspan(lowest);
}

bool StateStack::applyChanges() {
    const bool any = !waiting_.empty();
    while (!waiting_.empty()) {
        Change change = std::move(waiting_.front());
        waiting_.erase(waiting_.begin());
        apply(std::move(change));
    }
    return any;
}

bool StateStack::tryEnter(GameState& state) {
    const std::size_t askedBefore = waiting_.size();
    try {
        state.enter();
        return true;
    } catch (const std::exception& cause) {
        waiting_.resize(askedBefore);
        if (empty()) throw;
        top()->changeFailed(cause);
        return false;
    }
}

void StateStack::apply(Change change) {
    if (change.arriving && !tryEnter(*change.arriving)) return;
    for (std::size_t i = 0; i < change.leaving && !empty(); ++i) removeTop();
    if (change.arriving) {
        if (change.leaving == 0 && !empty()) top()->pause();
        states_.push_back(std::move(change.arriving));
    } else if (!empty()) {
        top()->resume();
    }
}

void StateStack::removeTop() {
    top()->exit();
    states_.pop_back();
}

}  // namespace weft
