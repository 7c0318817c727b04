// Three small containers that keep a frame cheap to describe.
#pragma once

#include <initializer_list>
#include <memory>
#include <ranges>
#include <span>
#include <vector>

namespace weft {

/// A run of items that a frame reads. It borrows a named vector, array or span, which must then outlast the drawing
/// and keep its size; it owns a temporary vector or a braced list.
template <class T>
class Items {
public:
    Items() = default;
    template <std::ranges::contiguous_range Range>
        requires(!std::is_same_v<std::remove_cvref_t<Range>, Items> && std::ranges::borrowed_range<Range> &&
                 std::is_same_v<std::ranges::range_value_t<Range>, T>)
    Items(Range&& borrowed) : items_{std::ranges::data(borrowed), std::ranges::size(borrowed)} {}
    Items(std::vector<T>&& owned) : Items{std::make_shared<const std::vector<T>>(std::move(owned))} {}
    Items(std::initializer_list<T> owned) : Items(std::vector<T>(owned)) {}
    /// Shares a vector, so that its maker can fill it again once no frame holds it.
    explicit Items(std::shared_ptr<const std::vector<T>> shared) : items_{*shared}, owner_{std::move(shared)} {}

    const T* data() const { return items_.data(); }
    const T* begin() const { return data(); }
    const T* end() const { return data() + size(); }
    std::size_t size() const { return items_.size(); }
    bool empty() const { return items_.empty(); }
    const T& operator[](std::size_t index) const { return items_[index]; }

private:
    std::span<const T> items_;
    std::shared_ptr<const void> owner_;
};

/// A value that is rarely set, kept out of line. Unset, it is one null pointer and reads as `T{}`.
template <class T>
class Rare {
public:
    Rare() = default;
    Rare(T value) : box_{std::make_unique<T>(std::move(value))} {}
    Rare(const Rare& other) : box_{other ? std::make_unique<T>(*other) : nullptr} {}
    Rare(Rare&&) noexcept = default;
    ~Rare() = default;
    /// Reuses the memory that it has.
    Rare& operator=(const Rare& other) {
        if (!other) {
            box_.reset();
        } else if (this != &other) {
            edit() = *other;
        }
        return *this;
    }
    Rare& operator=(Rare&&) noexcept = default;
    /// Allocates only the first time.
    template <std::same_as<T> Value>
    Rare& operator=(Value value) {
        edit() = std::move(value);
        return *this;
    }

    explicit operator bool() const { return box_ != nullptr; }
    const T& operator*() const {
        static const T unset{};
        return box_ ? *box_ : unset;
    }
    const T* operator->() const { return &**this; }
    /// The value, to change; it is set to `T{}` first if need be.
    T& edit() { return *(box_ ? box_ : box_ = std::make_unique<T>()); }

private:
    std::unique_ptr<T> box_;
};

/// A list that is usually empty, and is then one null pointer.
template <class T>
class RareList {
public:
    RareList() = default;
    RareList(std::initializer_list<T> items) : RareList(std::vector<T>(items)) {}
    RareList(std::vector<T> items) : items_{std::move(items)} {}
    RareList(const RareList&) = default;
    RareList(RareList&&) noexcept = default;
    ~RareList() = default;
    /// Reuses the memory that it has, and takes none for an empty list.
    RareList& operator=(const RareList& other) {
        if (other.empty()) {
            clear();
        } else if (this != &other) {
            items_ = other.items_;
        }
        return *this;
    }
    RareList& operator=(RareList&&) noexcept = default;

    bool empty() const { return !items_ || items_->empty(); }
    std::size_t size() const { return items_ ? items_->size() : 0; }
    const T* data() const { return items_ ? items_->data() : nullptr; }
    const T* begin() const { return data(); }
    const T* end() const { return data() + size(); }
    const T& operator[](std::size_t index) const { return (*items_)[index]; }
    T* begin() { return items_ ? items_.edit().data() : nullptr; }
    T* end() { return begin() + size(); }
    T& operator[](std::size_t index) { return items_.edit()[index]; }
    T& back() { return items_.edit().back(); }
    void push_back(T item) { items_.edit().push_back(std::move(item)); }
    void clear() {
        if (items_) items_.edit().clear();
    }

private:
    Rare<std::vector<T>> items_;
};

}  // namespace weft
