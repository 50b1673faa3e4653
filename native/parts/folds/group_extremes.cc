// The extremes and the top k of groups, in one pass.
#include <functional>

#include "parts/folds/group_fold.h"
#include "parts/folds/groups.h"

namespace unboxed::parts {
namespace {

struct Entry {
  // No column is long enough to have this position.
  static constexpr uint32_t kVacant = UINT32_MAX;

  int64_t key;
  uint32_t position;

  bool isVacant() const { return position == kVacant; }
  // Whether a later element with `other` for its key comes before this entry.
  bool yieldsTo(int64_t other) const { return other <= key && (other < key || isVacant()); }
};

// Keeps the first `width` elements of each group in order, by insertion. Most elements of a long group are
// turned away by one comparison with its last entry.
struct FirstFold {
  using State = Entry;
  static constexpr bool kIsExact = true;
  size_t width;
  Order<int64_t> order;

  static Entry empty() { return {kGreatest<int64_t>, Entry::kVacant}; }

  void add(Entry* entries, int64_t element, size_t position) const {
    const int64_t key = order.key(element);
    if (entries[width - 1].yieldsTo(key)) insert(entries, {order.tiesOf(key).low, uint32_t(position)});
  }

  void join(Entry* entries, const Entry* later) const {
    for (size_t i = 0; i < width && entries[width - 1].yieldsTo(later[i].key); i++) insert(entries, later[i]);
  }

  void insert(Entry* entries, Entry entry) const {
    size_t at = width - 1;
    for (; at > 0 && entries[at - 1].yieldsTo(entry.key); at--) entries[at] = entries[at - 1];
    entries[at] = entry;
  }
};

// Calls `store(id, entries)` with the first `k` entries of each group. Returns false if a table does not suit
// them.
bool findFirst(const Context& context, const Column& column, const Cut& cut, size_t k, Order<int64_t> order,
               const std::function<void(size_t, const Entry*)>& store) {
  const Groups* groups = std::get_if<Groups>(&cut);
  if (groups == nullptr || k == 0 || k > kMostKeptPerGroup || !suitsTable(column, *groups, k * sizeof(Entry)))
    return false;
  foldGroups(context, column, *groups, FirstFold{k, order}, std::cref(store));
  return true;
}

// The order in which NaN comes first, and then the extreme.
Order<int64_t> orderOfExtreme(const Column& column, bool greatest) {
  return Order<int64_t>::of(GroupReader::typeOf(column), !greatest).reversed();
}

}  // namespace

bool extremeOfGroups(const Context& context, const Column& column, const Cut& cut, bool greatest,
                     IntegerForm form, double* out) {
  const Order<int64_t> order = orderOfExtreme(column, greatest);
  const Results results = {out, countParts(cut, column.size())};
  return findFirst(context, column, cut, 1, order, [&](size_t id, const Entry* first) {
    if (!first->isVacant() && first->key >= order.numbers().low)
      return storeElement(GroupReader::typeOf(column), order.bits(first->key), form, results, id);
    for (size_t i = 0; i < seriesOf(form); i++) results.series(i)[id] = NAN;
  });
}

bool extremeIndexOfGroups(const Context& context, const Column& column, const Cut& cut, bool greatest,
                          int64_t* out) {
  return findFirst(
      context, column, cut, 1, orderOfExtreme(column, greatest),
      [=](size_t id, const Entry* first) { out[id] = first->isVacant() ? -1 : int64_t{first->position}; });
}

bool firstIndicesOfGroups(const Context& context, const Column& column, const Cut& cut, size_t k,
                          bool descending, uint32_t* offsets, Span indices) {
  uint32_t stored = 0;
  offsets[0] = 0;
  const auto order = Order<int64_t>::of(GroupReader::typeOf(column), descending);
  return findFirst(context, column, cut, k, order, [&](size_t id, const Entry* entries) {
    for (size_t i = 0; i < k && !entries[i].isVacant() && stored < indices.size; i++)
      indices.as<uint32_t>()[stored++] = entries[i].position;
    offsets[id + 1] = stored;
  });
}

}  // namespace unboxed::parts
