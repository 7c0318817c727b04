// Reading a vector of words from scattered places, by gathers or by plain loads as `gathers` says.

HWY_BEFORE_NAMESPACE();
namespace weft::detail::cpu::HWY_NAMESPACE {

/// Elsewhere a gather is made of plain loads anyway.
inline constexpr bool hasGathers = HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX2;

/// A vector's lanes, to be read one by one.
struct Spilled {
    HWY_INLINE explicit Spilled(VI indices) {
        hn::Store(indices, di, lane);
#if HWY_ARCH_X86 && HWY_COMPILER_GCC
        // Or the compiler would take each from the register, which is slower.
        asm("" : "+m"(lane));
#endif
    }

    HWY_ALIGN std::int32_t lane[lanes];
};

/// `run` neighbouring words from each index in turn, until the vector is full.
template <int run, class D>
HWY_INLINE hn::Vec<D> loadEach(D d, const std::uint32_t* words, const std::int32_t* at) {
    constexpr int count = hn::MaxLanes(d) / run;
    if constexpr (count == 1) {
        return hn::LoadU(d, words + at[0]);
    } else if constexpr (run == 1 && count == 4) {
        return hn::Dup128VecFromValues(d, words[at[0]], words[at[1]], words[at[2]], words[at[3]]);
    } else {
        const hn::Half<D> half;
        return hn::Combine(d, loadEach<run>(half, words, at + count / 2), loadEach<run>(half, words, at));
    }
}

HWY_INLINE V gather(const std::uint32_t* words, VI indices) {
    if (hasGathers && !gathers.single) return loadEach<1>(du, words, Spilled{indices}.lane);
    return hn::GatherIndex(du, words, indices);
}

/// The same, for a vector of indices that is in memory already.
HWY_INLINE V gatherListed(const std::uint32_t* words, const std::int32_t* indices) {
    if (hasGathers && gathers.listed) return hn::GatherIndex(du, words, hn::Load(di, indices));
    return loadEach<1>(du, words, indices);
}

/// For each pixel, the texel at its offset in the tile of its cell. Tile n starts at n * `tileArea`.
struct TexelLookups {
    static constexpr int most = 512;

    HWY_ALIGN std::uint32_t cell[most], offset[most];

    struct Tables {
        const std::uint32_t* cells;
        const std::uint32_t* texels;
        std::uint32_t tileArea;
        bool gathered = hasGathers && gathers.listed;
    };

    /// Looks up one vector of pixels.
    HWY_INLINE void run(Tables in, std::ptrdiff_t first, std::uint32_t* HWY_RESTRICT out) const {
        if (in.gathered) {
            const V tile = hn::GatherIndex(du, in.cells, hn::BitCast(di, hn::Load(du, cell + first)));
            const V at = hn::MulAdd(tile, hn::Set(du, in.tileArea), hn::Load(du, offset + first));
            return hn::StoreU(hn::GatherIndex(du, in.texels, hn::BitCast(di, at)), du, out + first);
        }
        // Loads are what this waits for, so the indices are read in pairs.
        HWY_UNROLL(4)
        for (std::ptrdiff_t i = 0; i < lanes; i += 2) {
            std::uint64_t cells, offsets;
            std::memcpy(&cells, cell + first + i, sizeof cells);
            std::memcpy(&offsets, offset + first + i, sizeof offsets);
            const auto texel = [&](int shift) {
                return in
                    .texels[in.cells[std::uint32_t(cells >> shift)] * in.tileArea + std::uint32_t(offsets >> shift)];
            };
            out[first + i] = texel(0);
            out[first + i + 1] = texel(32);
        }
    }
};

void timeGathers() {
    if constexpr (hasGathers) {
        constexpr std::uint32_t count = TexelLookups::most;
        TexelLookups lookups;
        for (std::uint32_t i = 0; i < count; ++i) lookups.cell[i] = lookups.offset[i] = i * 37 % count;
        std::array<std::uint32_t, count> table;
        std::ranges::copy(lookups.cell, table.begin());
        const auto choose = [](bool& choice, const auto& work) HWY_ATTR {
            using Clock = std::chrono::steady_clock;
            std::array best{Clock::duration::max(), Clock::duration::max()};
            for (int round = 0; round < 20; ++round) {
                choice = round % 2 == 1;
                const Clock::time_point start = Clock::now();
                for (int again = 0; again < 4; ++again) work();
                best[round % 2] = std::min(best[round % 2], Clock::now() - start);
            }
            choice = best[1] < best[0];
        };
        choose(gathers.single, [&]() HWY_ATTR {
            for (std::uint32_t* at = lookups.offset; at != lookups.offset + count; at += lanes)
                hn::Store(gather(table.data(), hn::BitCast(di, hn::Load(du, at))), du, at);
        });
        std::array<std::uint32_t, count> found;
        choose(gathers.listed, [&]() HWY_ATTR {
            // Every lookup must be made, though none is read.
            std::uint32_t* volatile out = found.data();
            const TexelLookups::Tables tables{table.data(), table.data(), table[0]};
            for (std::uint32_t i = 0; i < count; i += lanes) lookups.run(tables, i, out);
        });
        hwy::PreventElision(lookups.offset[0]);
    }
}

}  // namespace weft::detail::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
