#include "test/native/statistics/distribution.h"

#include <cfloat>
#include <map>

#include "statistics/distribution.h"
#include "test/native/support/check.h"

namespace unboxed::test {
namespace {

// `sorted` has the numbers of the column in order.
void checkFrequencies(const Context& context, const Column& column, const std::vector<long double>& sorted,
                      bool hasNan) {
  std::map<long double, size_t> counts;
  for (long double x : sorted) counts[x]++;
  CHECK(countDistinct(context, column) == counts.size() + hasNan);

  Bits mode = 0;
  const bool hasMode = findMode(context, column, {column.type(), &mode, 1});
  CHECK(hasMode == (!hasNan && !sorted.empty()));
  const auto isRarer = [](const auto& a, const auto& b) { return a.second < b.second; };
  if (hasMode)
    CHECK(numberOf(column.type(), mode) == std::max_element(counts.begin(), counts.end(), isRarer)->first);
}

void checkTrimmedMean(double found, const std::vector<long double>& sorted, double cut) {
  const size_t trimmed = size_t(cut * double(sorted.size())), n = sorted.size() - 2 * trimmed;
  long double mean = 0, magnitude = 0;
  for (size_t i = trimmed; i < trimmed + n; i++) mean += sorted[i] / n, magnitude += std::abs(sorted[i]) / n;
  if (std::isnan(mean)) {
    CHECK(std::isnan(found));
  } else {
    CHECK(found == mean || std::abs(found - mean) <= magnitude * (DBL_EPSILON + n * LDBL_EPSILON) + DBL_MIN);
  }
}

}  // namespace

void checkDistribution(const Context& context, const Column& column, const Model& present, double cut) {
  const size_t nans = present.nans();
  std::vector<long double> sorted;
  for (size_t rank = 0; rank < present.size() - nans; rank++)
    sorted.push_back(numberOf(present.type, present.elements[present.positionOf(rank)]));
  checkFrequencies(context, column, sorted, nans > 0);

  const double found = trimmedMeanOf(context, column, cut);
  if (sorted.empty() || nans > 0) {
    CHECK(std::isnan(found));
  } else {
    checkTrimmedMean(found, sorted, cut);
  }
}

}  // namespace unboxed::test
