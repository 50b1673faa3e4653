/** Calls of quickselect, d3-array and simple-statistics, each beside the call that gives the same answer. */
import * as d3 from 'd3-array';
import quickselect from 'quickselect';
import * as ss from 'simple-statistics';
import { Float64MVector, Float64Vector } from 'unboxed-vector';

/** `values` has at least four numbers, and no NaN. */
export function migrations(values: number[]): Record<string, [before: unknown, after: unknown]> {
  const vector = Float64Vector.from(values);
  const ps = [0.25, 0.5, 0.75];

  const selected = [...values];
  quickselect(selected, 3);

  // d3-array skips NaN. Here that takes an option: by default, one NaN makes the answer NaN.
  const gappy = [...values, Number.NaN];

  return {
    quickselect: [selected[3], Float64MVector.from(values).select(3)],
    'quickselect on a copy': [selected[3], vector.kthSmallest(3)],

    'd3.median': [d3.median(values), vector.median()],
    'd3.median with gaps': [d3.median(gappy), Float64Vector.from(gappy).median({ nan: 'omit' })],
    'd3.quantile': [d3.quantile(values, 0.75), vector.quantile(0.75)],
    'd3.extent': [d3.extent(values), [vector.minimum(), vector.maximum()]],
    'd3.maxIndex': [d3.maxIndex(values), vector.maxIndex()],
    'd3.fsum': [d3.fsum(values), vector.sum()],
    'd3.sort': [d3.sort(values, d3.descending), vector.toSorted({ descending: true }).toArray()],

    'ss.median': [ss.median(values), vector.median()],
    'ss.quantile': [ps.map((p) => ss.quantile(values, p)), vector.quantiles(ps)],
    'ss.mean': [ss.mean(values), vector.sum() / vector.length],
  };
}
