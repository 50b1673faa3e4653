/** Where a contender's time and allocation go, by V8's sampling profilers. */
import type { HeapProfiler, Profiler, Runtime } from 'node:inspector';
import { Session } from 'node:inspector/promises';
import { basename } from 'node:path';
import type { Contender } from './case.js';

export interface CostCentre {
  readonly name: string;
  readonly source: string;
  /** Samples in the function itself, without its callees. */
  samples: number;
  /** Bytes of JavaScript heap that the function itself allocated. */
  bytes: number;
}

export interface Profile {
  readonly contender: string;
  readonly runs: number;
  readonly centres: readonly CostCentre[];
}

/** In microseconds, on the profiler's clock. */
type Span = [start: number, end: number];

const microseconds = (): number => Number(process.hrtime.bigint() / 1000n);

/** Marks, in a stack, where the work begins. */
function profiledRun(contender: Contender): unknown {
  return contender.run();
}

async function runFor(contender: Contender, seconds: number): Promise<Span[]> {
  const spans: Span[] = [];
  const end = microseconds() + seconds * 1e6;
  do {
    contender.prepare?.(1);
    const start = microseconds();
    await profiledRun(contender);
    spans.push([start, microseconds()]);
  } while (microseconds() < end);
  return spans;
}

class Ledger {
  readonly centres = new Map<string, CostCentre>();

  #centre({ functionName, url, lineNumber }: Runtime.CallFrame): CostCentre {
    const name = functionName || '(anonymous)';
    const source = url ? `${basename(url)}:${lineNumber + 1}` : 'native';
    const centre = this.centres.get(`${name} ${source}`) ?? { name, source, samples: 0, bytes: 0 };
    this.centres.set(`${name} ${source}`, centre);
    return centre;
  }

  /** Picks samples by their time, because those of the collector have no stack. */
  addTime({ nodes, startTime, samples = [], timeDeltas = [] }: Profiler.Profile, spans: Span[]): void {
    const frames = new Map(nodes.map(({ id, callFrame }) => [id, callFrame]));
    // Node-API functions share one entry point, and so get one name. Their callers tell them apart.
    for (const { callFrame: caller, children = [] } of nodes.filter(({ callFrame }) => callFrame.url)) {
      for (const id of children.filter((id) => !frames.get(id)?.url)) {
        frames.set(id, { ...caller, functionName: `native call in ${caller.functionName || '(anonymous)'}` });
      }
    }
    let time = startTime;
    let span = 0;
    for (const [i, id] of samples.entries()) {
      time += timeDeltas[i];
      while (span < spans.length && spans[span][1] < time) span++;
      if (time >= spans[span]?.[0]) this.#centre(frames.get(id) as Runtime.CallFrame).samples++;
    }
  }

  addAllocation(
    { callFrame, selfSize, children }: HeapProfiler.SamplingHeapProfileNode,
    inRun = false,
  ): void {
    const counts = inRun || callFrame.functionName === profiledRun.name;
    if (counts) this.#centre(callFrame).bytes += selfSize;
    for (const child of children) this.addAllocation(child, counts);
  }
}

/** Samples time and allocation in separate passes, so that neither profiler shows in the other's figures. */
export async function profile(contender: Contender, seconds: number): Promise<Profile> {
  await runFor(contender, seconds / 4);
  const ledger = new Ledger();
  const session = new Session();
  session.connect();

  await session.post('Profiler.enable');
  await session.post('Profiler.setSamplingInterval', { interval: 200 });
  await session.post('Profiler.start');
  const spans = await runFor(contender, seconds);
  ledger.addTime((await session.post('Profiler.stop')).profile, spans);

  await session.post('HeapProfiler.startSampling', {
    samplingInterval: 4096,
    includeObjectsCollectedByMajorGC: true,
    includeObjectsCollectedByMinorGC: true,
  } as HeapProfiler.StartSamplingParameterType);
  await runFor(contender, seconds / 4);
  ledger.addAllocation((await session.post('HeapProfiler.stopSampling')).profile.head);

  session.disconnect();
  return { contender: contender.name, runs: spans.length, centres: [...ledger.centres.values()] };
}
