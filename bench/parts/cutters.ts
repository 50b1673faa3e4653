import { randomBelow, seededRandom } from '../patterns.js';
import { type Cutter, N } from './job.js';

export const rolling = (size: number, minCount = size): Cutter<{ size: number }> => ({
  extra: () => ({ size }),
  cut: (values) => values.rolling(size, { minCount }),
  part: (values, _, i) => values.subarray(i + 1 - size, i + 1),
  first: size - 1,
});

/** Times rise by 1, 2 or 3, so a window holds about `size` values, and seldom as many as the last. */
export const rollingBy = (size: number): Cutter<{ times: Int32Array; span: number }> => ({
  extra(seed) {
    const random = seededRandom(-seed);
    const times = new Int32Array(N);
    for (let i = 1; i < N; i++) times[i] = times[i - 1] + 1 + randomBelow(random, 3);
    return { times, span: 2 * size };
  },
  cut: (values, { times, span }) => values.rollingBy(times, span),
  part: (values, { times, span }, i) =>
    values.subarray(
      times.findIndex((time) => time > times[i] - span),
      i + 1,
    ),
});

export const rows = (width: number): Cutter<{ width: number }> => ({
  extra: () => ({ width }),
  cut: (values) => values.rows(width),
  part: (values, _, i) => values.subarray(i * width, (i + 1) * width),
});

/** Keys from 0 to `count - 1`, each of which comes up, times `step`. */
export const groups = (count: number, step = 1): Cutter<{ keys: Int32Array }> => ({
  extra(seed) {
    const random = seededRandom(-seed);
    const keys = new Int32Array(N);
    for (let i = 0; i < N; i++) keys[i] = step * randomBelow(random, count);
    const stride = Math.floor(N / count);
    for (let key = 0; key < count; key++) keys[key * stride + randomBelow(random, stride)] = step * key;
    return { keys };
  },
  cut: (values, { keys }) => values.byKey(keys),
  part(values, { keys }, id) {
    const own: number[] = [];
    for (let i = 0; i < N; i++) if (keys[i] === step * id) own.push(values[i]);
    return Float64Array.from(own);
  },
});
