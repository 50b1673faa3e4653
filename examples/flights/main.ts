/**
 * `npm start`: how late were the flights?
 *
 * The data is from the U.S. Bureau of Transportation Statistics, as packaged in vega-datasets.
 */
import { readFileSync } from 'node:fs';
import { column, runtimeInfo, setThreads } from 'unboxed-vector';
import { race } from './race.js';
import {
  mediansByRollup,
  quantilesBySelecting,
  quantilesBySorting,
  quantilesOfGroups,
  slidingMedians,
} from './rivals.js';

function readRows<Row>(name: string): Row[] {
  return JSON.parse(readFileSync(new URL(`../data/${name}`, import.meta.resolve('vega-datasets')), 'utf8'));
}

// From rows to a table: choose a field, group it by a key, and name the statistics.
const departures = readRows<{ origin: string; delay: number }>('flights-20k.json');
const airports = column(departures, 'delay').byKey(departures.map(({ origin }) => origin));
console.log(
  `Delays of ${departures.length} flights by airport, in minutes (U.S. Bureau of Transportation Statistics)`,
);
console.log(airports.summary(['count', 'median', 'p90', 'p99'], { keys: ['origin'] }));

const flights = readRows<{ delay: number; distance: number; time: number }>('flights-200k.json');
const delays = column(flights, 'delay');

// The quantiles share one pass, and leave the column as it is.
const ps = [0.5, 0.9, 0.99, 1];
const [median, p90, p99, maximum] = delays.quantiles(ps);

console.log(`\nDelays of ${delays.length} flights`);
console.log(`  median ${median}, 90th percentile ${p90}, 99th percentile ${p99}, maximum ${maximum}`);

console.log('\nThe ten worst');
for (const i of delays.topKIndices(10)) {
  console.log(`  row ${`${i}`.padStart(6)}: ${flights[i].delay} minutes late, ${flights[i].distance} miles`);
}

// `bucket` rounds a continuous value down, to make it a key.
const periods = column(flights, 'time').bucket(2);
console.log('\nBy time of departure, two hours to a row');
console.log(delays.byKey(periods).summary(['count', 'median', 'p90', 'p99'], { keys: ['hour'] }));

// The flights are in order of the time of day, so a window holds those that left at about one time.
const size = 1001;
const medians = delays.rolling(size, { center: true }).median();
const peak = medians.maxIndex({ nan: 'omit' });
const clock = new Date(Math.round(flights[peak].time * 60) * 60_000).toISOString().slice(11, 16);
console.log(`\nThe rolling median of ${size} flights peaks at ${clock}, at ${medians.read(peak)} minutes`);

// After the first race, both sides get 32-bit integers, which are fastest, copied before the clock starts.
setThreads(1);
const plain = Int32Array.from(flights, ({ delay }) => delay);
const integers = column(plain);
const hours = Uint8Array.from(flights, ({ time }) => time);
const percentiles = [0.5, 0.9, 0.99];
console.log(`\nTimes (${runtimeInfo().simd}, one thread)`);
race('From rows to medians by airport', 21, {
  'unboxed-vector': () => () =>
    column(departures, 'delay')
      .byKey(departures.map(({ origin }) => origin))
      .summary(['median']).columns.median,
  'd3.rollup': () => () => mediansByRollup(departures),
});
race('The four figures', 21, {
  'unboxed-vector': () => () => integers.quantiles(ps),
  quickselect: () => quantilesBySelecting.bind(null, plain.slice(), ps),
  'built-in sort': () => quantilesBySorting.bind(null, plain.slice(), ps),
});
race('Percentiles by hour, grouping included', 11, {
  'unboxed-vector': () => () =>
    integers
      .byKey(hours)
      .quantiles(percentiles)
      .flatMap((found) => found.toArray()),
  'd3, quickselect': () => () => quantilesOfGroups(plain, hours, percentiles),
});
race('The rolling median', 5, {
  'unboxed-vector': () => () =>
    integers
      .rolling(size)
      .median()
      .drop(size - 1),
  'sorted window': () => () => slidingMedians(plain, size),
});
