import { agrees, coarse, compare } from '../support/against-model.js';

describe('comparisons', () => {
  const neighbours = (kind, xs) =>
    [xs, xs.slice(0, -1), [...xs, kind.min], [...xs.slice(0, -1), kind.max], xs.toReversed()].map(
      (elements) => kind.MVector.from(elements),
    );
  const compareBy = (xs, other, by = compare) => {
    const signs = xs.slice(0, other.length).map((x, i) => Math.sign(by(x, other.read(i))));
    return signs.find(Boolean) ?? Math.sign(xs.length - other.length);
  };
  const alone = (kind, xs) => neighbours(kind, xs).map((other) => [other]);
  const withCallback = (f) => (kind, xs) => neighbours(kind, xs).map((other) => [other, f]);
  agrees('compare', compareBy, alone);
  agrees('compareBy', compareBy, withCallback(coarse));
  agrees('equals', (xs, other) => compareBy(xs, other) === 0, alone);
  agrees(
    'equalsBy',
    (xs, other) => compareBy(xs, other, coarse) === 0,
    withCallback((a, b) => coarse(a, b) === 0),
  );
});
