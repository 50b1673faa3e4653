/** Checks of a contender's output, in linear time and without the library. */

export type Check = (input: Float64Array, output: Float64Array) => boolean;

/** A hash of the elements that does not depend on their order. */
function fingerprint(keys: Float64Array): number {
  const words = new Int32Array(keys.buffer, keys.byteOffset, 2 * keys.length);
  let sum = 0;
  for (let i = 0; i < words.length; i += 2) {
    const mixed = Math.imul(words[i] ^ Math.imul(words[i + 1], 0x9e3779b1), 0x85ebca6b);
    sum = (sum + Math.imul(mixed ^ (mixed >>> 15), 0xc2b2ae35)) | 0;
  }
  return sum;
}

const isPermutation: Check = (input, output) =>
  input.length === output.length && fingerprint(input) === fingerprint(output);

/** How many keys are less than `x`, and how many are at most `x`. */
function ranksOf(keys: Float64Array, x: number): [below: number, upTo: number] {
  let below = 0;
  let upTo = 0;
  for (let i = 0; i < keys.length; i++) {
    below += +(keys[i] < x);
    upTo += +(keys[i] <= x);
  }
  return [below, upTo];
}

function ascends(keys: Float64Array): boolean {
  for (let i = 1; i < keys.length; i++) if (!(keys[i - 1] <= keys[i])) return false;
  return true;
}

/** The output is the one element of rank `k`. */
export function isRank(k: number): Check {
  return (input, [x]) => {
    const [below, upTo] = ranksOf(input, x);
    return below <= k && k < upTo;
  };
}

export function isPartitionedAt(k: number): Check {
  return (input, output) => {
    const pivot = output[k];
    for (let i = 0; i < k; i++) if (output[i] > pivot) return false;
    for (let i = k; i < output.length; i++) if (output[i] < pivot) return false;
    return isPermutation(input, output);
  };
}

export function isSortedUpTo(count: number): Check {
  return (input, output) => ascends(output.subarray(0, count)) && isPartitionedAt(count - 1)(input, output);
}

export const isSorted: Check = (input, output) => ascends(output) && isPermutation(input, output);

export const isSortedDescending: Check = (input, output) => isSorted(input, output.toReversed());

/** The output lists every position, in the order of the keys. */
export function isArgsort({ stable }: { stable: boolean }): Check {
  return (input, positions) => {
    const seen = new Uint8Array(input.length);
    let previous = Number.NEGATIVE_INFINITY;
    for (let i = 0; i < input.length; i++) {
      const key = input[positions[i]];
      if (seen[positions[i]]++ !== 0 || key < previous) return false;
      if (stable && key === previous && positions[i] < positions[i - 1]) return false;
      previous = key;
    }
    return true;
  };
}

/** The output is the `k` greatest, greatest first. */
export function isTop(k: number): Check {
  return (input, output) => {
    const least = output[k - 1];
    const expected = new Float64Array(k).fill(least);
    let count = 0;
    for (let i = 0; i < input.length; i++) if (input[i] > least) expected[count++] = input[i];
    const inOrder = expected.sort().reverse();
    return (
      isRank(input.length - k)(input, output.subarray(k - 1)) && inOrder.every((x, i) => x === output[i])
    );
  };
}

/** The output is the positions of elements that pass `check`. */
export function isPositionsOf(check: Check): Check {
  return (input, positions) =>
    check(
      input,
      positions.map((i) => input[i]),
    );
}

/** Each quantile lies between the two elements that the linear method interpolates. */
export function isQuantiles(ps: readonly number[]): Check {
  return (input, output) =>
    ps.every((p, i) => {
      const lower = Math.floor((input.length - 1) * p);
      const [below, upTo] = ranksOf(input, output[i]);
      return below <= lower + 1 && lower < upTo;
    });
}

export const isSum: Check = (input, [sum]) => {
  let total = 0;
  let magnitude = 0;
  for (let i = 0; i < input.length; i++) {
    total += input[i];
    magnitude += Math.abs(input[i]);
  }
  return Math.abs(sum - total) <= 1e-12 * magnitude;
};
