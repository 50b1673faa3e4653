// The thresholds of this folder, each with its trade-off.
#pragma once

#include <cstddef>

#include "base/tuning.h"
#include "quantiles/tuning.h"

namespace unboxed {

// Up to here, ranks are read from a sorted copy on the stack.
constexpr size_t kShortSearch = tuned(256, 8);
// Up to this many bytes of keys, one rank or quantile is found with a single bracket, and no plan.
constexpr size_t kOneBracketBytes = tuned(1 << 20, 1024);
// Standard deviations that it spans on each side. About one call in 25 misses, and selects in a copy.
constexpr double kOneBracketSigmas = tuned(1.8, 0.5);
// From here a bracket beats selecting in a copy.
constexpr size_t kBracketFrom = tuned(8192, 48);
// Each bracket costs up to one pass over a cached block; with more, selecting in a copy wins.
constexpr size_t kMostBrackets = 16;
// So it does if the brackets would keep this share of the keys.
constexpr double kMostKeptFraction = 0.75;
// From here it pays to count keys by their digits first, and copy only those whose digit holds a rank.
constexpr size_t kDigitFilterFrom = tuned(1 << 16, 64);
// More digits keep fewer keys, but their counts should stay near the first-level cache.
constexpr int kFilterDigitBits = tuned(14, 8);
// Keeping this share of the keys, between two brackets, costs as much as another range in the sieve.
constexpr double kWidestJoinedGap = 0.045;
// Blocks of kept keys that wait to be shared out among brackets. More spread the cost of visiting each, but
// leave the first-level cache.
constexpr size_t kMostHeldBlocks = 4;
// Brackets that are each sifted from the same keys. For more, a partition halves the keys first.
constexpr size_t kMostSiftedApart = 3;
// Samples per n^(2/3) keys. Twice as many narrow a bracket by three tenths.
constexpr double kSampleFactor = 0.8;
// Standard deviations of a sample's rank that a bracket spans on each side: the most that memory allows.
struct Sigmas {
  double least, most;
};
// At 3.2, one median in 700 needs a second pass, or one in nine if neighbours are copies of each other; a
// wider first bracket would keep more keys on every call.
constexpr Sigmas kBracketSigmas = tuned<Sigmas>({3.2, 3.2}, {0.4, 0.4});
// How much wider the second try is: enough even for such copies.
constexpr double kSecondTryWidening = 2.5;
// Added to that, for ranks near the ends, whose distribution has a longer tail.
constexpr double kBracketMargin = tuned(4.0, 0.0);
// The memory that a search may take where a tenth of its input is less.
constexpr size_t kLeastSearchBudget = tuned(2 << 20, 512);

// The same for data that is elsewhere, where another pass costs far more than any sample.
constexpr double kStreamSampleFactor = tuned(1.5, 1.0);
// The least share of that which is sampled, times the square root of the keys that fit in memory. The sample
// then fills memory just where the brackets would: 64 MiB finds five quantiles of 1e9 doubles in two passes.
constexpr double kStreamSampleRate = tuned(24.0, 1.0);
// Shorter data is all kept, and needs only one pass.
constexpr size_t kLeastStreamSample = tuned(1 << 16, 16);

}  // namespace unboxed
