/** `npm run bench`: runs the cases that the filters select, and reports on them. */
import { writeFileSync } from 'node:fs';
import { availableParallelism, cpus } from 'node:os';
import { runtimeInfo } from 'unboxed-vector';
import { command, positiveNumber, readRun, UsageError } from './harness/command.js';
import { caseTable, type Run, summary, verdictTable } from './harness/report.js';
import { type CaseResult, runCase } from './harness/spawn.js';
import { casesMatching } from './suites/index.js';

const USAGE = `npm run bench -- [filter...] [options]

A filter selects the cases whose names have all its parts: select/Int32/1e6, sort/Int,Float64.

  --targets       only the cases and contenders that decide a target
  --list          name the cases, and run none
  --json FILE     save the results
  --compare FILE  show the change from saved results
  --seconds S     time for the turns of each case (1)
  --seed N        seed of the inputs (1)
  --long          reverse 2.5e9 elements in each turn of the reverse cases`;

const OPTIONS = {
  targets: { type: 'boolean', default: false },
  list: { type: 'boolean' },
  json: { type: 'string' },
  compare: { type: 'string' },
  seconds: { type: 'string', default: '1' },
  seed: { type: 'string', default: '1' },
  long: { type: 'boolean' },
} as const;

await command(USAGE, OPTIONS, (options, filters) => {
  const seed = positiveNumber('--seed', options.seed);
  const settings = {
    seed,
    seconds: positiveNumber('--seconds', options.seconds),
    targetsOnly: options.targets,
  };
  const saved = options.compare === undefined ? undefined : readRun(options.compare);
  const chosen = casesMatching(filters).filter(({ targets }) => !options.targets || targets?.length);
  if (chosen.length === 0) throw new UsageError(`no case matches ${filters.join(' ')}; see --list`);
  if (options.list) return console.log(chosen.map(({ name }) => name).join('\n'));
  if (options.long) process.env.BENCH_LONG = '1';

  const { simd } = runtimeInfo();
  const machine = { cpu: cpus()[0].model, cores: availableParallelism(), simd, node: process.version };
  console.log(`${machine.cpu}, ${machine.cores} cores, ${simd}, Node ${machine.node}, seed ${seed}`);

  const cases: CaseResult[] = [];
  for (const [i, subject] of chosen.entries()) {
    console.log(`\n[${i + 1}/${chosen.length}] ${subject.name}`);
    try {
      cases.push(runCase(subject, settings));
    } catch (error) {
      // A worker that failed has already said why.
      console.error(`${subject.name} FAILED: ${(error as Error).message.split('\n')[0]}`);
      process.exitCode = 1;
      continue;
    }
    const result = cases[cases.length - 1];
    console.log(caseTable(result, saved));
    if (result.verdicts.length > 0) console.log(verdictTable(result));
    // After each case, so that an interrupted run keeps what it has.
    if (options.json) writeFileSync(options.json, JSON.stringify({ machine, seed, cases } satisfies Run));
  }
  if (cases.filter(({ verdicts }) => verdicts.length > 0).length > 1) console.log(`\n${summary(cases)}`);
  if (cases.length < chosen.length) console.log(`\n${chosen.length - cases.length} cases FAILED`);
});
