/** One of each thing whose methods take options. The compiler reads this file too, to find their declarations. */
import * as library from 'unboxed-vector';

const vector = library.Float64Vector.of(1, 2, 3, 4);

export const SUBJECTS = {
  'the package': library,
  'a class': library.Float64Vector,
  'a mutable vector': vector.thaw(),
  'a column': library.column(vector),
  'a stream': vector.stream(),
  groups: vector.byKey([0, 0, 1, 1]),
  rows: vector.rows(2),
  windows: vector.rolling(2),
  'windows within groups': vector.byKey([0, 0, 1, 1]).rolling(2),
  'a sliding window': library.slidingWindow({ size: 4 }),
};
