#include "statistics/bin_starts.h"

#include <atomic>
#include <cmath>
#include <vector>

#include "columns/source.h"
#include "statistics/thresholds.h"

namespace unboxed {
namespace {

// Calls `roundBlock(block, starts, valid)` for each block. It stores a start for every element, present or
// not, and may clear bits of `valid` to make more nulls. Returns the number of nulls.
template <class K, class RoundBlock>
size_t roundEachBlock(const Source<K>& source, BinStarts out, const RoundBlock& roundBlock) {
  static_assert(kBlock<K> % 8 == 0, "each block has whole bytes of the bitmap to itself");
  const size_t n = source.size(), blocks = n / kBlock<K> + (n % kBlock<K> != 0);
  std::atomic<size_t> nulls{0};
  forEachShare(source.threads(), blocks, [&](size_t, size_t firstBlock, size_t endBlock) {
    if (firstBlock == endBlock) return;
    const size_t end = endBlock == blocks ? n : endBlock * kBlock<K>;
    source.forEachBlock(firstBlock * kBlock<K>, end, [&](const Block<K>& block) {
      const size_t words = wordsFor(block.count);
      uint64_t valid[wordsFor(kBlock<K>)];
      setBits(valid, block.count);
      if (block.present != nullptr) std::copy_n(block.present, words, valid);
      roundBlock(block, out.values + block.position, valid);
      std::memcpy(out.validity + block.position / 8, valid, (block.count + 7) / 8);
      nulls += block.count - countBits(valid, words);
    });
  });
  return nulls;
}

// Finds remainders by one divisor. Barrett's reduction replaces the division, which takes up to 90 cycles, by
// two multiplications.
class Modulus {
 public:
  explicit Modulus(uint64_t divisor) : divisor_(divisor), reciprocal_(~uint64_t{0} / divisor) {}

  uint64_t remainderOf(uint64_t x) const {
#if defined(__SIZEOF_INT128__) && !defined(__wasm__)
    // The estimated quotient is the true one, or one less.
    const uint64_t remainder = x - uint64_t(__uint128_t{x} * reciprocal_ >> 64) * divisor_;
    return std::min(remainder, remainder - divisor_);
#else
    return x % divisor_;
#endif
  }

 private:
  uint64_t divisor_;
  [[maybe_unused]] uint64_t reciprocal_;
};

// `Integer` is the type whose bits the block holds. Returns false if a present element lies below the first
// bin.
template <class Integer, class K>
bool roundIntegersOfBlock(const Block<K>& block, uint64_t phase, Modulus width, uint64_t* __restrict starts) {
  using Wide = std::conditional_t<std::is_same_v<Integer, uint64_t>, uint64_t, int64_t>;
  const Wide firstStart = Wide(uint64_t(std::numeric_limits<Wide>::min()) + phase);
  const K* elements = block.elements;
  bool fits = true;
  for (size_t i = 0, count = block.count; i < count; i++) {
    const Wide x = Integer(elements[i]);
    starts[i] = uint64_t(x) - width.remainderOf(uint64_t(x) - uint64_t(firstStart));
    if (x < firstStart && block.has(i)) fits = false;
  }
  return fits;
}

// The edges of the bins, as keys of the elements.
template <class K>
struct EdgeKeys {
  // This many bins start at or below every possible element, and so have no key below them.
  size_t unbounded = 0;
  // For each of the other bins, this is the greatest key below its start.
  std::vector<K> belowStarts;
  // This is the greatest key up to the last edge, if there is one.
  std::optional<K> last;
};

template <class K>
EdgeKeys<K> edgeKeysOf(const Source<K>& source, Span edges) {
  const auto keyBelow = [&](size_t i, bool orEqual) {
    return withNumber<K>(source.column.type(), [&](auto element) {
      return withNumber<int64_t>(edges.type, [&](auto edge) {
        return lastKeyBelow<decltype(element)>(source.order, edges.as<decltype(edge)>()[i], orEqual);
      });
    });
  };
  EdgeKeys<K> keys;
  for (size_t i = 0; i + 1 < edges.size; i++) {
    if (const std::optional<K> key = keyBelow(i, false)) {
      keys.belowStarts.push_back(*key);
    } else {
      keys.unbounded++;
    }
  }
  keys.last = keyBelow(edges.size - 1, true);
  return keys;
}

template <class K>
size_t roundToEdges(const Source<K>& source, Span edges, const uint64_t* startOfBin, BinStarts out) {
  const EdgeKeys<K> bins = edgeKeysOf(source, edges);
  return roundEachBlock(source, out, [&](const Block<K>& block, uint64_t* starts, uint64_t* valid) {
    K keys[kBlock<K>];
    uint32_t passed[kBlock<K>];
    source.kernels().encode(block.elements, block.count, source.order, keys);
    const auto isPast = [&keys, below = bins.belowStarts.data()](size_t i, size_t j) {
      return keys[i] > below[j];
    };
    partitionPoints(block.count, bins.belowStarts.size(), isPast, passed);
    for (size_t i = 0; i < block.count; i++) {
      const size_t binsStarted = bins.unbounded + passed[i];
      const bool isOutside = binsStarted == 0 || !bins.last || keys[i] > *bins.last;
      starts[i] = startOfBin[std::max<size_t>(binsStarted, 1) - 1];
      valid[i / kWordBits] &= ~(uint64_t{isOutside} << i % kWordBits);
    }
  });
}

}  // namespace

size_t roundDownDoubles(const Context& context, const Column& values, double origin, double width,
                        BinStarts out) {
  return withSource(context, values.omittingNans(true), false, [&](const auto& source) {
    using K = typename std::decay_t<decltype(source)>::Key;
    return roundEachBlock(source, out, [&](const Block<K>& block, uint64_t* starts, uint64_t*) {
      double converted[kBlock<K>];
      const double* doubles = source.doubles(block, converted);
      for (size_t i = 0; i < block.count; i++)
        starts[i] = bitCast<uint64_t>(origin + std::floor((doubles[i] - origin) / width) * width);
    });
  });
}

std::optional<size_t> roundDownIntegers(const Context& context, const Column& values, uint64_t phase,
                                        uint64_t width, BinStarts out) {
  const bool isUnsigned = values.type() == Type::kUint32 || values.type() == Type::kUint64;
  const Modulus modulus(width);
  std::atomic<bool> allFit{true};
  const size_t nulls = withSource(context, values, false, [&](const auto& source) {
    using K = typename std::decay_t<decltype(source)>::Key;
    const auto round = isUnsigned ? roundIntegersOfBlock<Unsigned<K>, K> : roundIntegersOfBlock<K, K>;
    return roundEachBlock(source, out, [&](const Block<K>& block, uint64_t* starts, uint64_t*) {
      if (!round(block, phase, modulus, starts)) allFit = false;
    });
  });
  return allFit ? std::optional(nulls) : std::nullopt;
}

size_t roundDownToEdges(const Context& context, const Column& values, Span edges, const uint64_t* starts,
                        BinStarts out) {
  return withSource(context, values, false,
                    [&](const auto& source) { return roundToEdges(source, edges, starts, out); });
}

}  // namespace unboxed
