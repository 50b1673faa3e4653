/** Inputs of statistics in every form, each beside the plain list that it stands for. */
import assert from 'node:assert/strict';
import fc from 'fast-check';
import { BoolVector, column } from 'unboxed-vector';
import { seededRandom } from '../../out/bench/patterns.js';
import { randomBelow } from './inputs.js';

/** A chunk of `xs` with a null wherever `isValid` is false. The bits on either side are noise. */
function nullableChunk(kind, xs, isValid, random) {
  const offset = randomBelow(random, 70);
  const validity = Uint8Array.from({ length: Math.ceil((offset + xs.length) / 8) }, random);
  for (const [i, valid] of isValid.entries()) {
    const [byte, bit] = [(offset + i) >> 3, 1 << ((offset + i) & 7)];
    validity[byte] = valid ? validity[byte] | bit : validity[byte] & ~bit;
  }
  return { values: kind.Vector.from(xs), validity, offset };
}

/** All true, all false, or a mixture. */
function flags(length, random) {
  const share = [100, 100, 90, 50, 50, 5, 0][randomBelow(random, 7)];
  return Array.from({ length }, () => randomBelow(random, 100) < share);
}

function columnOf(kind, xs, random) {
  const cuts = Array.from({ length: randomBelow(random, 5) }, () => randomBelow(random, xs.length + 1));
  const bounds = [0, ...cuts.sort((a, b) => a - b), xs.length];
  const pieces = bounds.slice(1).map((end, i) => xs.slice(bounds[i], end));
  const valid = pieces.map((piece) => flags(piece.length, random));
  const chunks = pieces.map((piece, i) =>
    valid[i].every(Boolean) && random() % 2
      ? kind.Vector.from(piece)
      : nullableChunk(kind, piece, valid[i], random),
  );
  return [column(chunks), valid.flat()];
}

/**
 * `xs` as a vector or a column, with options that leave some out. `positions` are those that remain, and `present`
 * their elements.
 */
export function disguised(kind, xs, seed) {
  const random = seededRandom(seed);
  const [series, isValid] =
    random() % 3 ? columnOf(kind, xs, random) : [kind.Vector.from(xs), xs.map(() => true)];
  const mask = random() % 2 ? flags(xs.length, random) : undefined;
  const nan = [undefined, 'propagate', 'omit', 'omit'][random() % 4];
  const isPresent = (i) => isValid[i] && mask?.[i] !== false && !(nan === 'omit' && Number.isNaN(xs[i]));
  const positions = [...xs.keys()].filter(isPresent);
  const options = { nan, where: mask && BoolVector.from(mask) };
  return { xs, series, options, isValid, positions, present: positions.map((i) => xs[i]) };
}

/** An arbitrary of `disguised` lists. Some are repeated past the length of the core's blocks. */
export function inputs(kind, elements = kind.elements()) {
  const repeats = fc.constantFrom(1, 1, 1, 1, 1, 1, 1, 1, 1, 17);
  return fc
    .tuple(elements, repeats, fc.nat())
    .map(([xs, times, seed]) => disguised(kind, Array(times).fill(xs).flat(), seed));
}

/** Asserts that a column holds `xs`, with its nulls in their places, and that it is of `kind` if one is given. */
export function assertColumn(view, xs, kind = view.kind.name) {
  const valid = [...xs.keys()].filter((i) => xs[i] !== null);
  assert.deepEqual(
    [view.kind.name, view.length, view.nullCount],
    [kind, xs.length, xs.length - valid.length],
  );
  assert.deepEqual(
    view.toVector({ nulls: 'omit' }).toArray(),
    valid.map((i) => xs[i]),
  );
  assert.deepEqual(view.topKIndices(Infinity).toSorted().toArray(), valid);
}
