import { writeFileSync } from 'node:fs';
import * as library from 'unboxed-vector';
import flights from './flights.json';
import job from './job.mjs';

test('runs the job', async () => {
  writeFileSync('result.json', JSON.stringify(await job(library, flights)));
});

test('compares by value', () => {
  expect(library.IntVector.of(2, 1).toSorted()).toEqual(library.IntVector.of(1, 2));
  expect(library.IntVector.of(2, 1)).not.toEqual(library.IntVector.of(1, 2));
});
