#include "statistics/cdf.h"

#include "statistics/fold.h"

namespace unboxed {
namespace {

struct Tally {
  size_t atMost, nans, present;
};

template <class K>
double cdfOf(const Source<K>& source, Threshold threshold) {
  const std::optional<K> last = threshold.lastKey<K>(source.column.type());
  const K key = last.value_or(kLeast<K>);
  const auto summarise = [&](size_t begin, size_t end) {
    Tally own = {};
    BlockBuffer<K> ties;
    source.forEachBlock(begin, end, [&](const Block<K>& block) {
      const Sieved sieved = source.sieve(block, {key, key}, ties, kStreaming);
      own = {own.atMost + sieved.below + sieved.kept, own.nans + sieved.nans,
             own.present + block.count - block.absent};
    });
    return own;
  };
  Tally all = {};
  foldInOrder(source, summarise, [&](Tally own) {
    all = {all.atMost + own.atMost, all.nans + own.nans, all.present + own.present};
  });
  return all.nans > 0 || all.present == 0 ? NAN : last ? double(all.atMost) / double(all.present) : 0;
}

}  // namespace

double cdfOf(const Context& context, const Column& values, Threshold threshold) {
  return withSource(context, values, false, [&](const auto& source) { return cdfOf(source, threshold); });
}

}  // namespace unboxed
