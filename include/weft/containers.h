// Small containers that keep a frame cheap to describe.
// Library: weft::render
#pragma once

#include <weft/geometry.h>

#include <initializer_list>
#include <memory>
#include <ranges>
#include <span>
#include <vector>

namespace weft {

/// A run of items that a frame reads. It owns a temporary vector or a braced list, and shares what comes from
/// `FrameDrawState::keep`. It only borrows a named vector, array or span, which must then outlast the drawing and keep
/// its size: a local of a draw callback does not.
template <class T>
class Items {
public:
    Items() = default;
    template <std::ranges::contiguous_range Range>
        requires(!std::is_same_v<std::remove_cvref_t<Range>, Items> && std::is_lvalue_reference_v<Range> &&
                 !std::ranges::enable_borrowed_range<std::remove_cvref_t<Range>> &&
                 std::is_same_v<std::ranges::range_value_t<Range>, T>)
    Items(Range&& borrowed WEFT_LIFETIME_BOUND)
        : borrowed_{std::ranges::data(borrowed), std::ranges::size(borrowed)}, lender_{&borrowed} {}
    /// A span may go at once; what it points to may not.
    template <std::ranges::contiguous_range View>
        requires(std::ranges::enable_borrowed_range<View> && std::is_same_v<std::ranges::range_value_t<View>, T>)
    Items(View borrowed WEFT_LIFETIME_BOUND)
        : borrowed_{std::ranges::data(borrowed), std::ranges::size(borrowed)}, lender_{borrowed_.data()} {}
    Items(std::vector<T>&& owned) : shared_{std::make_shared<const std::vector<T>>(std::move(owned))} {}
    Items(std::initializer_list<T> owned) : Items(std::vector<T>(owned)) {}
    /// Shares a vector, and follows it as it changes.
    explicit Items(std::shared_ptr<const std::vector<T>> shared) : shared_{std::move(shared)} {}

    const T* data() const { return shared_ ? shared_->data() : borrowed_.data(); }
    const T* begin() const { return data(); }
    const T* end() const { return data() + size(); }
    std::size_t size() const { return shared_ ? shared_->size() : borrowed_.size(); }
    bool empty() const { return size() == 0; }
    const T& operator[](std::size_t index) const { return data()[index]; }
    /// For Weft's own use: the address of what it borrows from, or null.
    const void* lender() const { return lender_; }

private:
    std::span<const T> borrowed_;
    const void* lender_ = nullptr;
    std::shared_ptr<const std::vector<T>> shared_;
};

namespace detail {

/// Vectors to share with `Items`. One is handed out again only once nothing else holds it. A copy starts empty.
class ListStore {
public:
    ListStore() = default;
    ListStore(const ListStore& /*other*/) {}
    ListStore(ListStore&&) noexcept = default;
    ~ListStore() = default;
    ListStore& operator=(const ListStore& /*other*/) { return *this; }  // NOLINT(bugprone-unhandled-self-assignment)
    ListStore& operator=(ListStore&&) noexcept = default;

    /// It still holds what it held.
    template <class T>
    std::shared_ptr<std::vector<T>> take() {
        // Its address stands for the type.
        static char type;
        if (const std::shared_ptr<void>* idle = findIdle(&type)) return std::static_pointer_cast<std::vector<T>>(*idle);
        auto made = std::make_shared<std::vector<T>>();
        lists_.push_back({&type, made});
        next_ = lists_.size();
        return made;
    }

    /// Starts again from the first, so that a frame like the last gets the same lists in the same order.
    void rewind() { next_ = 0; }

private:
    struct List {
        const void* type;
        std::shared_ptr<void> vector;
    };

    const std::shared_ptr<void>* findIdle(const void* type) {
        for (std::size_t tried = 0; tried < lists_.size(); ++tried) {
            if (next_ >= lists_.size()) next_ = 0;
            const List& list = lists_[next_++];
            if (list.type == type && list.vector.use_count() == 1) return &list.vector;
        }
        return nullptr;
    }

    std::vector<List> lists_;
    std::size_t next_ = 0;
};

/// The slow halves of `Rare`. They are not inline, so that Weft can compile those of a sprite's lists once for all
/// games.
template <class T>
struct Box {
    static T* copy(const T& value);
    static void assign(T& to, const T& value);
    void operator()(T* value) const noexcept;
};

template <class T>
T* Box<T>::copy(const T& value) {
    return new T(value);
}
template <class T>
void Box<T>::assign(T& to, const T& value) {
    to = value;
}
template <class T>
void Box<T>::operator()(T* value) const noexcept {
    delete value;
}

}  // namespace detail

/// A value that is rarely set, kept out of line. Unset, it is one null pointer and reads as `T{}`.
template <class T>
class Rare {
public:
    Rare() = default;
    Rare(T value) : box_{new T(std::move(value))} {}
    Rare(const Rare& other) : box_{other ? detail::Box<T>::copy(*other) : nullptr} {}
    Rare(Rare&&) noexcept = default;
    ~Rare() = default;
    /// Reuses the memory that it has.
    Rare& operator=(const Rare& other) {
        if (!other) {
            box_.reset();
        } else if (this != &other) {
            detail::Box<T>::assign(edit(), *other);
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
    T& edit() {
        if (!box_) box_.reset(new T());
        return *box_;
    }

private:
    std::unique_ptr<T, detail::Box<T>> box_;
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
