/** Arbitrary series with arbitrary cuts, for the properties of parts. */
import fc from 'fast-check';
import { BoolVector, column } from 'unboxed-vector';
import { POSITIONS } from './model.js';

export const upTo = (max, min = 0) => fc.integer({ min, max });
export const listOf = (item, length) => fc.array(item, { minLength: length, maxLength: length });
const ascending = (numbers) => numbers.toSorted((a, b) => a - b);

/** Each is an arbitrary of the name of a method, then its arguments. */
export const slicings = (n) => [
  upTo(12, 1).map((width) => ['rows', n % width === 0 ? width : Math.max(n, 1)]),
  fc.array(upTo(n), { minLength: 1, maxLength: 30 }).map((offsets) => ['segments', ascending(offsets)]),
  upTo(40).chain((most) => listOf(upTo(most), n).map((keys) => ['byKey', keys])),
];
export const windowings = (n) => [
  fc
    .tuple(fc.oneof(upTo(9, 1), upTo(n + 5, 1)), fc.boolean(), fc.option(upTo(3), { nil: undefined }))
    .map(([size, center, least]) => ['rolling', size, { center, minCount: least && Math.min(least, size) }]),
  fc
    .tuple(listOf(upTo(n), n), upTo(40, 1), fc.constantFrom('right', 'left', 'both', 'neither'), upTo(3))
    .map(([times, halves, closed, minCount]) => [
      'rollingBy',
      ascending(times),
      halves / 2,
      { closed, minCount },
    ]),
];

/** Elements, some of which a bitmap, a mask or the option `nan` leaves out, and a cut of them. */
export const scenes = (kind, cuts) =>
  kind.elements({ maxLength: 70 }).chain((elements) => {
    const n = elements.length;
    const flags = fc.option(
      listOf(
        upTo(4).map((x) => x > 0),
        n,
      ),
      { nil: undefined, freq: 2 },
    );
    const nan = fc.constantFrom('omit', 'propagate');
    const cut = fc.oneof(...cuts(n));
    return fc.record({
      elements: fc.constant(elements),
      valid: flags,
      mask: flags,
      nan,
      split: upTo(n),
      cut,
    });
  });

export function stage(kind, { elements, valid, mask, nan, split, cut: [method, ...args] }) {
  const vector = kind.Vector.from(elements);
  const n = vector.length;
  const validity = new Uint8Array(Math.ceil(n / 8));
  for (let i = 0; i < n; i++) validity[i >> 3] |= (valid?.[i] ?? 1) << (i % 8);
  const chunks = [
    { values: vector.take(split), validity },
    { values: vector.drop(split), validity, offset: split },
  ];
  const isPresent = (i) =>
    valid?.[i] !== false && mask?.[i] !== false && !(nan === 'omit' && Number.isNaN(elements[i]));
  return {
    vector,
    parts: (valid ? column(chunks) : vector)[method](...args),
    options: { nan, where: mask && BoolVector.from(mask) },
    positions: POSITIONS[method](n, ...args).map((all) => all.filter(isPresent)),
    minCount: args.at(-1).minCount ?? (method === 'rolling' ? args[0] : 0),
  };
}
