/**
 * `npm start`: how late were 200,000 flights?
 *
 * The data is from the U.S. Bureau of Transportation Statistics, as packaged in vega-datasets.
 */
import { readFileSync } from 'node:fs';
import { IntMVector, runtimeInfo } from 'unboxed-vector';
import { race } from './race.js';

const file = new URL('../data/flights-200k.json', import.meta.resolve('vega-datasets'));
const flights: { delay: number; distance: number }[] = JSON.parse(readFileSync(file, 'utf8'));

// Fill a mutable vector, then freeze it in place: O(1), with no copy.
const buffer = new IntMVector(flights.length);
for (const [i, { delay }] of flights.entries()) buffer.write(i, delay);
const delays = buffer.unsafeFreeze();

// The quantiles share one pass, and leave the vector as it is.
const ps = [0.5, 0.9, 0.99, 1];
const [median, p90, p99, maximum] = delays.quantiles(ps);

console.log(`Delays of ${delays.length} flights, in minutes (U.S. Bureau of Transportation Statistics)`);
console.log(`  median ${median}, 90th percentile ${p90}, 99th percentile ${p99}, maximum ${maximum}`);

console.log('\nThe ten worst');
for (const i of delays.topKIndices(10)) {
  console.log(`  row ${`${i}`.padStart(6)}: ${delays.read(i)} minutes late, ${flights[i].distance} miles`);
}

console.log(`\nTime to find those four figures (${runtimeInfo().simd}, one thread)`);
const times = race(delays, ps);
for (const { name, milliseconds } of times) {
  const ratio = milliseconds / times[0].milliseconds;
  console.log(
    `  ${name.padEnd(16)}${milliseconds.toFixed(3).padStart(8)} ms ${ratio.toFixed(1).padStart(6)}x`,
  );
}
