#include "test/native/columns/columns.h"

#include "columns/copies.h"
#include "columns/source.h"
#include "columns/tuning.h"
#include "ordering/ordering.h"
#include "statistics/ranks.h"
#include "test/native/statistics/distribution.h"
#include "test/native/statistics/statistics.h"
#include "test/native/support/layout.h"

namespace unboxed::test {
namespace {

thread_local Fence outFence;

template <class K>
void checkSource(const Source<K>& source, const Model& whole, const Layout& layout, Dice& dice) {
  const size_t n = whole.size();
  const auto keyAt = [&](size_t i) {
    return source.order.key(withValueType(whole.type, [&](auto zero) {
      return sizeof zero < 4 ? K(valueOf<decltype(zero)>(whole.elements[i])) : K(whole.elements[i]);
    }));
  };
  CHECK(source.countPresent() == layout.positions.size());

  const size_t begin = dice() % 2 ? 0 : dice() % (n + 1),
               size = dice() % 2 ? n - begin : dice() % (n - begin + 1);
  const Source<K> slice = source.slice(begin, size);
  std::vector<K> keys;
  std::vector<uint32_t> positions;
  for (size_t i = 0; i < size; i++) {
    CHECK(slice.keyAt(i) == keyAt(begin + i));
    if (!layout.isPresent[begin + i]) continue;
    keys.push_back(keyAt(begin + i));
    positions.push_back(uint32_t(i));
  }

  std::vector<K> copied(keys.size());
  std::vector<uint32_t> places(keys.size());
  CHECK(slice.copyKeys(0, size, keys.size(), copied.data(), places.data()) == keys.size());
  CHECK(copied == keys && places == positions);
  CHECK(slice.least(0, size) == (keys.empty() ? kGreatest<K> : *std::min_element(keys.begin(), keys.end())));
  if (size == 0) return;

  const auto [low, high] = std::minmax({keyAt(dice() % n), dice() % 2 ? keyAt(dice() % n) : kGreatest<K>});
  Sieved expected = {};
  for (K key : keys) {
    expected.below += key < low;
    expected.kept += key >= low && key <= high;
    expected.nans += key > source.order.numbers().high;
  }
  const Sieved counted = slice.count({low, high});
  CHECK(counted.below == expected.below && counted.kept == expected.kept && counted.nans == expected.nans);

  slice.forEachBlock(0, size, [&](const Block<K>& block) {
    K room[kBlock<K>];
    const K* filled = slice.filled(block, 7, room);
    for (size_t i = 0; i < block.count; i++)
      CHECK(filled[i] == (layout.isPresent[begin + block.position + i] ? block.elements[i] : 7));
  });

  // A sample as large as the input is all of it.
  if (const size_t count = size / kSampleRun * kSampleRun; count > 0) {
    Random random(dice());
    copied.resize(count);
    places.resize(count);
    const size_t found = source.slice(begin, count).sample(random, copied.data(), count, places.data());
    CHECK(found == size_t(std::lower_bound(positions.begin(), positions.end(), count) - positions.begin()));
    for (size_t i = 0; i < found; i++) CHECK(copied[i] == keys[i] && places[i] == positions[i]);
  }
}

class ColumnTrial {
 public:
  ColumnTrial(const Context& context, const Layout& layout, const Model& present, const Choices& choices)
      : context_(context),
        column_(layout.column()),
        positions_(layout.positions),
        present_(present),
        descending_(choices.descending),
        guard_(choices.guard) {}

  void first(size_t most) const {
    const size_t count = std::min(most, present_.size());
    CHECK(findFirstValues(context_, column_, descending_, out(present_.type, most)) == count);
    const Elements values = outFence.elements();
    CHECK(findFirstIndices(context_, column_, descending_, out(Type::kUint32, most)) == count);
    const Elements indices = outFence.elements();
    for (size_t i = 0; i < count; i++) {
      CHECK(present_.hasRank(values[i], i, descending_));
      CHECK(indices[i] == positions_[present_.positionOf(i, descending_)]);
    }
  }

  void extreme() const {
    const size_t n = present_.size(), rank = present_.nans() > 0 ? n - present_.nans() : 0;
    CHECK(findExtreme(context_, column_, descending_) ==
          (n == 0 ? column_.size() : positions_[present_.positionOf(rank, descending_)]));
  }

  void copies(size_t room) const {
    CHECK(countPresent(context_, column_) == present_.size());
    const size_t count = std::min(room, present_.size());
    CHECK(copyPresent(context_, column_, out(present_.type, room)) == count);
    CHECK(std::equal(present_.elements.begin(), present_.elements.begin() + ptrdiff_t(count),
                     outFence.elements().begin()));
    if (!isFloat(present_.type)) return;

    copyWithNans(context_, column_, out(present_.type, column_.size()));
    const Elements all = outFence.elements();
    for (size_t i = 0, next = 0; i < all.size(); i++) {
      const bool isPresent = next < positions_.size() && positions_[next] == i;
      CHECK(isPresent ? all[i] == present_.elements[next++] : present_.isNan(all[i]));
    }
  }

  void ranks(Ties ties) const {
    std::vector<std::pair<long double, size_t>> order;
    for (size_t i = 0; i < present_.size(); i++) {
      const long double x = numberOf(present_.type, present_.elements[i]);
      if (!std::isnan(x)) order.emplace_back(descending_ ? -x : x, positions_[i]);
    }
    std::sort(order.begin(), order.end());

    rankElements(context_, column_, {descending_, ties}, out(Type::kFloat64, column_.size()).as<double>());
    const Elements found = outFence.elements();
    const auto isNumber = [](Bits bits) { return !std::isnan(valueOf<double>(bits)); };
    CHECK(size_t(std::count_if(found.begin(), found.end(), isNumber)) == order.size());
    for (size_t i = 0, first = 0, end = 0, distinct = 0; i < order.size(); i++) {
      if (i == end) first = i, distinct++;
      while (end < order.size() && order[end].first == order[i].first) end++;
      const size_t doubled[] = {first + 1 + end, 2 * (first + 1), 2 * end, 2 * distinct, 2 * (i + 1)};
      CHECK(2 * valueOf<double>(found[order[i].second]) == double(doubled[int(ties)]));
    }
  }

 private:
  const Context& context_;
  const Column column_;
  const std::vector<size_t>& positions_;
  const Model& present_;
  const bool descending_;
  const Guard guard_;

  Span out(Type type, size_t size) const { return outFence.place(type, size, guard_); }
};

}  // namespace

void checkColumn(const Context& context, const Model& whole, const Choices& choices) {
  Dice dice(choices.rank << 16 ^ choices.count);
  const Layout layout(whole, dice);
  withSource(context, layout.column(), choices.descending,
             [&](const auto& source) { checkSource(source, whole, layout, dice); });

  const size_t n = whole.size();
  const Model present = layout.present();
  const ColumnTrial trial(context, layout, present, choices);
  trial.first(choices.count % (n + 1));
  trial.first(dice() % 4 ? std::min<size_t>(dice() % 8, n) : n);
  trial.extreme();
  trial.copies(dice() % 2 ? present.size() : dice() % (n + 1));
  trial.ranks(Ties(dice() % kTiesCount));
  checkSums(context, layout.column(), present);
  checkDistribution(context, layout.column(), present, double(dice() % 50) / 100);
  checkBins(context, layout.column(), present, dice);
  checkSearches(context, whole, dice);
}

}  // namespace unboxed::test
