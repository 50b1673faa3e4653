/** What a JavaScript programmer writes by habit gives the right answer, or an error that says what to write. */
import assert from 'node:assert/strict';
import { column, IntMVector, IntVector, zip } from 'unboxed-vector';
import { assertHolds, assertRefused } from '../support/assertions.js';

const v = IntVector.of(1, 2);
const plus = (a, b) => a + b;

describe('habits from arrays', () => {
  it('a fold or scan with no seed names the form that needs none', () => {
    for (const name of ['foldl', 'foldr', 'scanl', 'scanr', 'prescanl', 'postscanr']) {
      assertRefused(() => v[name](plus), TypeError, `^${name}: needs a seed`, `use ${name.slice(-5)}1`);
    }
    assertRefused(() => v.stream().foldl(plus), TypeError, 'foldl1');
    assertRefused(() => v.stream().postscanl(plus), TypeError, 'scanl1');
    assertRefused(() => zip(v).foldl(plus), TypeError, 'needs a seed');
  });

  it('an explicit undefined is a seed', () => {
    const first = (seen, x) => seen ?? x;
    const folded = [v, v.stream(), zip(v)].map((source) => source.foldl(first, undefined));
    assert.deepEqual(folded, [1, 1, [1]]);
    assert.equal(
      v.foldr((x, seen) => seen ?? x, undefined),
      2,
    );
  });

  it('a method of Array.prototype gives the error of v[0], and passes over nothing', () => {
    const names = `indexOf lastIndexOf includes forEach map filter reduce reduceRight some every find join slice
      sort toSorted reverse flat flatMap at fill`;
    for (const name of names.split(/\s+/)) {
      for (const subject of [v, v.thaw(), zip(v)]) {
        assertRefused(() => Array.prototype[name].call(subject, plus), TypeError, 'no index operator');
      }
    }
    assertRefused(() => 0 in v, TypeError, 'no index operator');
    assert.deepEqual(['median' in v, 'then' in v], [true, false]);
  });

  it('a method that only arrays have names ours', () => {
    assertRefused(() => v.reduce(plus, 0), TypeError, 'foldl');
    assertRefused(() => v.thaw().push(3), TypeError, 'builder');
    assertRefused(() => v.entries(), TypeError, 'indexed');
    assertRefused(() => v.toSorted(plus), TypeError, 'toSortedBy');
    assertRefused(() => new IntMVector([1, 2]), TypeError, 'IntMVector.from');
  });

  it('a name from another library names ours, on vectors, columns and parts', () => {
    const ours = { min: 'minimum', max: 'maximum', std: 'standardDeviation', argmax: 'maxIndex' };
    for (const subject of [v, v.thaw(), column(v), v.rows(1), v.byKey(v), v.rolling(2)]) {
      for (const [name, instead] of Object.entries({ ...ours, percentile: 'quantile', slice: 'subarray' })) {
        assertRefused(() => subject[name](1), TypeError, `^${name}: `, instead);
      }
    }
    assertRefused(() => column(v).map(plus), TypeError, 'toVector');
  });

  it('a key function is refused where two elements are related', () => {
    for (const key of [(x) => (x > 1 ? 'hi' : 'lo'), (x) => x % 2, (x, i) => `${x + i}`]) {
      assertRefused(() => v.groupBy(key), TypeError, 'byKey');
    }
    const names = `sortBy toSortedBy argsortBy sortUniqBy nubBy heapify heapPop nextPermutationBy minimumBy
      maxIndexBy`;
    const m = v.thaw();
    const negate = (x) => -x;
    for (const name of names.split(/\s+/)) assertRefused(() => m[name](negate), TypeError, 'two elements');
    for (const name of ['selectBy', 'partialSortBy', 'binarySearchBy', 'heapInsert']) {
      assertRefused(() => m[name](1, negate), TypeError, 'two elements');
    }
    for (const name of ['equalsBy', 'compareBy']) assertRefused(() => m[name](v, negate), TypeError, 'two');
    for (const name of ['uniq', 'nub', 'group']) assertRefused(() => m[name](negate), TypeError, 'absent');
    assertHolds(m, [1, 2]);
  });

  it('the ends take no count', () => {
    for (const name of ['head', 'tail', 'last', 'init'])
      assertRefused(() => v[name](5), TypeError, 'take|drop');
  });

  it('a vector is no number, and its length cannot be set, in sloppy mode too', () => {
    for (const use of [() => v * 2, () => Math.max(v), () => v < v.tail()]) {
      assertRefused(use, TypeError, 'not a number');
    }
    assert.equal(`${v}`, '[object IntVector]');
    assertRefused(() => Reflect.set(v.thaw(), 'length', 0), TypeError, 'take, grow or a builder');
  });

  it('a second argument is the this of the callback', () => {
    function isLimit(x) {
      return x === this.limit;
    }
    const names = ['some', 'every', 'find', 'findLast', 'findIndex', 'findLastIndex'];
    const results = (list) => names.map((name) => list[name](isLimit, { limit: 2 }));
    assert.deepEqual(results(v), results([1, 2]));
    assertHolds(v.filter(isLimit, { limit: 2 }), [2]);
    const tens = new Map([[1, 10]]).set(2, 20);
    for (const name of ['map', 'flatMap']) assertHolds(v[name](tens.get, tens), [10, 20]);
    const seen = new Set();
    v.forEach(seen.add, seen);
    assert.deepEqual([...seen], [1, 2]);
  });

  it('a builder takes one element at a time', () => {
    const builder = IntVector.builder();
    assertRefused(() => builder.push(1, 2), TypeError, 'append');
    assertRefused(() => builder.push(1, 0), TypeError, 'append');
    assertRefused(() => [3, 4].forEach(builder.push, builder), TypeError, 'append');
    assertHolds(builder.finish(), []);
  });
});
