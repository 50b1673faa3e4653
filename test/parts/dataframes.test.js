/** Recorded results of polars and pandas. The scripts of the same names in fixtures/ made them. */
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { Float64, vectorFromArray } from 'apache-arrow';
import { column } from 'unboxed-vector';

const fixture = (name) => JSON.parse(readFileSync(new URL(`../fixtures/${name}.json`, import.meta.url)));
const nullable = (values) => column(vectorFromArray(values, new Float64()));

/** The records are rounded, and have null for NaN. */
function assertMatches(results, expected, label) {
  const snapped = results
    .toArray()
    .map((x, i) => (Math.abs(x - expected[i]) < 1e-8 ? (expected[i] ?? x) : x));
  assert.deepEqual(
    snapped,
    expected.map((x) => x ?? Number.NaN),
    label,
  );
}

describe('parts against dataframes', () => {
  const { p, values, records } = fixture('dataframe-parts');
  for (const { library, cut, results } of records) {
    const [method, ...args] = cut;
    it(`${method} ${JSON.stringify(args.filter((x) => !Array.isArray(x)))} agrees with ${library}`, () => {
      const parts = nullable(values)[method](...args);
      for (const [name, expected] of Object.entries(results)) {
        assertMatches(name === 'quantile' ? parts.quantile(p) : parts[name](), expected, name);
      }
    });
  }
});

describe('windows and ranks within groups against dataframes', () => {
  const { values, keys, records } = fixture('dataframe-within');
  const argumentsOf = (method, args) =>
    method === 'byKey' ? [keys] : args.map((x) => (x === 'Infinity' ? Number.POSITIVE_INFINITY : x));
  for (const { library, calls, results } of records) {
    it(`${JSON.stringify(calls.flat().filter((x) => !Array.isArray(x)))} agrees with ${library}`, () => {
      let result = nullable(values);
      for (const [method, ...args] of calls) result = result[method](...argumentsOf(method, args));
      assertMatches(result, results);
    });
  }
});
