/** The usual ways of doing each job in JavaScript. */
import { bisectLeft, group, median, quantileSorted, rollups } from 'd3-array';
import quickselect from 'quickselect';

const readOff = (keys: Int32Array, ps: readonly number[]): number[] =>
  ps.map((p) => quantileSorted(keys as unknown as number[], p) as number);

/** The median delay of each airport, in order of name. */
export function mediansByRollup(rows: readonly { origin: string; delay: number }[]): number[] {
  const medians = rollups(
    rows,
    (own) => median(own, ({ delay }) => delay) as number,
    ({ origin }) => origin,
  );
  return medians.sort(([a], [b]) => (a < b ? -1 : 1)).map(([, middle]) => middle);
}

export function quantilesBySorting(keys: Int32Array, ps: readonly number[]): number[] {
  return readOff(keys.sort(), ps);
}

/** Puts in place the two ranks around each of the ascending `ps`, searching only what is still unordered. */
export function quantilesBySelecting(keys: Int32Array, ps: readonly number[]): number[] {
  const last = keys.length - 1;
  let from = 0;
  for (const rank of ps.flatMap((p) => [Math.floor(last * p), Math.ceil(last * p)])) {
    if (rank >= from) quickselect(keys as unknown as number[], rank, from);
    from = Math.max(from, rank + 1);
  }
  return readOff(keys, ps);
}

/** The first quantile of every group, in order of key, then the next. */
export function quantilesOfGroups(values: Int32Array, keys: Uint8Array, ps: readonly number[]): number[] {
  const groups = [...group(values, (_, i) => keys[i])].sort(([a], [b]) => a - b);
  const found = groups.map(([, members]) => quantilesBySelecting(Int32Array.from(members), ps));
  return ps.flatMap((_, i) => found.map((own) => own[i]));
}

/** The median of each whole window of an odd `size`, which is kept in order as it slides. */
export function slidingMedians(values: Int32Array, size: number): Float64Array {
  const window: number[] = [];
  const medians = new Float64Array(values.length - size + 1);
  for (let i = 0; i < values.length; i++) {
    window.splice(bisectLeft(window, values[i]), 0, values[i]);
    if (window.length < size) continue;
    medians[i - size + 1] = window[size >> 1];
    window.splice(bisectLeft(window, values[i - size + 1]), 1);
  }
  return medians;
}
