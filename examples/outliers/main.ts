/**
 * Flags the flights that were unusually late for their airport that week, and draws the four busiest airports:
 * `node main.js chart.svg`.
 *
 * The data is a sample of US flights from the Bureau of Transportation Statistics, as packaged in vega-datasets.
 */
import { readFileSync, writeFileSync } from 'node:fs';
import { Float64Vector } from 'unboxed-vector';
import { parse, View } from 'vega';
import { compile, type TopLevelSpec } from 'vega-lite';
import { scoreAgainstLastWeek } from './outliers.js';

const SIGMAS = 5;

const file = new URL('../data/flights-20k.json', import.meta.resolve('vega-datasets'));
const flights = JSON.parse(readFileSync(file, 'utf8')) as { date: string; delay: number; origin: string }[];

const delays = Float64Vector.from(flights, ({ delay }) => delay);
const origins = flights.map(({ origin }) => origin);
const dates = flights.map(({ date }) => new Date(`${date} UTC`));
const { medians, scores } = scoreAgainstLastWeek(delays, origins, dates);

const airports = delays.byKey(origins);
const busiest = Array.from(airports.count().topKIndices(4), (id) => airports.keys[id]);
const points = flights
  .map(({ origin, delay }, i) => ({
    origin,
    delay,
    time: dates[i].getTime(),
    median: medians.read(i),
    isOutlier: scores.read(i) > SIGMAS,
  }))
  .filter(({ origin }) => busiest.includes(origin));

for (const airport of busiest) {
  const own = points.filter(({ origin }) => origin === airport);
  console.log(
    `${airport}: ${own.filter(({ isOutlier }) => isOutlier).length} outliers in ${own.length} flights`,
  );
}

const minutes = { type: 'quantitative', title: 'minutes late' } as const;
const chart: TopLevelSpec = {
  title: {
    text: 'Outliers within each airport, by a rolling median and mad',
    subtitle: `Red flights lie over ${SIGMAS} sigmas above the blue median of the week before. Data: US BTS, 2001.`,
    anchor: 'start',
  },
  background: '#fff',
  padding: 14,
  data: { values: points },
  facet: { field: 'origin', sort: busiest, title: null, header: { labelFontSize: 14 } },
  columns: 2,
  spec: {
    width: 320,
    height: 130,
    encoding: {
      x: { field: 'time', type: 'temporal', title: null, scale: { type: 'utc' }, axis: { tickCount: 3 } },
      y: { field: 'delay', ...minutes },
    },
    layer: [
      { mark: { type: 'line', strokeWidth: 0.5, color: '#b4b9c2' } },
      {
        mark: { type: 'line', strokeWidth: 1.5, color: '#1f5fbf' },
        encoding: { y: { field: 'median', ...minutes } },
      },
      {
        mark: { type: 'circle', size: 14, color: '#c81e1e', opacity: 1 },
        transform: [{ filter: 'datum.isOutlier' }],
      },
    ],
  },
  config: { font: 'Helvetica, Arial, sans-serif', mark: { aria: false } },
};

const [path] = process.argv.slice(2);
if (path !== undefined) {
  writeFileSync(path, await new View(parse(compile(chart).spec), { renderer: 'none' }).toSVG());
}
