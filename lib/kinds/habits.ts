/** Puts the habits of dataframe libraries beneath the real methods of columns and parts. */

import { refuseHabits, SERIES_HABITS } from '../checks/habits.js';
import { ColumnPrimitives } from '../columns/column.js';
import { Parts } from '../parts/parts.js';
import { Windows } from '../parts/windows.js';

const ON_VECTORS = ['toArray', 'map', 'filter', 'forEach', 'toSorted'];
const ON_SLICES = ['cdf', 'mode', 'countDistinct', 'trimmedMean', 'topKIndices', 'bottomKIndices'];

Object.setPrototypeOf(
  ColumnPrimitives.prototype,
  refuseHabits({}, 'columns', {
    ...SERIES_HABITS,
    ...Object.fromEntries(ON_VECTORS.map((name) => [name, `toVector().${name}`])),
    reduce: 'toVector().foldl',
    slice: 'the option where, or toVector().subarray(start, end)',
    groupBy: 'byKey(keys)',
    groupby: 'byKey(keys)',
  }),
);

Object.setPrototypeOf(
  Parts.prototype,
  refuseHabits({}, 'parts', {
    ...SERIES_HABITS,
    agg: 'summary(names)',
    aggregate: 'summary(names)',
    size: 'count()',
    transform: 'broadcast(results)',
    reduce: 'a statistic, such as sum()',
    slice: 'a statistic, and subarray(start, end) on its result',
  }),
);

Object.setPrototypeOf(
  Windows.prototype,
  refuseHabits(Object.create(Parts.prototype), 'windows', {
    ...Object.fromEntries(
      ON_SLICES.map((name) => [name, 'it on a slice of the vector, or on groups, rows or segments']),
    ),
    ...Object.fromEntries(
      ['summary', 'describe', 'agg', 'aggregate'].map((name) => [name, 'one call for each statistic']),
    ),
  }),
);
