/** A service with a window of a minute for each route, which reads p50 and p99 of each every second. Time is simulated. */
import { createHistogram } from 'node:perf_hooks';
import { build } from 'hdr-histogram-js';
import { Summary } from 'prom-client';
import { slidingWindow } from 'unboxed-vector';
import type { Contender } from '../harness/case.js';
import type { Stream } from './each-push.js';

export const SECONDS_HELD = 60;
export const SAMPLES_PER_SECOND = 500;
const PS = [0.5, 0.99];
/** The estimators that cannot subtract record into this many staggered copies, and restart the oldest in turn. */
const AGES = 5;

/** The latencies of one route, in microseconds. `read` is called once at the end of each second. */
interface Recorder {
  record(x: number): void;
  read(): number[] | Promise<number[]>;
}

const time = { now: 0 };

/** Pays for a reading of the real clock, as a service would. */
function simulatedClock(): number {
  performance.now();
  return time.now;
}

function ours(): Recorder {
  const window = slidingWindow({ span: `${SECONDS_HELD}s`, clock: simulatedClock });
  return { record: (x) => window.push(x), read: () => window.quantiles(PS) };
}

function hdr(): Recorder {
  const histogram = () =>
    build({ numberOfSignificantValueDigits: 2, highestTrackableValue: 6e7, autoResize: false });
  const ring = Array.from({ length: SECONDS_HELD + 1 }, histogram);
  const total = histogram();
  let second = 0;
  return {
    record: (x) => ring[second].recordValue(x),
    read() {
      total.add(ring[second]);
      second = (second + 1) % ring.length;
      total.subtract(ring[second]);
      ring[second].reset();
      return PS.map((p) => total.getValueAtPercentile(100 * p));
    },
  };
}

function perfHooks(): Recorder {
  const ages = Array.from({ length: AGES }, () => createHistogram({ figures: 2, highest: 6e7 }));
  let seconds = 0;
  return {
    record(x) {
      for (const histogram of ages) histogram.record(Math.round(x));
    },
    read() {
      const found = PS.map((p) => ages[0].percentile(100 * p));
      if (++seconds % (SECONDS_HELD / AGES) === 0) {
        ages[0].reset();
        ages.push(...ages.splice(0, 1));
      }
      return found;
    },
  };
}

function promClient(): Recorder {
  // It has no option for its clock, and each case has a process of its own.
  Date.now = simulatedClock;
  const ageing = { maxAgeSeconds: SECONDS_HELD, ageBuckets: AGES };
  const summary = new Summary({
    name: 'latency',
    help: 'Latency',
    percentiles: PS,
    registers: [],
    ...ageing,
  });
  return {
    record: (x) => summary.observe(x),
    read: async () => (await summary.get()).values.slice(0, PS.length).map(({ value }) => value),
  };
}

export const RECORDERS = {
  slidingWindow: ours,
  'hdr-histogram-js': hdr,
  'perf_hooks.createHistogram': perfHooks,
  'prom-client Summary': promClient,
};

export class Service {
  readonly #recorders: Recorder[];
  readonly #stream: Stream;
  readonly #samples: Float64Array;
  #seconds = 0;

  constructor(make: () => Recorder, routes: number, stream: Stream) {
    time.now = 0;
    this.#recorders = Array.from({ length: routes }, make);
    this.#stream = stream;
    this.#samples = new Float64Array(routes * SAMPLES_PER_SECOND);
  }

  prepareSecond(): void {
    const samples = this.#samples;
    for (let i = 0; i < samples.length; i++) samples[i] = this.#stream(this.#seconds * samples.length + i);
  }

  /** The routes take the samples in turn. Returns the percentiles of each route. */
  runSecond(): Promise<number[][]> {
    const [recorders, samples] = [this.#recorders, this.#samples];
    const start = 1000 * this.#seconds++;
    for (let i = 0; i < samples.length; i++) {
      time.now = start + (1000 * (i + 1)) / samples.length;
      recorders[i % recorders.length].record(samples[i]);
    }
    return Promise.all(recorders.map((recorder) => recorder.read()));
  }

  async runSeconds(count: number): Promise<number[][]> {
    for (let left = count; ; ) {
      this.prepareSecond();
      const results = await this.runSecond();
      if (--left === 0) return results;
    }
  }

  /** The largest relative error of `results`, the latest, for one route that changes from second to second. */
  errorOf(results: number[][]): number {
    const routes = this.#recorders.length;
    const route = this.#seconds % routes;
    const first = (this.#seconds - SECONDS_HELD) * this.#samples.length + route;
    const held = new Float64Array(SECONDS_HELD * SAMPLES_PER_SECOND).map((_, i) =>
      this.#stream(first + i * routes),
    );
    held.sort();
    const errors = PS.map((p, i) => {
      const position = (held.length - 1) * p;
      const rank = Math.floor(position);
      return Math.abs(
        results[route][i] / (held[rank] + (held[rank + 1] - held[rank]) * (position - rank)) - 1,
      );
    });
    return Math.max(...errors);
  }
}

/** The error allowed: rounding for the exact window, and a sanity bound for an estimator. */
export const toleranceOf = (name: string): number => (name === 'slidingWindow' ? 1e-12 : 0.2);

/** One run is one second of a service whose windows are full. */
export async function eachSecond(
  name: keyof typeof RECORDERS,
  routes: number,
  stream: Stream,
): Promise<Contender<number[][]>> {
  const service = new Service(RECORDERS[name], routes, stream);
  await service.runSeconds(SECONDS_HELD);
  let worst = 0;
  return {
    name,
    get note() {
      return `off by up to ${(100 * worst).toFixed(2)}%`;
    },
    prepare: () => service.prepareSecond(),
    run: () => service.runSecond(),
    check(results) {
      worst = Math.max(worst, service.errorOf(results));
      return worst <= toleranceOf(name);
    },
  };
}
