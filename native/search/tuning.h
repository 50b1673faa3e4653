// The thresholds of this folder, each with its trade-off.
#pragma once

#include <cstddef>

#include "base/tuning.h"
#include "quantiles/tuning.h"

namespace unboxed {

// Up to this many elements, ranks are read from a sorted copy on the stack.
constexpr size_t kShortSearch = tuned(256, 8);
// Up to this many bytes of keys, one rank or quantile is found with a single bracket, and no plan.
constexpr size_t kOneBracketBytes = tuned(1 << 20, 1024);
// The single bracket spans this many standard deviations on each side. About one call in 25 misses, and
// selects in a copy.
constexpr double kOneBracketSigmas = tuned(1.8, 0.5);
// From this many elements, a bracket beats selecting in a copy.
constexpr size_t kBracketFrom = tuned(8192, 48);
// Each bracket costs up to one pass over a cached block. With more brackets than this, selecting in a copy
// wins.
constexpr size_t kMostBrackets = 16;
// If the brackets would keep this fraction of the keys, selecting in a copy wins, since it need not sieve
// them.
constexpr double kMostKeptFraction = 0.75;
// From this many elements, it pays to count keys by their digits first, and copy only those whose digit holds
// a rank.
constexpr size_t kDigitFilterFrom = tuned(1 << 16, 64);
// More digits keep fewer keys, but their counts should stay near the first-level cache.
constexpr int kFilterDigitBits = tuned(14, 8);
// Keeping this fraction of the keys, between two brackets, costs as much as another range in the sieve.
constexpr double kWidestJoinedGap = 0.045;
// Up to this many blocks of kept keys wait to be handed to their brackets. More spread the cost of visiting
// each bracket, but leave the first-level cache.
constexpr size_t kMostPendingBlocks = 4;
// Up to this many brackets each sieve the same pending keys. For more, a partition halves the keys first.
constexpr size_t kMostSiftedApart = 3;
// A search draws this many samples per n^(2/3) keys. Twice as many narrow a bracket by three tenths.
constexpr double kSampleFactor = 0.8;
// The standard deviations of a sample's rank that a bracket may span on each side. It takes the most that
// memory allows.
struct Sigmas {
  double least, most;
};
// At 3.2, one median in 700 needs a second pass, or one in nine if neighbours are copies of each other; a
// wider first bracket would keep more keys on every call.
constexpr Sigmas kBracketSigmas = tuned<Sigmas>({3.2, 3.2}, {0.4, 0.4});
// After a miss, the second bracket is this many times as wide. That is enough even if neighbours are copies.
constexpr double kSecondTryWidening = 2.5;
// Each bracket is wider by this many samples, for ranks near the ends, whose distribution has a longer tail.
constexpr double kBracketMargin = tuned(4.0, 0.0);
// A search may take a tenth of the size of its input, or this many bytes if that is more.
constexpr size_t kLeastSearchBudget = tuned(2 << 20, 512);

// A bracket costs about this many bytes in the buffers and counts of a scanner.
constexpr size_t kScannerBytesPerBracket = 4096;

}  // namespace unboxed
