/** V8 inlines 920 bytes of bytecode into one function, so the size of an accessor decides how many a loop can hold. */
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { KINDS } from '../support/kinds.js';

/** The most bytes for the checked form and for the unsafe one, with all that it calls. */
const BUDGETS = {
  plain: { read: [50, 20], write: [92, 18], swap: [90, 30], exchange: [100, 28], modify: [165, 42] },
  bigint: { read: [44, 14], write: [152, 46], swap: [90, 30], exchange: [160, 54], modify: [225, 65] },
  Int: { read: [60, 60], write: [105, 45], swap: [120, 70], exchange: [132, 128], modify: [230, 132] },
};

async function bytecodeSizes() {
  const script = fileURLToPath(new URL('print-bytecode.js', import.meta.url));
  const { stdout } = await promisify(execFile)(process.execPath, [script], { maxBuffer: 2 ** 26 });
  const sizeOf = (listing) =>
    [...listing.matchAll(/^Bytecode length: (\d+)/gm)].reduce((sum, [, bytes]) => sum + Number(bytes), 0);
  return new Map(stdout.split(/^@ /m).map((listing) => [listing.split('\n', 1)[0], sizeOf(listing)]));
}

describe('the bytecode of each accessor, with what it calls', () => {
  let sizes;
  before(async () => {
    sizes = await bytecodeSizes();
  });

  for (const { name, max } of KINDS) {
    it(`is small for ${name}`, () => {
      const budgets = BUDGETS[name] ?? (typeof max === 'bigint' ? BUDGETS.bigint : BUDGETS.plain);
      for (const [checked, limits] of Object.entries(budgets)) {
        for (const [i, accessor] of [
          checked,
          `unsafe${checked[0].toUpperCase()}${checked.slice(1)}`,
        ].entries()) {
          const bytes = sizes.get(`${name} ${accessor}`);
          assert.ok(bytes >= 10 && bytes <= limits[i], `${accessor} has ${bytes} bytes, of ${limits[i]}`);
        }
      }
    });
  }
});
