// Each statistic of some parts, against the core's own for a vector of just that part.
#include "test/native/parts/parts.h"

#include <map>

#include "columns/source.h"
#include "parts/folds/distribution.h"
#include "parts/folds/folds.h"
#include "parts/groups/grouping.h"
#include "parts/groups/rows.h"
#include "parts/groups/strings.h"
#include "parts/quantiles/quantiles.h"
#include "parts/ranks/ranks.h"
#include "quantiles/deviation.h"
#include "statistics/distribution.h"
#include "statistics/statistics.h"
#include "test/native/parts/cuts.h"
#include "test/native/support/check.h"

namespace unboxed::test {
namespace {

bool same(double a, double b) { return bitsOf(a) == bitsOf(b) || (std::isnan(a) && std::isnan(b)); }

bool near(double a, double b, double tolerance) { return same(a, b) || std::abs(a - b) <= tolerance; }

double doubleOf(Type type, Bits bits) {
  return withValueType(type, [=](auto zero) { return double(valueOf<decltype(zero)>(bits)); });
}

// The present elements of one part.
struct Part {
  size_t index;
  std::vector<size_t> positions;
  Model model;
  std::vector<char> bytes;

  Span span() const { return {model.type, const_cast<char*>(bytes.data()), model.size()}; }
};

template <class K>
class Trial {
 public:
  Trial(const Context& context, const Model& whole, Dice& dice)
      : context_(context), whole_(whole), dice_(dice), layout_(whole, dice), cut_(whole.size(), dice) {
    // Plain vectors take paths of their own.
    isPlain_ = dice() % 2;
    plain_ = bytesOf(whole);
    subject += ", " + cut_.name + (isPlain_ ? ", plain" : "");
    CHECK(parts::countParts(cut_.cut, whole.size()) == cut_.count);
    // The model of a part costs as much as the whole column, so only both ends and a few others have one.
    for (size_t i = 0; i < std::min(cut_.count, kChecked); i++)
      addPart(cut_.count <= kChecked || i == 0 ? i : i == 1 ? cut_.count - 1 : dice() % cut_.count);
  }

  void anyStatistic() {
    void (Trial::*const checks[])() = {
        &Trial::count,     &Trial::sums, &Trial::variance, &Trial::extremes, &Trial::quantiles,
        &Trial::quantiles, &Trial::mad,  &Trial::ranks,    &Trial::ofSlices, &Trial::distribution};
    (this->*checks[dice_() % std::size(checks)])();
  }

 private:
  static constexpr size_t kChecked = 12;
  static constexpr double kUnwritten = 123456.789;

  const Context& context_;
  const Model& whole_;
  Dice& dice_;
  const Layout layout_;
  const AnyCut cut_;
  bool isPlain_;
  std::vector<char> plain_;
  std::vector<Part> parts_;

  static std::vector<char> bytesOf(const Model& model) {
    const size_t width = widthOf(model.type);
    std::vector<char> bytes(std::max<size_t>(model.size() * width, 1));
    for (size_t i = 0; i < model.size(); i++) std::memcpy(&bytes[i * width], &model.elements[i], width);
    return bytes;
  }

  Column column() { return isPlain_ ? Span{whole_.type, plain_.data(), whole_.size()} : layout_.column(); }

  void addPart(size_t index) {
    std::vector<size_t> positions;
    Elements elements;
    for (size_t position : cut_.positionsOf(index)) {
      if (!isPlain_ && !layout_.isPresent[position]) continue;
      positions.push_back(position);
      elements.push_back(whole_.elements[position]);
    }
    const Model model(whole_.type, elements);
    parts_.push_back({index, positions, model, bytesOf(model)});
  }

  K keyOf(Bits bits) const {
    return Order<K>::of(whole_.type, false).key(withValueType(whole_.type, [&](auto zero) {
      return sizeof zero < 4 ? K(valueOf<decltype(zero)>(bits)) : K(bits);
    }));
  }
  K keyOfRank(const Part& part, uint64_t rank) const {
    return keyOf(part.model.elements[part.model.positionOf(rank)]);
  }

  bool isTooShort(const Part& part) const {
    return part.model.size() < cut_.minCount || cut_.isOutside(part.index);
  }
  bool isBlank(const Part& part) const {
    return isTooShort(part) || part.model.size() == 0 || part.model.nans() > 0;
  }

  // What `compute(out)` writes, which must be every result. One thread must give the same.
  template <class F>
  std::vector<double> resultsOf(size_t series, const F& compute) {
    std::vector<double> out(series * cut_.count, kUnwritten), alone = out;
    compute(context_, out.data());
    CHECK(std::count(out.begin(), out.end(), kUnwritten) == 0);
    if (context_.threads == 1) return out;
    compute(context_.withThreads(1), alone.data());
    CHECK(std::equal(out.begin(), out.end(), alone.begin(), same));
    return out;
  }

  parts::IntegerForm form() const {
    return isFloat(whole_.type) ? parts::IntegerForm::kDouble : parts::IntegerForm::kWithRemainder;
  }

  void count() {
    std::vector<uint32_t> out(cut_.count, UINT32_MAX);
    parts::countEach(context_, column(), cut_.cut, out.data());
    for (const Part& part : parts_) CHECK(out[part.index] == part.model.size());
  }

  void sums() {
    const bool exact = dice_() % 2;
    const auto sums = resultsOf(exact ? seriesOf(form()) : 1, [&](const Context& c, double* out) {
      if (!exact) return momentOfEach(c, column(), cut_.cut, {Moment::kSum}, out);
      exactSumOfEach(c, column(), cut_.cut, form(), out);
    });
    const auto means = resultsOf(
        1, [&](const Context& c, double* out) { momentOfEach(c, column(), cut_.cut, {Moment::kMean}, out); });
    for (const Part& part : parts_) {
      const double sum = isTooShort(part) ? NAN : sumOf(context_, part.span(), true);
      const double mean = isTooShort(part) ? NAN : meanOf(context_, part.span());
      // Twice the precision errs by about this much before the last rounding.
      double noise = 0x1p-1074;
      for (Bits bits : part.model.elements) noise += std::abs(doubleOf(whole_.type, bits)) * 0x1p-88;
      if (!std::isfinite(noise)) noise = 0;
      CHECK(exact ? same(sums[part.index], sum)
                  : near(sums[part.index], sum, std::abs(sum) * 0x1p-52 + noise));
      if (exact && !isFloat(whole_.type) && !isTooShort(part))
        CHECK(sums[cut_.count + part.index] == exactly(sumOfIntegers(context_, part.span())).error);
      CHECK(near(means[part.index], mean, std::abs(mean) * 0x1p-51 + noise));
    }
  }

  void variance() {
    const Moment moment = {dice_() % 2 ? Moment::kVariance : Moment::kStandardDeviation, double(dice_() % 3)};
    const auto out =
        resultsOf(1, [&](const Context& c, double* to) { momentOfEach(c, column(), cut_.cut, moment, to); });
    for (const Part& part : parts_) {
      const double expected = isTooShort(part) ? NAN : momentOf(context_, part.span(), moment);
      const double tolerance = expected * 0x1p-48 + 0x1p-1070;
      CHECK(near(out[part.index], expected, std::isfinite(tolerance) ? tolerance : 0));
    }
  }

  void extremes() {
    const bool greatest = dice_() % 2;
    const auto out = resultsOf(seriesOf(form()), [&](const Context& c, double* to) {
      extremeOfEach(c, column(), cut_.cut, greatest, form(), to);
    });
    std::vector<int64_t> indices(cut_.count);
    parts::extremeIndexOfEach(context_, column(), cut_.cut, greatest, indices.data());
    for (const Part& part : parts_) {
      const Model& model = part.model;
      if (isTooShort(part) || model.size() == 0) {
        CHECK(std::isnan(out[part.index]) && indices[part.index] == -1);
        continue;
      }
      const size_t at = model.positionOf(model.nans() > 0 ? model.size() - model.nans() : 0, greatest);
      CHECK(same(out[part.index], doubleOf(model.type, model.elements[at])));
      if (!isFloat(model.type))
        CHECK(static_cast<long double>(out[part.index]) + out[cut_.count + part.index] ==
              numberOf(model.type, model.elements[at]));
      CHECK(indices[part.index] == int64_t(part.positions[at]));
    }
  }

  Quantiles anyQuantiles() {
    Quantiles wanted = {std::vector<double>(dice_() % 3 ? 1 : dice_() % 5), Method(dice_() % kMethodCount)};
    for (double& p : wanted.ps) p = dice_() % 2 ? double(dice_() % 3) / 2 : double(dice_() % 101) / 100;
    return wanted;
  }

  void quantiles() {
    const Quantiles wanted = anyQuantiles();
    const auto out = resultsOf(wanted.ps.size(), [&](const Context& c, double* to) {
      quantilesOfEach(c, column(), cut_.cut, wanted, to);
    });
    for (const Part& part : parts_) {
      for (size_t i = 0; i < wanted.ps.size(); i++) {
        double expected = NAN;
        if (!isBlank(part)) {
          const Position at = positionOf(wanted.method, part.model.size(), wanted.ps[i]);
          expected =
              betweenKeys(whole_.type, keyOfRank(part, at.rank), keyOfRank(part, at.nextRank()), at.fraction);
        }
        CHECK(same(out[i * cut_.count + part.index], expected));
      }
    }
  }

  double madOf(const Part& part) const {
    const size_t n = part.model.size();
    const Centre<K> centre(whole_.type, keyOfRank(part, (n - 1) / 2), keyOfRank(part, n / 2));
    if (!centre.isFinite()) return NAN;
    std::vector<double> deviations;
    for (Bits bits : part.model.elements) deviations.push_back(centre.deviationOfKey(keyOf(bits)));
    std::sort(deviations.begin(), deviations.end());
    return meanOfTwo(deviations[(n - 1) / 2], deviations[n / 2]);
  }

  void mad() {
    const auto out =
        resultsOf(1, [&](const Context& c, double* to) { madOfEach(c, column(), cut_.cut, to); });
    for (const Part& part : parts_) CHECK(same(out[part.index], isBlank(part) ? NAN : madOf(part)));
  }

  void ranks() {
    const RankRules rules = {dice_() % 2 == 1, Ties(dice_() % kTiesCount), dice_() % 2 == 1};
    std::vector<double> out(whole_.size(), kUnwritten);
    parts::ranksOfEach(context_, column(), cut_.cut, rules, out.data());
    CHECK(std::count(out.begin(), out.end(), kUnwritten) == 0);
    for (const Part& part : parts_) {
      std::vector<double> own(part.model.size());
      rankElements(context_, part.span(), rules, own.data());
      if (!parts::slides(cut_.cut)) {
        for (size_t i = 0; i < own.size(); i++) CHECK(same(out[part.positions[i]], own[i]));
        continue;
      }
      const auto at = std::find(part.positions.begin(), part.positions.end(), part.index);
      const bool hasRank = at != part.positions.end() && own.size() - part.model.nans() >= cut_.minCount;
      CHECK(same(out[part.index], hasRank ? own[size_t(at - part.positions.begin())] : NAN));
    }
    if (cut_.asSlices()) broadcast();
  }

  void broadcast() {
    std::vector<double> results(cut_.count), out(whole_.size(), kUnwritten);
    std::iota(results.begin(), results.end(), 0);
    parts::broadcast(context_, *cut_.asSlices(), results.data(), out.size(), out.data());
    for (size_t i = 0; i < out.size(); i++)
      CHECK(same(out[i], cut_.sliceOf(i) < cut_.count ? double(cut_.sliceOf(i)) : NAN));
  }

  // What windows do not have.
  void ofSlices() {
    parts::slides(cut_.cut) ? quantiles()
    : dice_() % 3 == 0      ? weightedMomentAndCdf()
    : dice_() % 2           ? weighted()
                            : firstIndices();
  }

  // Counts of 1 make the variance the plain one.
  void weightedMomentAndCdf() {
    std::vector<uint8_t> ones(whole_.size() + 1, 1);
    const Moment moment = {Moment::kVariance, 1};
    const auto variances = resultsOf(1, [&](const Context& c, double* to) {
      Outcome outcome;
      weightedMomentOfEach(c, column(), cut_.cut, {Type::kUint8, ones.data(), whole_.size()}, moment, outcome,
                           to);
    });
    const Threshold threshold = {Type::kInt64, int64_t(dice_()) >> dice_() % 64};
    const auto fractions =
        resultsOf(1, [&](const Context& c, double* to) { cdfOfEach(c, column(), cut_.cut, threshold, to); });
    for (const Part& part : parts_) {
      const double variance = momentOf(context_, part.span(), moment);
      CHECK(near(variances[part.index], variance,
                 std::isfinite(variance) ? variance * 0x1p-48 + 0x1p-1070 : 0));
      CHECK(same(fractions[part.index], cdfOf(context_, part.span(), threshold)));
    }
  }

  void distribution() {
    if (parts::slides(cut_.cut)) return;
    const double cut = double(dice_() % 50) / 100;
    const auto means = resultsOf(
        1, [&](const Context& c, double* to) { trimmedMeanOfEach(c, column(), cut_.cut, cut, to); });
    std::vector<uint32_t> counts(cut_.count + 1);
    countDistinctInEach(context_, column(), cut_.cut, counts.data());
    std::vector<double> modes(2 * cut_.count + 1);
    modeOfEach(context_, column(), cut_.cut, form(), modes.data());
    for (const Part& part : parts_) {
      CHECK(same(means[part.index], trimmedMeanOf(context_, part.span(), cut)));
      CHECK(counts[part.index] == countDistinct(context_, part.span()));
      Bits mode = 0;
      const bool hasMode = findMode(context_, part.span(), {whole_.type, &mode, 1});
      CHECK(same(modes[part.index], hasMode ? betweenKeys(whole_.type, keyOf(mode), keyOf(mode), 0) : NAN));
    }
  }

  void weighted() {
    const Quantiles wanted = anyQuantiles();
    const Weighting weighting = dice_() % 2 ? Weighting::kCounts : Weighting::kWeights;
    std::vector<uint8_t> weights(whole_.size() + 1);
    for (uint8_t& weight : weights) weight = uint8_t(dice_() % 4);
    const auto out = resultsOf(wanted.ps.size(), [&](const Context& c, double* to) {
      const Span given = {Type::kUint8, weights.data(), whole_.size()};
      CHECK(weightedQuantilesOfEach(c, column(), cut_.cut, {weighting, given}, wanted, to).invalidWeight < 0);
    });
    for (const Part& part : parts_) {
      // The weights are whole, so the key of a rank is found among that many copies of each.
      std::vector<K> copies;
      bool hasNan = false;
      for (size_t position : part.positions) {
        copies.insert(copies.end(), weights[position], keyOf(whole_.elements[position]));
        hasNan |= weights[position] > 0 && whole_.isNan(whole_.elements[position]);
      }
      std::sort(copies.begin(), copies.end());
      const double total = double(copies.size());
      const auto quantile = [&](double p) {
        const auto [low, high, fraction] = ranksOfQuantile(weighting, wanted.method, total, p);
        const auto keyAt = [&](double rank) { return copies[size_t(std::min(rank, total - 1))]; };
        return betweenKeys(whole_.type, keyAt(low), keyAt(high), fraction);
      };
      for (size_t i = 0; i < wanted.ps.size(); i++)
        CHECK(same(out[i * cut_.count + part.index], hasNan || total == 0 ? NAN : quantile(wanted.ps[i])));
    }
  }

  void firstIndices() {
    const size_t k = dice_() % (2 << dice_() % 8), room = std::min(whole_.size(), k * cut_.count);
    const bool descending = dice_() % 2;
    std::vector<uint32_t> offsets(cut_.count + 1), indices(std::max<size_t>(room, 1));
    parts::firstIndicesOfEach(context_, column(), cut_.cut, k, descending, offsets.data(),
                              {Type::kUint32, indices.data(), room});
    for (const Part& part : parts_) {
      const size_t begin = offsets[part.index], size = offsets[part.index + 1] - begin;
      CHECK(size == std::min(k, part.model.size()));
      for (size_t i = 0; i < size; i++)
        CHECK(indices[begin + i] == part.positions[part.model.positionOf(i, descending)]);
    }
  }
};

}  // namespace

void checkParts(const Context& context, const Model& whole, size_t statistics, Dice& dice) {
  const std::string outer = subject;
  withSource(context, Span{whole.type, &dice, 0}, false, [&](const auto& source) {
    Trial<typename std::decay_t<decltype(source)>::Key> trial(context, whole, dice);
    for (size_t i = 0; i < statistics; i++) trial.anyStatistic();
  });
  subject = outer;
}

namespace {

// The strings have two letters, so that many are equal or differ in just one byte.
void checkStrings(size_t n, Dice& dice) {
  const size_t longest = dice() % 24 + 1, firstBit = dice() % 20;
  std::vector<char> bytes;
  std::vector<uint32_t> offsets = {0};
  for (size_t row = 0; row < n; row++) {
    for (size_t i = dice() % longest; i > 0; i--) bytes.push_back(dice() % 16 ? '\0' : '\xff');
    offsets.push_back(uint32_t(bytes.size()));
  }
  bytes.push_back('x');
  bytes.shrink_to_fit();
  const std::vector<uint8_t> validity((firstBit + n + 7) / 8, uint8_t(dice() | dice()));
  const parts::Strings strings = {{Type::kUint8, bytes.data(), bytes.size() - 1},
                                  {Type::kInt32, offsets.data(), n + 1},
                                  validity.data(),
                                  firstBit};
  std::vector<uint32_t> codes(n), firstRows(n);
  const std::optional<size_t> count = parts::encodeStrings(strings, codes.data(), firstRows.data());
  CHECK(count.has_value());
  const auto textAt = [&](size_t row) {
    return std::string(&bytes[offsets[row]], offsets[row + 1] - offsets[row]);
  };
  for (size_t row = 0, bit = firstBit; row < n; row++, bit++) {
    CHECK((codes[row] != 0) == (validity[bit / 8] >> bit % 8 & 1) && codes[row] <= *count);
    CHECK(codes[row] == 0 || textAt(firstRows[codes[row] - 1]) == textAt(row));
  }
}

}  // namespace

void checkGrouping(const Context& context, const Model& whole, Dice& dice) {
  if (dice() % 8 == 0) checkStrings(whole.size(), dice);
  const Layout layout(whole, dice);
  const size_t n = whole.size();
  std::vector<uint32_t> ids(n + 1), expected(n + 1), inner(n + 1);
  const auto span = [n](std::vector<uint32_t>& numbers) { return Span{Type::kUint32, numbers.data(), n}; };

  uint32_t count = 0;
  for (size_t rank = 0, last = n; rank < n; rank++) {
    const size_t i = whole.positionOf(rank);
    if (!layout.isPresent[i]) continue;
    const auto isZero = [&](size_t at) { return doubleOf(whole.type, whole.elements[at]) == 0; };
    count +=
        last == n || (whole.before(whole.elements[last], whole.elements[i]) && !(isZero(last) && isZero(i)));
    expected[last = i] = count - 1;
  }
  for (size_t i = 0; i < n; i++) expected[i] = layout.isPresent[i] ? expected[i] : count;
  count += layout.positions.size() < n;
  std::vector<uint32_t> idRoom(n + 1);
  const auto written = [&](size_t groups) { return Span{parts::idTypeFor(groups), idRoom.data(), n}; };
  const auto readWritten = [&](size_t groups) {
    withWord(written(groups).type,
             [&](auto word) { std::copy_n(written(groups).template as<decltype(word)>(), n, ids.begin()); });
  };

  // The keys are listed by the same call only if they fit.
  const size_t width = widthOf(whole.type);
  std::vector<char> keys((count + 1) * width);
  const Span distinct = {whole.type, keys.data(), count};
  const bool keysFit = dice() % 2;
  const Span listed = distinct.slice(0, keysFit ? count : count / 2);
  // The first room may prove too narrow. It has no byte to spare, so that a sanitizer sees any overrun.
  const Type narrow = parts::idTypeFor(dice() % 2 ? parts::guessIdCount(context, layout.column()) : 1);
  std::vector<char> narrowRoom(n * widthOf(narrow));
  auto groups = parts::assignGroups(context, layout.column(), {narrow, narrowRoom.data(), n}, listed);
  std::copy(narrowRoom.begin(), narrowRoom.end(), reinterpret_cast<char*>(idRoom.data()));
  if (!groups)
    groups = parts::assignGroups(context, layout.column(), {Type::kUint32, idRoom.data(), n}, listed);
  CHECK(groups && groups->count == count && groups->hasAbsent == (layout.positions.size() < n));
  readWritten(count);
  CHECK(ids == expected);
  if (!keysFit) parts::findKeys(context, layout.column(), written(count), distinct);
  for (size_t i : layout.positions) {
    Bits key = 0;
    std::memcpy(&key, &keys[ids[i] * width], width);
    const double found = doubleOf(whole.type, key), own = doubleOf(whole.type, whole.elements[i]);
    CHECK(found == own || same(found, own));
  }

  // The ids are far apart at times, so that a pair needs 64 bits.
  if (dice() % 4 != 0) return;
  const uint32_t step = dice() % 2 ? 1 : 1 << 30;
  std::map<std::pair<uint32_t, uint32_t>, uint32_t> pairs;
  for (size_t i = 0; i < n; i++) pairs[{ids[i], inner[i] = uint32_t(dice() % 3 * step)}];
  uint32_t next = 0;
  for (auto& pair : pairs) pair.second = next++;
  for (size_t i = 0; i < n; i++) expected[i] = pairs[{ids[i], inner[i]}];
  std::vector<uint32_t> outerIds(n), innerIds(n);
  CHECK(parts::refineGroups(context, {written(count), count}, {span(inner), size_t{3} * step}, idRoom.data(),
                            outerIds.data(), innerIds.data()) == next);
  for (const auto& [pair, id] : pairs) CHECK(pair == std::pair(outerIds[id], innerIds[id]));
  readWritten(next);
  CHECK(ids == expected);
}

}  // namespace unboxed::test
