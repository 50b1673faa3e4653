/** Every method, in every awkward state. */
import assert from 'node:assert/strict';
import { isDeepStrictEqual } from 'node:util';
import { KIND } from '../support/kinds.js';
import { methodsOf, offers, SUBJECTS } from './calls.js';
import { Scene, watched } from './scene.js';

/** A kind of each family, and lengths either side of the switch from JavaScript to native loops. */
const SETTINGS = [
  [KIND.Int, 5],
  [KIND.Int32, 130],
  [KIND.Float64, 80],
  [KIND.Uint64, 5],
  [KIND.Bool, 80],
];

const UNCHECKED = /^unsafe(Read|Write|Swap|Exchange|Modify)$/;

const JUNK = [
  undefined,
  null,
  true,
  -1,
  0.5,
  NaN,
  2 ** 53,
  1n << 70n,
  '1',
  Symbol('x'),
  {},
  [null],
  () => {},
];

/** Runs whatever is lazy in a result, and leaves plain values. */
function drained(value) {
  if (typeof value !== 'object' || value === null) return value;
  const isParts = 'median' in value && !('kind' in value);
  if (isParts) return value.count().toArray();
  if ('nullCount' in value) return value.toVector({ nulls: 'omit' }).toArray();
  return value[Symbol.iterator] ? Array.from(value, drained) : value;
}

const isOptions = (arg) => ['carry', 'descending', 'method'].some((key) => Object.hasOwn(Object(arg), key));

/** `argsOf`, and the same with empty options: an option's own checks could hide the lack of another. */
function variantsOf(argsOf, scene) {
  const args = argsOf(scene);
  return args.some(isOptions) ? [argsOf, () => args.map((arg) => (isOptions(arg) ? {} : arg))] : [argsOf];
}

/** One call, ready to be spoiled and then made. */
class Call {
  constructor(make, argsOf, name, scene) {
    const subject = make(scene);
    Object.assign(this, { name, scene, self: subject, args: argsOf(scene) });
    this.method = subject[methodsOf(subject).get(name)];
    this.label = `${name} of ${scene.kind.name}`;
  }

  /** Resolves to `{ value }`, or to `{ error }`. A checked call throws only a TypeError or a RangeError. */
  async outcome() {
    let returned = false;
    try {
      const result = this.method.apply(this.self, this.args);
      returned = true;
      return { value: drained(await result) };
    } catch (error) {
      const isOurs = error instanceof TypeError || error instanceof RangeError;
      assert.ok(isOurs || UNCHECKED.test(this.name), error);
      assert.ok(returned || !this.name.endsWith('Async'), `${this.label} threw, and did not reject`);
      return { error };
    }
  }
}

/** Each takes a function that makes a fresh `Call`, and yields what is wrong. */
const CHECKS = {
  async *'works on valid arguments'(newCall) {
    const { error } = await newCall().outcome();
    if (error) yield error.message;
  },

  async *'names a revoked or detached vector, be it the receiver or an argument'(newCall) {
    for (let i = 0; i < newCall().scene.count; i++) {
      for (const [spoil, expected] of [
        ['revoke', /revoked by unsafe(Freeze|Thaw)/],
        ['detach', /detached/],
      ]) {
        const call = newCall();
        if (spoil === 'revoke' && !call.scene.canRevoke(i)) continue;
        call.scene[spoil](i);
        const before = call.scene.contents();
        const { error } = await call.outcome();
        const refused = error instanceof TypeError && expected.test(error.message);
        if (!refused && !UNCHECKED.test(call.name)) yield `${spoil} vector ${i}: ${error}`;
        if (!isDeepStrictEqual(call.scene.contents(), before)) yield `${spoil} vector ${i}: memory changed`;
      }
    }
  },

  async *'throws or is right when its own arguments revoke or detach a vector'(newCall) {
    const undisturbed = newCall();
    let chances = 0;
    undisturbed.args = watched(undisturbed.args, () => chances++);
    const { value: expected } = await undisturbed.outcome();
    for (const moment of new Set(chances > 0 ? [1, Math.min(2, chances), chances] : [])) {
      for (let i = 0; i < undisturbed.scene.count; i++) {
        for (const [spoil, inWebAssembly] of [['revoke'], ['detach'], ['detach', true]]) {
          const call = newCall({ inWebAssembly });
          let count = 0;
          let spoiled;
          call.args = watched(call.args, () => {
            if (++count !== moment) return;
            call.scene[spoil](i);
            spoiled = call.scene.contents()[i];
          });
          const { value, error } = await call.outcome();
          const when = `${spoil} vector ${i} at ${moment} of ${chances}`;
          const isRight = error ? error instanceof TypeError : isDeepStrictEqual(value, expected);
          if (!isRight && !UNCHECKED.test(call.name)) yield `${when}: ${error ?? value}`;
          if (!isDeepStrictEqual(call.scene.contents()[i], spoiled)) yield `${when}: written after that`;
        }
      }
    }
  },

  async *'changes nothing when it refuses an argument'(newCall) {
    for (const i of newCall().args.keys()) {
      for (const junk of JUNK) {
        const call = newCall();
        // A callback that is called has been accepted, whatever it then returns.
        if (typeof junk === 'function' && typeof call.args[i] === 'function') continue;
        call.args[i] = junk;
        const before = call.scene.contents();
        const { error } = await call.outcome();
        if (error && !isDeepStrictEqual(call.scene.contents(), before)) yield `argument ${i}: ${error}`;
      }
    }
  },

  async *'refuses a receiver that is not its own'(newCall) {
    const { self, name, scene } = newCall();
    // Static methods are bound to their class.
    if (typeof self === 'function' || UNCHECKED.test(name)) return;
    for (const stranger of [undefined, null, 7, {}, new scene.kind.Storage(9), Object.getPrototypeOf(self)]) {
      const { error } = await Object.assign(newCall(), { self: stranger }).outcome();
      if (!(error instanceof TypeError)) yield `on ${typeof stranger}: ${error}`;
    }
  },

  async *'cannot be borrowed to change an immutable vector'(newCall) {
    const call = newCall();
    if (call.self instanceof call.scene.kind.MVector && !UNCHECKED.test(call.name)) {
      call.self = call.scene.frozen();
      const before = call.scene.contents();
      await call.outcome();
      if (!isDeepStrictEqual(call.scene.contents(), before)) yield 'memory changed';
    }
  },
};

for (const [title, [make, calls]] of Object.entries(SUBJECTS)) {
  describe(`every method of ${title}`, () => {
    it('has valid arguments in calls.js', () => {
      const found = [...methodsOf(make(new Scene(...SETTINGS[0]))).keys()];
      assert.deepEqual(found.sort(), Object.keys(calls).sort());
    });

    for (const [promise, check] of Object.entries(CHECKS)) {
      it(promise, async () => {
        const faults = [];
        for (const [kind, length] of SETTINGS) {
          for (const name of Object.keys(calls).filter((name) => offers(kind, name))) {
            for (const argsOf of variantsOf(calls[name], new Scene(kind, length))) {
              const newCall = (options) => new Call(make, argsOf, name, new Scene(kind, length, options));
              for await (const fault of check(newCall)) faults.push(`${name} of ${kind.name}: ${fault}`);
            }
          }
        }
        assert.deepEqual(faults, []);
      });
    }
  });
}
