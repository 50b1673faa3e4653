/** Times the contenders of one case in shuffled turns. */
import { quantile, shuffler } from 'd3-array';
import { seededRandom } from '../patterns.js';
import { bytesAllocatedBy } from './allocation.js';
import type { Case, Contender } from './case.js';
import { isPresent, type Measurement, type Outcome } from './outcome.js';

export interface Settings {
  /** About how long the turns of a case go on, once it has had the fewest. */
  readonly seconds: number;
  readonly seed: number;
  /** Whether to leave out the contenders that no target needs. */
  readonly targetsOnly: boolean;
}

const FEWEST_TURNS = 7;
const MOST_TURNS = 201;
/** A contender that no target needs stops after this many, once it has used its share of the time. */
const FEWEST_TURNS_OF_SLOW = 3;
/** Of the case's time, for each contender: enough for V8 to optimise a short call. */
const WARM_UP_SHARE = 0.05;

const now = (): number => performance.now() / 1000;

class Timings {
  readonly nanoseconds: number[] = [];
  /** Wall time, with preparing and checking. */
  secondsUsed = 0;

  constructor(readonly contender: Contender) {}

  async warmUp(seed: number, seconds: number): Promise<void> {
    if (this.contender.ownTime) return;
    const end = now() + seconds;
    do {
      this.contender.prepare?.(seed);
      await this.contender.run();
    } while (now() < end);
  }

  async takeTurn(seed: number): Promise<void> {
    const { contender } = this;
    const began = now();
    contender.prepare?.(seed);
    const start = process.hrtime.bigint();
    const result = await contender.run();
    const elapsed = Number(process.hrtime.bigint() - start);
    if (!contender.check(result)) throw new Error(`${contender.name} gave a wrong result on seed ${seed}`);
    this.nanoseconds.push(contender.ownTime?.(result) ?? elapsed);
    this.secondsUsed += now() - began;
  }

  /** The lesser of two counts, because compiling in the background allocates too. */
  async countBytes(seed: number): Promise<number> {
    const count = (): Promise<number> => {
      this.contender.prepare?.(seed);
      return bytesAllocatedBy(() => this.contender.run());
    };
    return Math.min(await count(), await count());
  }

  async summarise(seed: number, calls: number): Promise<Measurement> {
    const { name, note, liveBytes, ownTime } = this.contender;
    const [low, median, high] = [0.25, 0.5, 0.75].map((p) => quantile(this.nanoseconds, p) as number);
    return {
      name,
      note,
      liveBytes,
      nanoseconds: median / calls,
      noise: (high - low) / 2 / median,
      turns: this.nanoseconds.length,
      bytes: ownTime ? undefined : Math.round((await this.countBytes(seed)) / calls),
    };
  }
}

export async function measure(subject: Case, { seconds, seed, targetsOnly }: Settings): Promise<Outcome[]> {
  const needed = new Set(subject.targets?.flatMap((target) => target.needs));
  const entries = (await subject.contenders()).filter(({ name }) => !targetsOnly || needed.has(name));
  const lineUp = entries.map((entry) => (isPresent(entry) ? new Timings(entry) : entry));
  const present = lineUp.filter(isPresent<Timings>);
  const isDone = ({ contender, nanoseconds, secondsUsed }: Timings): boolean =>
    !needed.has(contender.name) && nanoseconds.length >= FEWEST_TURNS_OF_SLOW && secondsUsed > seconds / 2;

  for (const timings of present) await timings.warmUp(seed, seconds * WARM_UP_SHARE);

  const random = seededRandom(seed);
  const shuffle = shuffler(() => random() / 2 ** 32);
  const end = now() + seconds;
  for (let turn = 1; turn <= FEWEST_TURNS || (turn <= MOST_TURNS && now() < end); turn++) {
    for (const timings of shuffle(present.filter((t) => !isDone(t)))) await timings.takeTurn(seed + turn);
  }

  const outcomes: Outcome[] = [];
  for (const entry of lineUp) {
    outcomes.push(isPresent(entry) ? await entry.summarise(seed, subject.calls ?? 1) : entry);
  }
  return outcomes;
}

/** How far one run raises resident memory. The mark never falls, so this needs a new process. */
export async function measurePeak(contender: Contender, seed: number): Promise<number> {
  contender.prepare?.(seed);
  const before = process.memoryUsage.rss();
  await contender.run();
  return process.resourceUsage().maxRSS * 1024 - before;
}
