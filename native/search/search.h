// Floyd and Rivest's selection, made read-only and taken apart so that the data can be anywhere.
//
//   1. Sample the data                          sample.h, reservoir.h
//   2. Plan brackets around the marks           planner.h
//   3. Scan each part of the data               scanner.h
//   4. Merge what the parts found               findings.h
//   5. Resolve the marks, or narrow them down   here
//
// A driver supplies the sample, and repeats steps 2 to 5 until the search is done. Once is nearly always
// enough. A mark that its bracket missed gets a wider one. After that samples are no longer trusted: each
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

  // The next pass, within `budget` bytes. `sample` is of all the data, and may be reordered.
  Plan<K> plan(const Context& context, const Sample<Item>& sample, size_t budget) const {
    Planner<Item> planner(context, budget);
    if (passes_ == 0)
      planner.addSampled(domain_, {0, 1}, sample.within(context, domain_), question_.shares(), sigmas_);

    const double total = double(question_.total(found_.census).count);
    for (const Range& range : open_) {
      const Stretch place = {double(range.before.count) / total, double(range.through.count) / total};
      if (range.isMissed && passes_ == 1) {
        const double wider = kSecondTryWidening * sigmas_.least;
        planner.addSampled(range.bounds, place, sample.within(context, range.bounds), sharesIn(range),
                           {wider, wider});
      } else {
        planner.addWhole(range.bounds, place, range.count());
      }
    }
    return std::move(planner).finish();
  }

  // Takes the findings of all the data under the last plan, and may reorder their items.
  void resolve(const Context& context, Findings<Item>& findings) {
    if (passes_++ == 0) begin(findings.census);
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

  // Instead of any pass, takes all the items that there are in the domain, and may reorder them.
  void resolve(const Context& context, const Census& census, Item* items, size_t n) {
    passes_++;
    found_ = {question_, census, domain_.low};
    if (found_.marks.empty() || n == 0) return;
    selectMarks(context, items, n, {}, found_.marks.data(), found_.keys.data(), found_.marks.size());
  }

 private:
  // Keys that are known to hold the marks from `firstMark` to before `endMark`.
  struct Range {
    Bounds<K> bounds;
    Amount before, through;
    size_t firstMark, endMark;
    // Whether it lay between brackets.
    bool isMissed;

    uint64_t count() const { return through.count - before.count; }
  };

  // Cuts a range at each place where a pass counted, in ascending order, and gives each mark to its piece.
  //
  // If the data changed between passes the counts may contradict each other. Every piece is still smaller
  // than the range or is given up, so the search ends, with any keys.
  struct Walk {
    Search& search;
    const Context& context;
    // What is left of the range.
    Range rest;
    const Range whole = rest;

    void through(Findings<Item>& findings, size_t first, size_t end) {
      for (size_t i = first; i < end; i++) {
        const auto [low, high] = findings.plan[i].bounds;
        const Tally& tally = findings.catches[i].tally;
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
      const auto& caught = findings.catches[i];
      Amount through = caught.tally.throughLow;
      for (size_t digit = 0; digit < caught.digits.size(); digit++)
        narrow(cut(bracket.keysOfDigit(digit).high, through += caught.digits[digit]));
      if (bracket.digitBits > 0) return;

      const Range piece = cut(bracket.inside().high, caught.tally.belowHigh);
      if (piece.firstMark == piece.endMark) return;
      if (findings.keptAll(i) && caught.offered > 0) {
        selectMarks(context, caught.items, size_t(caught.offered), piece.before.mass,
                    &search.found_.marks[piece.firstMark], &search.found_.keys[piece.firstMark],
                    piece.endMark - piece.firstMark);
      } else if (bracket.capacity < piece.count() && piece.count() <= whole.count()) {
        narrow(piece);
      }
    }

    // Takes off the keys up to `high`, through which there are `through` items.
    Range cut(K high, const Amount& through, bool isMissed = false) {
      const std::vector<double>& marks = search.found_.marks;
      Range piece = {{rest.bounds.low, high}, rest.before, through, rest.firstMark, rest.firstMark, isMissed};
      if (through.count > rest.before.count) {
        // The last item takes any marks that lie past it.
        const bool isLast = through.count >= whole.through.count;
        while (piece.endMark < rest.endMark && (isLast || marks[piece.endMark] < through.mass.value()))
          piece.endMark++;
        rest.before = through;
      }
      rest.firstMark = piece.endMark;
      if (high < whole.bounds.high) rest.bounds.low = K(high + 1);
      return piece;
    }

    void narrow(const Range& piece) {
      if (piece.bounds.low == piece.bounds.high) {
        std::fill_n(search.found_.keys.begin() + ptrdiff_t(piece.firstMark), piece.endMark - piece.firstMark,
                    piece.bounds.low);
      } else if (piece.firstMark < piece.endMark) {
        search.open_.push_back(piece);
      }
    }
  };

  const Question& question_;
  const Bounds<K> domain_;
  const Sigmas sigmas_;
  Found<K> found_;
  // In ascending order.
  std::vector<Range> open_;
  size_t passes_ = 0;

  void begin(const Census& census) {
    found_ = {question_, census, domain_.low};
    if (!found_.marks.empty())
      open_.push_back({domain_, {}, question_.total(census), 0, found_.marks.size(), false});
  }

  std::vector<double> sharesIn(const Range& range) const {
    const double before = range.before.mass.value(), mass = range.through.mass.value() - before;
    std::vector<double> shares;
    for (size_t i = range.firstMark; i < range.endMark; i++) {
      const double share = (found_.marks[i] - before) / mass;
      shares.push_back(share > 0 ? std::min(share, 1.0) : 0);
    }
    return shares;
  }
};

}  // namespace unboxed
