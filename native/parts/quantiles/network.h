// Builds sorting networks at run time, and prunes them to the ranks that are wanted.
//
// A network is first built as if it sorted everything, with Batcher's odd-even merges. Compiling it drops
// each comparison, or half of one, that no wanted wire depends on.
#pragma once

#include <cstdint>
#include <map>
#include <utility>
#include <vector>

#include "kernels/kernels.h"

namespace unboxed::parts {

// A network compares rows of keys, and so serves a separate input in each lane. A row is named by the offset
// of its first key.
struct Network {
  std::vector<Comparator> comparators;
  // The row that holds each wanted wire once the network has run.
  std::vector<uint32_t> outputs;
  // The number of keys in all the rows.
  size_t size = 0;
};

class NetworkBuilder {
 public:
  // The first wires are the inputs, and each comparison makes two more.
  using Wire = uint32_t;
  using Wires = std::vector<Wire>;

  explicit NetworkBuilder(size_t inputs) : inputs_(inputs) {}

  // Returns the wires that carry the inputs from `begin` to `end` in sorted order. A range is sorted once,
  // however often it is asked for.
  const Wires& sorted(size_t begin, size_t end);
  // Returns the wires that carry two sorted runs merged into one.
  Wires merged(const Wires& a, const Wires& b);

  // Assigns a row to each wire that the `wanted` ones depend on. Input i is in row `inputRows[i]`, and all
  // those rows end before `inputSize`. Unless they `overlap`, each is reused after its last read.
  Network compile(const Wires& wanted, std::vector<uint32_t> inputRows, size_t inputSize, bool overlap) const;

 private:
  // A run is every `step`-th wire from `first`.
  struct Run {
    const Wire* first;
    size_t size, step;

    Run evens() const { return {first, (size + 1) / 2, 2 * step}; }
    Run odds() const { return {size > 1 ? first + step : first, size / 2, 2 * step}; }
  };

  const size_t inputs_;
  std::vector<std::pair<Wire, Wire>> comparisons_;
  std::map<std::pair<size_t, size_t>, Wires> sorted_;

  void compare(Wire a, Wire b, Wire* out);
  // `spare` has room for twice the wires, and for one more at each level of recursion.
  void merge(Run a, Run b, Wire* out, Wire* spare);
};

// Rounds up a number of rows, since they are interleaved fastest in whole squares of the widest register.
constexpr size_t paddedRows(size_t count) { return (count + 7) / 8 * 8; }

// Returns a network that selects `ranks` among `count` keys. Key i of each lane goes in row `i * kRowLanes`,
// and there is room for `paddedRows(count)` rows.
Network selectionNetwork(size_t count, const std::vector<double>& ranks);

// This network selects some neighbouring ranks in each of `steps` successive windows, which share most of the
// work (after Adams, 2021). Each lane begins `steps` keys after the lane before.
struct SlidingNetwork : Network {
  size_t steps;
  // Key i goes to `i % steps * stride + i / steps`, so a row is the same key of each lane.
  size_t stride;
};

// The outputs are the ranks from `first` to `last` of one window, then those of the next.
SlidingNetwork slidingNetwork(size_t window, size_t first, size_t last);

}  // namespace unboxed::parts
