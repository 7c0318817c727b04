// The two ways in which Weft notices a change. A list that must be kept anyway, to be drawn from, is compared with its
// last copy. Anything else is known by a fingerprint, which takes no memory.
#pragma once

#include <weft/transform.h>

#include <array>
#include <cstdint>
#include <cstring>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

#include "core/hash.h"

namespace weft::detail {

/// Whether every byte of a `T` belongs to a field. The standard trait says no to anything that holds a float.
template <class T>
inline constexpr bool hasNoPadding = std::has_unique_object_representations_v<T> || std::is_floating_point_v<T>;
template <class T, std::size_t Count>
inline constexpr bool hasNoPadding<std::array<T, Count>> = hasNoPadding<T>;
template <class T>
inline constexpr bool hasNoPadding<BasicVec2<T>> = true;
template <>
inline constexpr bool hasNoPadding<Vec3> = true;
template <>
inline constexpr bool hasNoPadding<Vec4> = true;
template <>
inline constexpr bool hasNoPadding<Transform> = true;

template <class T>
concept Unpadded = hasNoPadding<T>;

/// A list that is built afresh each time, and gets a new version only if it comes out different.
template <Unpadded T>
class TrackedList {
public:
    /// Room to build up to `count` items in. What it held is kept.
    std::span<T> draft(std::size_t count) {
        // Both lists grow together, or the frame after a list grew would allocate again.
        if (draft_.size() < count) draft_.resize(count);
        if (items_.size() < count) items_.resize(count);
        return std::span{draft_}.first(count);
    }

    /// Takes the draft's first `count` items. Returns whether they differ from the last ones.
    bool commit(std::size_t count) {
        if (version_ != 0 && count == count_ &&
            (count == 0 || std::memcmp(draft_.data(), items_.data(), count * sizeof(T)) == 0))
            return false;
        items_.swap(draft_);
        count_ = count;
        ++version_;
        return true;
    }

    std::span<const T> items() const { return std::span{items_}.first(count_); }
    std::uint64_t version() const { return version_; }

private:
    std::vector<T> items_, draft_;
    std::size_t count_ = 0;
    std::uint64_t version_ = 0;
};

/// A 64-bit hash of fields of mixed types. Only types with no padding can be added, so equal values give equal hashes.
class Fingerprint {
public:
    void add(const Unpadded auto&... fields) {
        constexpr std::size_t bytes = (sizeof fields + ...);  // NOLINT(bugprone-sizeof-expression): may be pointers
        static_assert(bytes <= sizeof pending_);
        if (used_ + bytes > pending_.size()) [[unlikely]] {
            hash_ = value();
            used_ = 0;
        }
        std::byte* next = pending_.data() + std::exchange(used_, used_ + bytes);
        ((std::memcpy(next, &fields, sizeof fields), next += sizeof fields), ...);  // NOLINT(bugprone-*): the same
    }

    /// Adds the length of a contiguous range, and its items.
    template <class Range>
    void addItems(const Range& items) {
        static_assert(Unpadded<std::remove_cvref_t<decltype(*items.data())>>);
        add(items.size());
        if (!items.empty()) add(hashBytes(std::as_bytes(std::span{items.data(), items.size()})));
    }

    std::uint64_t value() const { return hashBytes(std::span{pending_}.first(used_), hash_); }

private:
    /// The hash is far quicker over a long run than over many short ones.
    std::array<std::byte, 4096> pending_;
    std::size_t used_ = 0;
    std::uint64_t hash_ = 0;
};

}  // namespace weft::detail
