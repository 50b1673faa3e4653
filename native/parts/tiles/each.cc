#include "parts/tiles/each.h"

#include "parts/groups/scatter.h"
#include "parts/tiles/tiles.h"
#include "parts/tiles/within.h"

namespace unboxed::parts {
namespace {

// Computes the statistic for the tiles that one thread takes.
class Worker {
 public:
  Worker(const Context& context, const Column& column, const uint32_t* origins, const Cut& cut,
         const StatisticSpec& spec, Results out)
      : cut_(cut),
        series_(spec.series),
        mayUseEvenWindows_(!spec.needsOwnElements),
        out_(out),
        batch_(context, column, origins, spec.nans),
        statistic_(spec.make(context)) {}

  void run(const Tile& tile) {
    const size_t minCount = minCountOf(cut_);
    if (tile.isOutside || tile.end - tile.begin < minCount) return runTooShort(tile);
    batch_.load(tile);
    if (mayUseEvenWindows_ && tile.evenSize >= std::max<size_t>(minCount, 1)) {
      const EvenWindows windows = {tile.evenSize, tile.count};
      const Results own = {out_.data + tile.first, out_.stride};
      if (batch_.isWhole()) return statistic_->ofEvenWindows(batch_, windows, own);
      if (statistic_->ofGappedWindows(batch_, windows, minCount, own)) return;
    }

    const Parts parts = batch_.parts(cut_, minCount, [this](const SkippedPart& skipped) { store(skipped); });
    if (parts.count == 0) return;
    if (!slides(cut_)) return statistic_->ofSlices(batch_, parts, out_);
    if (mayUseEvenWindows_ && areNearlyEven(parts)) return runAsEven(parts);
    statistic_->ofWindows(batch_, parts, out_);
  }

 private:
  const Cut& cut_;
  const size_t series_;
  const bool mayUseEvenWindows_;
  const Results out_;
  Batch batch_;
  const std::unique_ptr<Statistic> statistic_;
  ScratchBuffer<double> evenResults_;

  void store(const SkippedPart& skipped) const {
    for (size_t i = 0; i < series_; i++) out_.series(i)[skipped.index] = statistic_->ofSkipped(skipped);
  }

  // Skips a tile in which no window can have enough values, as is usual at either end of a series.
  void runTooShort(const Tile& tile) const {
    const double result = statistic_->ofSkipped({SkippedPart::kTooFew, tile.first, 0});
    for (size_t i = 0; i < series_; i++) std::fill_n(out_.series(i) + tile.first, tile.count, result);
  }

  // Returns whether the windows have one size, and are a good fraction of all of that size. That is so if
  // times are regular, or if each window that lacks a value has been skipped.
  bool areNearlyEven(Parts windows) const {
    const size_t size = windows[0].size();
    return 4 * windows.count > batch_.values().size - size &&
           std::all_of(windows.items, windows.items + windows.count,
                       [=](Part w) { return w.size() == size; });
  }

  // Finds the result of every window of that size, and picks those that are wanted.
  void runAsEven(Parts windows) {
    const size_t size = windows[0].size(), count = batch_.values().size - size + 1;
    // A product that would overflow is refused as too large.
    const Results all = {evenResults_.reserve(count > SIZE_MAX / series_ ? SIZE_MAX : series_ * count),
                         count};
    statistic_->ofEvenWindows(batch_, {size, count}, all);
    for (size_t i = 0; i < series_; i++) {
      for (size_t j = 0; j < windows.count; j++)
        out_.series(i)[windows[j].index] = all.series(i)[windows[j].begin];
    }
  }
};

void computeTiles(const Context& context, const Column& column, const uint32_t* origins, const Cut& cut,
                  const StatisticSpec& spec, double* out) {
  Tiles tiles(cut, column.size(), spec.windowsAtOnce);
  tiles.share(context, [&](const Context& own) {
    Worker worker(own, column, origins, cut, spec, {out, countParts(cut, column.size())});
    while (const Tile* tile = tiles.take()) worker.run(*tile);
  });
}

}  // namespace

void computeEach(const Context& context, const Column& column, const Cut& cut, const StatisticSpec& spec,
                 double* out) {
  if (slicesAround(cut) != nullptr) {
    return computeWithinSlices(context, column, cut, spec.series, spec.needsPositions, out,
                               [&](const Column& own, const uint32_t* origins, const Cut& windows,
                                   double* to) { computeTiles(context, own, origins, windows, spec, to); });
  }
  const Groups* groups = std::get_if<Groups>(&cut);
  if (groups == nullptr) return computeTiles(context, column, nullptr, cut, spec, out);
  const Scattered scattered(context, column, *groups, spec.needsPositions);
  computeTiles(context, scattered.column(), scattered.origins(), scattered.segments(), spec, out);
}

}  // namespace unboxed::parts
