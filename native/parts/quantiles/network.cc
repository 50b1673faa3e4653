#include "parts/quantiles/network.h"

#include <algorithm>
#include <numeric>

namespace unboxed::parts {

void NetworkBuilder::compare(Wire a, Wire b, Wire* out) {
  out[0] = Wire(inputs_ + 2 * comparisons_.size());
  out[1] = out[0] + 1;
  comparisons_.emplace_back(a, b);
}

void NetworkBuilder::merge(Run a, Run b, Wire* out, Wire* spare) {
  const size_t size = a.size + b.size;
  if (a.size == 0 || b.size == 0) {
    const Run only = a.size == 0 ? b : a;
    for (size_t i = 0; i < size; i++) out[i] = only.first[i * only.step];
    return;
  }
  if (size == 2) return compare(*a.first, *b.first, out);

  const size_t evenCount = a.evens().size + b.evens().size, oddCount = size - evenCount;
  Wire *const evens = spare, *const odds = spare + evenCount;
  merge(a.evens(), b.evens(), evens, spare + size);
  merge(a.odds(), b.odds(), odds, spare + size);
  const size_t pairs = std::min(evenCount - 1, oddCount);
  out[0] = evens[0];
  for (size_t i = 0; i < pairs; i++) compare(odds[i], evens[i + 1], out + 1 + 2 * i);
  if (size % 2 == 0) out[size - 1] = pairs < oddCount ? odds[pairs] : evens[pairs + 1];
}

NetworkBuilder::Wires NetworkBuilder::merged(const Wires& a, const Wires& b) {
  constexpr size_t kMostLevels = 32;
  Wires out(a.size() + b.size()), spare(2 * (out.size() + kMostLevels));
  merge({a.data(), a.size(), 1}, {b.data(), b.size(), 1}, out.data(), spare.data());
  return out;
}

const NetworkBuilder::Wires& NetworkBuilder::sorted(size_t begin, size_t end) {
  Wires& wires = sorted_[{begin, end}];
  if (!wires.empty()) return wires;
  if (end - begin == 1) return wires = {Wire(begin)};
  const size_t middle = begin + (end - begin) / 2;
  const Wires& front = sorted(begin, middle);
  return wires = merged(front, sorted(middle, end));
}

Network NetworkBuilder::compile(const Wires& wanted, std::vector<uint32_t> inputRows, size_t inputSize,
                                bool overlap) const {
  std::vector<uint32_t> readers(inputs_ + 2 * comparisons_.size());
  for (Wire wire : wanted) readers[wire]++;
  for (size_t i = comparisons_.size(); i-- > 0;) {
    if (readers[inputs_ + 2 * i] + readers[inputs_ + 2 * i + 1] == 0) continue;
    readers[comparisons_[i].first]++;
    readers[comparisons_[i].second]++;
  }

  Network network;
  network.size = (inputSize + kRowLanes - 1) / kRowLanes * kRowLanes;
  std::vector<uint32_t> rows = std::move(inputRows), idle;
  rows.resize(readers.size());
  const auto read = [&](Wire wire) {
    if (--readers[wire] == 0 && !(overlap && wire < inputs_)) idle.push_back(rows[wire]);
    return rows[wire];
  };
  const auto write = [&](size_t wire) {
    if (readers[wire] == 0) return uint32_t{0};
    if (idle.empty()) idle.push_back(uint32_t(std::exchange(network.size, network.size + kRowLanes)));
    rows[wire] = idle.back();
    idle.pop_back();
    return rows[wire];
  };
  for (size_t i = 0; i < comparisons_.size(); i++) {
    const size_t least = inputs_ + 2 * i, greatest = least + 1;
    if (readers[least] + readers[greatest] == 0) continue;
    const Comparator::Kind kind = readers[least] == 0      ? Comparator::kMax
                                  : readers[greatest] == 0 ? Comparator::kMin
                                                           : Comparator::kBoth;
    // Braces evaluate in order, so a comparator may write the rows that it reads.
    network.comparators.push_back(
        {kind, read(comparisons_[i].first), read(comparisons_[i].second), write(least), write(greatest)});
  }
  for (Wire wire : wanted) network.outputs.push_back(rows[wire]);
  return network;
}

// The network sorts runs of rows in registers, and then merges the two shortest runs until one is left.
Network selectionNetwork(size_t count, const std::vector<double>& ranks) {
  NetworkBuilder builder(count);
  std::vector<Comparator> sorts;
  std::multimap<size_t, NetworkBuilder::Wires> runs;
  size_t begin = 0;
  for (size_t length; count - begin >= 8; begin += length) {
    length = count - begin >= 16 ? 16 : 8;
    sorts.push_back(
        {length == 16 ? Comparator::kSort16 : Comparator::kSort8, uint32_t(begin * kRowLanes), 0, 0, 0});
    NetworkBuilder::Wires& run = runs.emplace(length, length)->second;
    std::iota(run.begin(), run.end(), NetworkBuilder::Wire(begin));
  }
  if (begin < count) runs.emplace(count - begin, builder.sorted(begin, count));
  while (runs.size() > 1) {
    const NetworkBuilder::Wires both = builder.merged(runs.begin()->second, std::next(runs.begin())->second);
    runs.erase(runs.begin(), std::next(runs.begin(), 2));
    runs.emplace(both.size(), both);
  }

  NetworkBuilder::Wires wanted;
  for (double rank : ranks) wanted.push_back(runs.begin()->second[size_t(rank)]);
  std::vector<uint32_t> rows(count);
  for (size_t i = 0; i < count; i++) rows[i] = uint32_t(i * kRowLanes);
  Network network = builder.compile(wanted, std::move(rows), paddedRows(count) * kRowLanes, false);
  network.comparators.insert(network.comparators.begin(), sorts.begin(), sorts.end());
  return network;
}

namespace {

// Sorts the keys that a run of windows have in common, and keeps those that may yet have a wanted rank. Each
// half of the run then merges in the keys that it alone shares, down to single windows.
struct SlidingBuilder {
  size_t window, first, last;
  NetworkBuilder builder;
  NetworkBuilder::Wires wanted = {};

  // `shared` holds the sorted keys that the windows from `begin` to `end` have in common, without the
  // `dropped` least of them.
  void descend(size_t begin, size_t end, NetworkBuilder::Wires shared, size_t dropped) {
    const size_t unseen = end - begin - 1, from = std::max(first, dropped + unseen) - unseen;
    shared.resize(std::min(shared.size(), last + 1 - dropped));
    shared.erase(shared.begin(), shared.begin() + ptrdiff_t(from - dropped));
    if (unseen == 0) return void(wanted.insert(wanted.end(), shared.begin(), shared.end()));
    const size_t middle = (begin + end) / 2;
    descend(begin, middle, builder.merged(shared, builder.sorted(middle - 1, end - 1)), from);
    descend(middle, end, builder.merged(shared, builder.sorted(begin + window, middle + window)), from);
  }
};

}  // namespace

SlidingNetwork slidingNetwork(size_t window, size_t first, size_t last) {
  // A longer run of windows would have too few keys in common to pay for its further merges.
  size_t steps = 1;
  while (3 * steps <= window) steps *= 2;
  const size_t inputs = window + steps - 1, stride = kRowLanes + (inputs - 1) / steps;

  SlidingBuilder sliding = {window, first, last, NetworkBuilder(inputs)};
  sliding.descend(0, steps, sliding.builder.sorted(steps - 1, window), 0);
  std::vector<uint32_t> rows(inputs);
  for (size_t i = 0; i < inputs; i++) rows[i] = uint32_t(i % steps * stride + i / steps);
  return {sliding.builder.compile(sliding.wanted, std::move(rows), steps * stride, true), steps, stride};
}

}  // namespace unboxed::parts
