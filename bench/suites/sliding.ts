/** Sliding windows, asked after every push and asked once a second. */
import { Float64Vector, slidingWindow } from 'unboxed-vector';
import { bytesAlive } from '../harness/allocation.js';
import type { Case, Contender } from '../harness/case.js';
import { asFastAs, type Target, within } from '../harness/targets.js';
import { seededRandom } from '../patterns.js';
import { afterEachPush, type Job, SortedArray, type Stream, windowOf } from '../sliding/each-push.js';
import {
  eachSecond,
  RECORDERS,
  SAMPLES_PER_SECOND,
  SECONDS_HELD,
  Service,
  toleranceOf,
} from '../sliding/service.js';

const OURS = 'slidingWindow';
const PEER = 'sorted array';
const BASELINE = 'our median at 1,001';
const HDR = 'hdr-histogram-js';
const PUSHES = 20_000;
const ROUTES = 200;

/** Random values, which repeat after a prime number of them that is larger than any window here. */
function randomStream(shape: (uniform: () => number) => number): Stream {
  const random = seededRandom(1);
  const uniform = (): number => (random() + 0.5) / 2 ** 32;
  const values = new Float64Array(1_500_007).map(() => shape(uniform));
  return (position) => values[position % values.length];
}

/** Log-normal, in microseconds. */
const latency = (uniform: () => number): number =>
  20_000 * Math.exp(0.8 * Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform()));

const STREAMS: Record<string, () => Stream> = {
  random: () => randomStream((uniform) => uniform()),
  latencies: () => randomStream((uniform) => Math.round(latency(uniform) / 1000)),
  rising: () => (position) => position,
  constant: () => () => 7,
  alternating() {
    const noise = STREAMS.random();
    return (position) => (position % 2) * 1e6 + noise(position);
  },
};

/** For each size, how many times as fast as a sorted array the median of random values must be. */
const SIZES: [size: number, speed?: number][] = [[101, 1.5], [1001, 3], [30_001, 20], [1e6]];

function eachPushCase(pattern: string, size: number, speed: number | undefined): Case {
  const againstPeer = speed === undefined ? within(OURS, BASELINE, 3) : asFastAs(OURS, PEER, speed);
  return {
    name: `sliding/${pattern}/${size}`,
    n: 1,
    calls: PUSHES,
    targets: pattern === 'random' ? [againstPeer, within('p99', BASELINE, 3)] : [],
    contenders() {
      const job: Job = { stream: STREAMS[pattern](), size, p: 0.5, pushes: PUSHES };
      return [
        afterEachPush(OURS, windowOf, job),
        afterEachPush('p99', windowOf, { ...job, p: 0.99 }),
        afterEachPush(BASELINE, windowOf, { ...job, size: 1001 }),
        ...(speed === undefined ? [] : [afterEachPush(PEER, (values) => new SortedArray(values), job)]),
      ];
    },
  };
}

/** The longest call, while a full window that was never asked turns to being asked after every push. */
function longestCall(stream: Stream, size: number): Contender<[nanoseconds: number, median: number]> {
  const pushes = 300;
  const values = Float64Vector.generate(size + pushes, stream);
  let window = slidingWindow({ size });
  return {
    name: 'longest push or median',
    prepare() {
      window = slidingWindow({ size });
      window.append(values.take(size));
    },
    run() {
      let [longest, median] = [0, 0];
      for (const x of values.drop(size)) {
        const before = performance.now();
        window.push(x);
        const between = performance.now();
        median = window.median();
        longest = Math.max(longest, between - before, performance.now() - between);
      }
      return [1e6 * longest, median];
    },
    check: ([, median]) => median === values.drop(pushes).median(),
    ownTime: ([nanoseconds]) => nanoseconds,
  };
}

const PAUSES: Case = {
  name: 'sliding/pauses/1e6',
  n: 1e6,
  targets: [within('longest push or median', 'median of a vector', 1)],
  contenders() {
    const stream = STREAMS.random();
    const vector = Float64Vector.generate(1e6, stream);
    const sorted = vector.toSorted();
    const check = (median: number): boolean => median === (sorted.read(5e5 - 1) + sorted.read(5e5)) / 2;
    return [longestCall(stream, 1e6), { name: 'median of a vector', run: () => vector.median(), check }];
  },
};

function serviceCase(routes: number, names: (keyof typeof RECORDERS)[], targets: Target[]): Case {
  return {
    name: `sliding/service/${routes}`,
    n: routes * SAMPLES_PER_SECOND,
    targets,
    async contenders() {
      const stream = randomStream(latency);
      const contenders: Contender[] = [];
      for (const name of names) contenders.push(await eachSecond(name, routes, stream));
      return contenders;
    },
  };
}

const VALUES_HELD = ROUTES * SAMPLES_PER_SECOND * SECONDS_HELD;

/** One run fills the windows of a new service, and carries on for ten seconds. */
function filledService(name: keyof typeof RECORDERS, stream: Stream): Contender<number[][]> {
  let service: Service | undefined;
  const before = bytesAlive();
  let liveBytes = 0;
  return {
    name,
    get liveBytes() {
      return liveBytes;
    },
    get note() {
      return `${(liveBytes / VALUES_HELD).toFixed(1)} B alive for each value held`;
    },
    run() {
      service = new Service(RECORDERS[name], ROUTES, stream);
      return service.runSeconds(SECONDS_HELD + 10);
    },
    check(results) {
      liveBytes = bytesAlive() - before;
      // Less than a byte for each value would mean that the service was not counted.
      return liveBytes > VALUES_HELD && (service as Service).errorOf(results) <= toleranceOf(name);
    },
  };
}

const BYTES_PER_VALUE: Target = {
  label: `live memory of ${OURS}, for each value held`,
  needs: [OURS],
  unit: 'bytes',
  relation: '<=',
  bound: 24,
  figure: ({ liveBytes = Number.NaN }) => liveBytes / VALUES_HELD,
};

/** Each service has a process to itself, so that nothing else is alive there. */
const MEMORY = ([OURS, HDR] as const).map(
  (name): Case => ({
    name: `sliding/memory/${name}`,
    n: VALUES_HELD,
    peak: true,
    targets: name === OURS ? [BYTES_PER_VALUE] : [],
    contenders: () => [filledService(name, randomStream(latency))],
  }),
);

export const SLIDING: Case[] = [
  ...Object.keys(STREAMS).flatMap((pattern) =>
    SIZES.map(([size, speed]) => eachPushCase(pattern, size, speed)),
  ),
  PAUSES,
  serviceCase(ROUTES, [OURS, HDR], [asFastAs(OURS, HDR, 1.2)]),
  // The other two estimators would take minutes to fill the windows of every route.
  serviceCase(4, Object.keys(RECORDERS) as (keyof typeof RECORDERS)[], []),
  ...MEMORY,
];
