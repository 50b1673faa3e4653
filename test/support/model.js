/** The library's order, on plain arrays, written to be obviously right. */

function compareNumbers(a, b) {
  if (Object.is(a, b)) return 0;
  if (a === b) return Object.is(a, -0) ? -1 : 1;
  return a < b ? -1 : 1;
}

/** A comparator with -0 before +0, and NaN last in both directions. */
export function order(descending = false) {
  return (a, b) => {
    if (Number.isNaN(a) || Number.isNaN(b)) return Number.isNaN(a) - Number.isNaN(b);
    return descending ? compareNumbers(b, a) : compareNumbers(a, b);
  };
}

export function sorted(xs, descending = false) {
  return xs.toSorted(order(descending));
}

/** Stable, as `Array.prototype.sort` is. */
export function argsort(xs, descending = false) {
  const compare = order(descending);
  return range(xs.length).sort((i, j) => compare(xs[i], xs[j]));
}

/** The first NaN, or else the first of the least or greatest. */
export function extremeIndex(xs, greatest) {
  const nan = xs.findIndex(Number.isNaN);
  return nan >= 0 ? nan : argsort(xs, greatest)[0];
}

export function range(n) {
  return Array.from({ length: n }, (_, i) => i);
}
