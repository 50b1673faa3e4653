/** The process of one case. It takes a request as its argument, and prints the reply as JSON. */

import type { Case, Contender } from './harness/case.js';
import { profile } from './harness/cost-centres.js';
import { measure, measurePeak } from './harness/measure.js';
import { isPresent } from './harness/outcome.js';
import type { Request } from './harness/spawn.js';
import { endPeerProcesses } from './peers/peer-process.js';
import { CASES } from './suites/index.js';

const request: Request = JSON.parse(process.argv[2]);
const subject = CASES.find(({ name }) => name === request.case) as Case;

/** The contender of that name, or the first. */
async function contenderNamed(name: string | undefined): Promise<Contender> {
  const present = (await subject.contenders()).filter(isPresent<Contender>);
  const contender = present.find((candidate) => name === undefined || candidate.name === name);
  if (contender) return contender;
  throw new Error(`${subject.name} has no "${name}", but: ${present.map((other) => other.name).join(', ')}`);
}

async function reply(): Promise<unknown> {
  switch (request.task) {
    case 'measure':
      return measure(subject, request.settings);
    case 'peak':
      return measurePeak(await contenderNamed(request.contender), request.seed);
    case 'profile':
      return profile(await contenderNamed(request.contender), request.seconds);
  }
}

console.log(JSON.stringify(await reply().finally(endPeerProcesses)));
