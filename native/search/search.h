// Floyd and Rivest's selection, made read-only and taken apart so that the data can be anywhere.
//
//   1. Sample the data                          sample.h, reservoir.h
//   2. Plan brackets around the ranks           planner.h
//   3. Scan each share of the data              scanner.h
//   4. Merge what the scans found               findings.h
//   5. Resolve the ranks, or narrow them down   here
//
// A driver supplies the sample, and repeats steps 2 to 5 until the search is done. Once is nearly always
// enough. A rank that its bracket missed gets a wider one. After that samples are no longer trusted: each
// pass counts the keys of a range by their next digit, until few enough are left to keep. No input can defeat
// that.
#pragma once

#include <algorithm>
#include <utility>
#include <vector>

#include "search/findings.h"
#include "search/planner.h"
#include "search/tuning.h"

namespace unboxed {

template <class Item>
class Search {
 public:
  using K = KeyOfItem<Item>;

  // `question` asks for something, and outlives this.
  Search(const Question& question, const Order<K>& order, Sigmas sigmas)
      : question_(question), domain_(question.domain(order)), sigmas_(sigmas) {}

  bool isDone() const { return passes_ > 0 && open_.empty(); }
  const Found<K>& found() const& { return found_; }
  Found<K> found() && { return std::move(found_); }

  // Plans the next pass, within `budget` bytes. `sample` is of all the data, and may be reordered.
  Plan<K> plan(const Context& context, const Sample<Item>& sample, size_t budget,
               size_t bytesPerBracket = kScannerBytesPerBracket) const {
    Planner<Item> planner(context, budget, bytesPerBracket);
    if (passes_ == 0)
      planner.addSampled(domain_, {0, 1}, sample.within(context, domain_), question_.fractions(), sigmas_);

    const double total = double(question_.total(found_.totals).count);
    for (const Range& range : open_) {
      const Interval place = {double(range.before.count) / total, double(range.through.count) / total};
      if (range.isMissed && passes_ == 1) {
        const double wider = kSecondTryWidening * sigmas_.least;
        planner.addSampled(range.bounds, place, sample.within(context, range.bounds), fractionsIn(range),
                           {wider, wider});
      } else {
        planner.addWhole(range.bounds, place, range.count());
      }
    }
    return std::move(planner).finish();
  }

  // Takes the findings of all the data under the last plan, and may reorder their items.
  void resolve(const Context& context, Findings<Item>& findings) {
    if (passes_++ == 0) begin(findings.totals);
    size_t bracket = 0;
    for (const Range& range : std::exchange(open_, {})) {
      const size_t first = bracket;
      while (bracket < findings.plan.size() && findings.plan[bracket].bounds.high <= range.bounds.high)
        bracket++;
      if (bracket == first) {
        open_.push_back(range);
      } else {
        Walk{*this, context, range}.through(findings, first, bracket);
      }
    }
  }

  // Takes all the items of the domain instead of any pass, and may reorder them.
  void resolve(const Context& context, const Totals& totals, Item* items, size_t n) {
    passes_++;
    found_ = {question_, totals, domain_.low};
    if (found_.plan.ranks.empty() || n == 0) return;
    selectRanks(context, items, n, found_.plan.ranks.data(), found_.keys.size(), found_.keys.data());
  }

 private:
  // A range of keys that is known to hold the ranks from index `firstRank` to before `endRank`.
  struct Range {
    Bounds<K> bounds;
    Amount before, through;
    size_t firstRank, endRank;
    // Whether the range lay between the brackets of the last pass.
    bool isMissed;

    uint64_t count() const { return through.count - before.count; }
  };

  // Cuts a range at each place where a pass counted, in ascending order, and gives each rank to its piece.
  //
  // If the data changed between passes the counts may contradict each other. Every piece is still smaller
  // than the range or is given up, so the search ends, with any keys.
  struct Walk {
    Search& search;
    const Context& context;
    // The keys of the range that have not been cut off yet.
    Range rest;
    const Range whole = rest;

    void through(Findings<Item>& findings, size_t first, size_t end) {
      for (size_t i = first; i < end; i++) {
        const auto [low, high] = findings.plan[i].bounds;
        const Tally& tally = findings.brackets[i].tally;
        if (low > rest.bounds.low) narrow(cut(K(low - 1), tally.belowLow, true));
        if (low < high) narrow(cut(low, tally.throughLow));
        if (findings.plan[i].hasInside()) inside(findings, i);
        narrow(cut(high, tally.throughHigh));
        if (high == whole.bounds.high) return;
      }
      narrow(cut(whole.bounds.high, whole.through, true));
    }

    void inside(Findings<Item>& findings, size_t i) {
      const Bracket<K>& bracket = findings.plan[i];
      const auto& own = findings.brackets[i];
      Amount through = own.tally.throughLow;
      for (size_t digit = 0; digit < own.digits.size(); digit++)
        narrow(cut(bracket.keysOfDigit(digit).high, through += own.digits[digit]));
      if (bracket.digitBits > 0) return;

      const Range piece = cut(bracket.inside().high, own.tally.belowHigh);
      if (piece.firstRank == piece.endRank) return;
      if (findings.keptAll(i) && own.offered > 0) {
        selectRanks(context, own.items, size_t(own.offered), &search.found_.plan.ranks[piece.firstRank],
                    piece.endRank - piece.firstRank, &search.found_.keys[piece.firstRank],
                    piece.before.weight);
      } else if (bracket.capacity < piece.count() && piece.count() <= whole.count()) {
        narrow(piece);
      }
    }

    // Cuts off the keys up to `high`. The data has `through` items up to there.
    Range cut(K high, const Amount& through, bool isMissed = false) {
      const std::vector<double>& ranks = search.found_.plan.ranks;
      Range piece = {{rest.bounds.low, high}, rest.before, through, rest.firstRank, rest.firstRank, isMissed};
      if (through.count > rest.before.count) {
        // The last item takes any ranks that lie past it.
        const bool isLast = through.count >= whole.through.count;
        while (piece.endRank < rest.endRank && (isLast || ranks[piece.endRank] < through.weight.value()))
          piece.endRank++;
        rest.before = through;
      }
      rest.firstRank = piece.endRank;
      if (high < whole.bounds.high) rest.bounds.low = K(high + 1);
      return piece;
    }

    void narrow(const Range& piece) {
      if (piece.bounds.low == piece.bounds.high) {
        std::fill_n(search.found_.keys.begin() + ptrdiff_t(piece.firstRank), piece.endRank - piece.firstRank,
                    piece.bounds.low);
      } else if (piece.firstRank < piece.endRank) {
        search.open_.push_back(piece);
      }
    }
  };

  const Question& question_;
  const Bounds<K> domain_;
  const Sigmas sigmas_;
  Found<K> found_;
  // The ranges whose ranks are not yet resolved, in ascending order.
  std::vector<Range> open_;
  size_t passes_ = 0;

  void begin(const Totals& totals) {
    found_ = {question_, totals, domain_.low};
    if (!found_.plan.ranks.empty())
      open_.push_back({domain_, {}, question_.total(totals), 0, found_.plan.ranks.size(), false});
  }

  std::vector<double> fractionsIn(const Range& range) const {
    const double before = range.before.weight.value(), weight = range.through.weight.value() - before;
    std::vector<double> fractions;
    for (size_t i = range.firstRank; i < range.endRank; i++) {
      const double fraction = (found_.plan.ranks[i] - before) / weight;
      fractions.push_back(fraction > 0 ? std::min(fraction, 1.0) : 0);
    }
    return fractions;
  }
};

}  // namespace unboxed
