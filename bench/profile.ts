/** `npm run profile`: the cost centres of one contender, in the manner of GHC's profiler. */
import { sum } from 'd3-array';
import { command, positiveNumber, UsageError } from './harness/command.js';
import type { Profile } from './harness/cost-centres.js';
import { table } from './harness/format.js';
import { askWorker } from './harness/spawn.js';
import { casesMatching } from './suites/index.js';

const USAGE = `npm run profile -- case [contender] [options]

Profiles the case's first contender, or the one named. npm run bench -- --list names the cases.

  --seconds S  how long to sample time (2)`;

/** Smaller shares of both time and allocation are left out. */
const LEAST_PERCENT = 0.5;

await command(USAGE, { seconds: { type: 'string', default: '2' } }, (options, [filter = '', name]) => {
  const seconds = positiveNumber('--seconds', options.seconds);
  const [subject, ...others] = casesMatching([filter]);
  if (subject === undefined) throw new UsageError(`no case matches "${filter}"`);
  if (others.length > 0) throw new UsageError(`several cases match: ${subject.name}, ${others[0].name}, ...`);

  const { contender, runs, centres } = askWorker<Profile>(subject, {
    task: 'profile',
    contender: name,
    seconds,
  });
  const samples = sum(centres, (centre) => centre.samples);
  const bytes = sum(centres, (centre) => centre.bytes);
  const rows = centres
    .map((centre) => ({
      ...centre,
      time: (100 * centre.samples) / (samples || 1),
      alloc: (100 * centre.bytes) / (bytes || 1),
    }))
    .filter(({ time, alloc }) => Math.max(time, alloc) >= LEAST_PERCENT)
    .sort((a, b) => b.time - a.time || b.alloc - a.alloc)
    .map(({ name, source, time, alloc }) => [name, source, time.toFixed(1), alloc.toFixed(1)]);
  console.log(`${subject.name}, ${contender}: ${samples} samples in ${runs} runs\n`);
  console.log(table(['<cost centre', '<source', '%time', '%alloc'], rows));
});
