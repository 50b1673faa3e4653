#include "test/native/shards/sharding.h"

#include <functional>
#include <map>

#include "search/order_statistics.h"
#include "shards/coordinator.h"
#include "shards/responder.h"
#include "test/native/search/quantiles.h"
#include "test/native/support/layout.h"

namespace unboxed::test {
namespace {

using Transport = std::function<void(Message&)>;

// Twelve bits a round would do; the least memory allows two, for a few of the quantiles at a time.
constexpr size_t kMostRounds = 2500;
constexpr size_t kMostGroups = 6;

Span bytesOf(Message& words) {
  static uint64_t nowhere;
  return {Type::kUint8, words.empty() ? &nowhere : words.data(), words.size() * message::kWord};
}

// Makes the length and the digest true again, so that the body is read.
void seal(Message& words) {
  words[1] = words.size() * message::kWord;
  words.back() = message::digestOf(words.data(), words.size() - 1);
}

// Some rows of a test. The ids choose among the group keys, and there are none if the search is unkeyed.
struct Rows {
  Column values;
  const uint8_t* ids = nullptr;
  const std::vector<std::string>* keys = nullptr;

  Rows slice(size_t begin, size_t count) const {
    return {values.slice(begin, count), ids ? ids + begin : ids, keys};
  }
};

// Returns distinct encoded keys in ascending order: strings of more and more letters, and then null.
std::vector<std::string> someKeys(size_t count) {
  std::vector<std::string> keys;
  while (keys.size() + 1 < count) keys.push_back('\4' + std::string(keys.size(), 'a') + '\0' + '\0');
  keys.push_back({'\6', '\0'});
  return keys;
}

// Cuts the rows into pieces of any sizes, some of them empty.
std::vector<Rows> cut(const Rows& rows, size_t pieces, Dice& dice) {
  const size_t size = rows.values.size();
  std::vector<size_t> ends = {0, size};
  while (ends.size() <= pieces) ends.push_back(dice() % (size + 1) >> dice() % 2 * (dice() % 12));
  std::sort(ends.begin(), ends.end());
  std::vector<Rows> slices;
  for (size_t i = 0; i < pieces; i++) slices.push_back(rows.slice(ends[i], ends[i + 1] - ends[i]));
  return slices;
}

// Gives a chunk its own ids, in the order in which its keys first occur.
void readKeyed(const Context& context, Endpoint& end, const Rows& chunk, Dice& dice) {
  std::map<uint8_t, uint8_t> ownIds;
  std::vector<uint8_t> ids;
  for (size_t i = 0; i < chunk.values.size(); i++) {
    const auto [entry, isNew] = ownIds.emplace(chunk.ids[i], uint8_t(ownIds.size()));
    if (isNew) end.nameGroups(entry->second, (*chunk.keys)[entry->first]);
    ids.push_back(entry->second);
  }
  for (size_t begin = 0, count; begin < ids.size(); begin += count) {
    count = dice() % (ids.size() - begin) + 1;
    end.readGroups(context, chunk.values.slice(begin, count), {Type::kUint8, &ids[begin], count},
                   dice() % 4 == 0);
    while (dice() % 4 != 0 && end.continueReading()) continue;
  }
}

// Gives the rows to one end, in new chunks and a new order each time.
void feed(const Context& context, Endpoint& end, const Rows& rows, Dice& dice) {
  std::vector<Rows> chunks = cut(rows, dice() % 5 + 1, dice);
  std::shuffle(chunks.begin(), chunks.end(), dice);
  for (const Rows& chunk : chunks) {
    if (rows.keys != nullptr) {
      readKeyed(context, end, chunk, dice);
    } else if (chunk.values.size() > 0 || dice() % 2) {
      end.read(context, chunk.values);
    }
  }
}

Message answer(const Context& context, Span request, const Rows& rows, Dice& dice) {
  Responder responder(request);
  feed(context, responder, rows, dice);
  // Every shard of a search must give one unit, so the search's id chooses it.
  return responder.reply(TimeUnit(MessageReader(request, Header::kRequest).header.searchId % kTimeUnitCount));
}

Fault runRound(const Context& context, Coordinator& coordinator, const std::vector<Rows>& shards, Dice& dice,
               const Transport& transport) {
  if (coordinator.shards() == 0) feed(context, coordinator, shards[0], dice);
  for (size_t i = 0; i < coordinator.shards(); i++) {
    Message request = coordinator.request(i);
    transport(request);
    Message reply = answer(context, bytesOf(request), shards[i], dice);
    if (reply.empty()) return Fault::kDamaged;
    transport(reply);
    coordinator.merge(i, bytesOf(reply));
  }
  return coordinator.advance(context);
}

Fault run(const Context& context, Coordinator& coordinator, const std::vector<Rows>& shards, Dice& dice,
          const Transport& transport) {
  for (size_t round = 0; !coordinator.isDone(); round++) {
    CHECK(round < kMostRounds * (coordinator.isKeyed() ? kMostGroups : 1));
    if (const Fault fault = runRound(context, coordinator, shards, dice, transport); fault != Fault::kNone)
      return fault;
  }
  return Fault::kNone;
}

// Finds the quantiles of each group that has any rows, in memory and one group at a time.
Coordinator::Results expectedOf(const Context& context, const Rows& rows, const Quantiles& quantiles) {
  const size_t size = rows.values.size();
  Coordinator::Results expected = {};
  std::vector<std::vector<double>> ofGroups;
  for (size_t group = 0; group < (rows.keys ? rows.keys->size() : 1); group++) {
    if (rows.keys && std::count(rows.ids, rows.ids + size, group) == 0) continue;
    std::vector<uint8_t> mask(size + 1);
    for (size_t i = 0; i < size; i++)
      mask[i] = (!rows.keys || rows.ids[i] == group) && (!rows.values.mask() || rows.values.mask()[i]);
    double* out = ofGroups.emplace_back(quantiles.ps.size()).data();
    const Outcome outcome = findQuantiles(context, rows.values.where(mask.data()), {}, quantiles, out);
    expected.outcome.numbers += outcome.numbers, expected.outcome.nans += outcome.nans;
    expected.counts.push_back(outcome.numbers + (quantiles.omitsNans ? 0 : outcome.nans));
    if (rows.keys) expected.keys += (*rows.keys)[group];
  }
  for (size_t i = 0; i < quantiles.ps.size(); i++) {
    for (const std::vector<double>& own : ofGroups) expected.quantiles.push_back(own[i]);
  }
  return expected;
}

void tamper(Message& words, Dice& dice) {
  uint64_t& word = words[dice() % words.size()];
  const uint64_t changes[] = {word + 1, word - 1, 0, word ^ uint64_t{1} << dice() % 64,
                              words[dice() % words.size()]};
  word = changes[dice() % std::size(changes)];
  if (dice() % 8 == 0) words.resize(dice() % (words.size() + 4) + 3);
  seal(words);
}

}  // namespace

void checkSharding(const Context& context, const Model& whole, const Choices& choices) {
  Dice dice(choices.count << 17 ^ choices.rank);
  const Layout layout(whole, dice);
  const Quantiles quantiles = {anyProbabilities(choices, whole.size()), Method(dice() % kMethodCount),
                               dice() % 4 != 0};
  const bool isKeyed = dice() % 2;
  const std::vector<std::string> keys = someKeys(dice() % kMostGroups + 1);
  // The groups differ much in size.
  std::vector<uint8_t> ids(layout.column().size() + 1);
  for (uint8_t& id : ids) id = uint8_t(dice() % keys.size() >> dice() % 3);
  const Rows rows = isKeyed ? Rows{layout.column(), ids.data(), &keys} : Rows{layout.column()};
  const Coordinator::Results expected = expectedOf(context, rows, quantiles);

  const uint64_t forKeys = isKeyed ? keys.size() * (kBytesPerGroup + 8 * quantiles.ps.size() + 16) : 0;
  const uint64_t memory = forKeys + (uint64_t{1} << dice() % 19), count = dice() % 2 ? dice() % 6 + 1 : 0;
  const std::vector<Rows> shards = cut(rows, std::max<size_t>(count, 1), dice);
  Coordinator coordinator(quantiles, isKeyed, memory, count, dice());
  CHECK(run(context, coordinator, shards, dice, [](Message&) {}) == Fault::kNone);
  const Coordinator::Results found = coordinator.takeResults();
  CHECK(found.outcome.numbers == expected.outcome.numbers && found.outcome.nans == expected.outcome.nans);
  CHECK(found.keys == expected.keys && found.counts == expected.counts);
  CHECK(std::equal(found.quantiles.begin(), found.quantiles.end(), expected.quantiles.begin(),
                   expected.quantiles.end(), isSame));
  if (count == 0) return;

  // A lie that is told well may give any answer, but the search must end, inside its memory.
  Coordinator deceived(quantiles, isKeyed, memory, count, dice());
  const Transport liar = [&](Message& words) { dice() % (4 * count) == 0 ? tamper(words, dice) : void(); };
  if (run(context, deceived, shards, dice, liar) == Fault::kNone) deceived.takeResults();

  Coordinator unlucky(quantiles, isKeyed, memory, count, dice());
  const Transport noise = [&](Message& words) { words[dice() % words.size()] ^= uint64_t{1} << dice() % 64; };
  CHECK(run(context, unlucky, shards, dice, noise) != Fault::kNone);
}

void checkParsers(const Context& context, const std::vector<uint8_t>& bytes) {
  std::vector<int64_t> values(700);
  std::iota(values.begin(), values.end(), -300);
  const Column column = Span{Type::kInt64, values.data(), values.size()};
  Dice dice(0);

  Message raw(message::wordsFor(bytes.size()) + 1);
  std::copy(bytes.begin(), bytes.end(), reinterpret_cast<uint8_t*>(raw.data()));
  const auto under = [&](Message envelope) {
    envelope.resize(message::kHeaderWords);
    envelope.insert(envelope.end(), raw.begin(), raw.end());
    seal(envelope);
    return envelope;
  };
  const std::vector<std::string> keys = someKeys(3);
  std::vector<uint8_t> ids(values.size());
  for (size_t i = 0; i < ids.size(); i++) ids[i] = uint8_t(i % keys.size());

  const Span asGiven = {Type::kUint8, raw.data(), bytes.size()};
  Coordinator({{0.5}}, true, 0, 0, 0).nameGroups(0, std::string(bytes.begin(), bytes.end()));
  for (const Rows& rows : {Rows{column}, Rows{column, ids.data(), &keys}}) {
    const bool isKeyed = rows.keys != nullptr;
    answer(context, asGiven, rows, dice);
    CHECK(Coordinator({{0.5}}, isKeyed, 0, 1, 0).merge(0, asGiven) != Fault::kNone || bytes.size() >= 56);
    for (size_t honestRounds : {0, 1}) {
      Coordinator coordinator({{0.1, 0.5}}, isKeyed, 0, 1, 0);
      if (honestRounds > 0)
        CHECK(runRound(context, coordinator, {rows}, dice, [](Message&) {}) == Fault::kNone);
      Message request = coordinator.request(0), forgedRequest = under(request),
              forgedReply = under(answer(context, bytesOf(request), rows, dice));
      answer(context, bytesOf(forgedRequest), rows, dice);
      const Fault fault = coordinator.merge(0, bytesOf(forgedReply));
      CHECK(coordinator.advance(context) == fault);
    }
  }
}

}  // namespace unboxed::test
