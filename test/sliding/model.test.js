/** Random programs of pushes, bursts, silences, clock steps and questions, against a plain array. */
import assert from 'node:assert/strict';
import { Float64Vector, slidingWindow } from 'unboxed-vector';
import { assertSameBits } from '../support/assertions.js';
import { randomWords } from '../support/inputs.js';
import { METHODS } from '../support/quantiles.js';

const AWKWARD = [-0, 0, -0, 0, 1, -1, Infinity, -Infinity, 5e-324, -5e-324, 1.7e308, -1.7e308];

/** Each gives the value at position `i` of a stream. */
const PATTERNS = {
  random: (_, random) => random() * 200 - 100,
  rising: (i) => i / 3,
  falling: (i) => -i,
  constant: () => 7,
  alternating: (i, random) => (i % 2) * 1e6 + random(),
  few: (_, random) => Math.floor(random() * 9),
  awkward: (_, random) => AWKWARD[Math.floor(random() * AWKWARD.length)],
  gappy: (_, random) => (random() < 0.002 ? NaN : random()),
};

class Model {
  values = [];
  times = [];
  now = -Infinity;

  constructor({ size = Infinity, span = Infinity, nan }) {
    Object.assign(this, { size, span, nan });
  }

  read(time) {
    this.now = Math.max(this.now, time);
  }

  push(x) {
    if (Number.isNaN(x) && this.nan === 'omit') return;
    this.values.push(x);
    this.times.push(this.now);
  }

  toVector() {
    let gone = Math.max(0, this.values.length - this.size);
    while (this.times[gone] <= this.now - this.span) gone++;
    this.values.splice(0, gone);
    this.times.splice(0, gone);
    return Float64Vector.from(this.values);
  }
}

function runProgram(options, scale, phases, salt) {
  const next = randomWords(salt);
  const random = () => next() / 2 ** 32;
  const below = (n) => Math.floor(random() * n);
  const pick = (list) => list[below(list.length)];
  let time = 0;
  let pushed = 0;
  const window = slidingWindow({ ...options, clock: () => time });
  const model = new Model(options);

  function newQuestion() {
    const [p, q, x] = [
      pick([0.5, 0.99, 0, 1, random()]),
      random(),
      pick([0, -0, 7, 0.5, random() * 200 - 100]),
    ];
    const method = { method: pick(METHODS) };
    return pick([
      (w) => w.median(),
      (w) => w.quantile(p),
      (w) => w.quantile(p, method),
      (w) => w.quantiles([p, q], method),
      (w) => w.quantile(((pushed * 37) % 101) / 100),
      (w) => w.cdf(x),
      (w) => (w.length === 0 ? [] : [w.minimum(), w.maximum()]),
      (w) => w.summary(['count', 'p99.9', 'median']),
    ]);
  }

  for (let phase = 0; phase < phases; phase++) {
    const [name, pattern] = pick(Object.entries(PATTERNS));
    const question = newQuestion();
    const value = () => pattern(pushed++, random);
    const event = below(10);
    if (event === 0) time += pick([-1, 0.1, 0.6, 2]) * scale;
    if (event === 1 && below(4) === 0) {
      window.clear();
      Object.assign(model, { values: [], times: [] });
    }
    if (event <= 4) {
      const burst = Array.from({ length: below(pick([0.05, 2]) * scale) }, value);
      window.append(burst);
      model.read(time);
      for (const x of burst) model.push(x);
    }
    const gap = pick([1, 1, 1, 3, 100]);
    const pushes = below(2 * scale + 300);
    for (let i = 0; i < pushes; i++) {
      const x = value();
      time += below(3);
      window.push(x);
      model.read(time);
      model.push(x);
      if (i % gap !== 0) continue;
      const answer = question(window);
      // The model is slow for a long window, but a fault in the index lasts until it is seen.
      if (below(scale / 50) > 0) continue;
      assert.deepEqual(answer, question(model.toVector()), `${name}, phase ${phase}, push ${i}: ${question}`);
    }
    model.read(time);
    const held = model.toVector();
    assertSameBits(window.toVector().unsafeView(), held.unsafeView());
    assert.deepEqual([window.length, window.sum(), window.mean()], [held.length, held.sum(), held.mean()]);
  }
}

describe('sliding windows against a plain array', () => {
  const SCALES = [
    [1, 20],
    [7, 20],
    [70, 40],
    [700, 40],
    [9000, 25],
  ];
  for (const [scale, phases] of SCALES) {
    const limits = [{ size: scale }, { span: scale }, { size: scale, span: scale, nan: 'omit' }];
    for (const [i, options] of limits.entries()) {
      it(JSON.stringify(options), () => runProgram(options, scale, phases, 3 * scale + i));
    }
  }

  it('a tree of four levels, which then shrinks', () => {
    let time = 0;
    const n = 150_000;
    const window = slidingWindow({ span: n, clock: () => time });
    // Each question has another p, so the index comes to hold every value.
    const p = () => ((time * 37) % 101) / 100;
    const check = (first, last) => {
      const answer = window.quantile(p(), { method: 'lower' });
      const expected = first + Math.floor((last - first) * p() + 1e-6);
      if (answer !== expected) assert.fail(`${answer} is not ${expected} at time ${time}`);
    };
    for (; time < 1.5 * n; time++) {
      window.push(time);
      check(Math.max(0, time - n + 1), time);
    }
    for (const last = time - 1; time < last + n; time++) check(time - n + 1, last);
  });
});
