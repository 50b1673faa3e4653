/**
 * Runs each `js` block of the documentation as a module of its own. A line `expression; // => value` asserts
 * that value, with vectors written as arrays; if the value is a class of error, the expression must throw it.
 */
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { promisify } from 'node:util';
import * as library from 'unboxed-vector';
import { typeErrors } from '../support/consumer.js';

const ROOT = new URL('../..', import.meta.url);
const CLAIM = /^(\s*)(?:((?:const|let) (\w+) = .+;)|(.+);) +\/\/ => (.+)$/;

// On one line, so that an error's line number is that of the block.
const PRELUDE = [
  "import $assert from 'node:assert/strict';",
  'const $plain = (x) => (Array.isArray(x) ? x.map($plain) : x?.toArray && x.sliceN ? x.toArray() : x);',
].join(' ');

function withAssertion(line) {
  if (!line.includes('// =>')) return line;
  const [, indent, declaration = '', name, expression = name, value] =
    line.match(CLAIM) ?? assert.fail(`unreadable: ${line}`);
  const check = /^\w*Error$/.test(value)
    ? `await $assert.rejects(async () => ${expression}, ${value});`
    : `$assert.deepEqual($plain(${expression}), ${value});`;
  return indent + declaration + check;
}

function run(code) {
  const source = PRELUDE + code.split(/\r?\n/).map(withAssertion).join('\n');
  return promisify(execFile)(process.execPath, ['--input-type=module', '--eval', source], { cwd: ROOT });
}

const pages = ['', 'docs/'].flatMap((folder) =>
  readdirSync(new URL(folder || '.', ROOT))
    .filter((file) => (folder ? file.endsWith('.md') : file === 'README.md'))
    .map((file) => folder + file),
);

/** For an example that leaves its imports out. */
const IMPORTS = `import { ${Object.keys(library)} } from 'unboxed-vector';\n`;

const examples = pages.flatMap((page) => {
  const text = readFileSync(new URL(page, ROOT), 'utf8');
  return Array.from(text.matchAll(/^```js\r?\n([\s\S]*?)^```/gm), ({ 1: code, index }) => ({
    place: `${page}:${text.slice(0, index).split('\n').length}`,
    code: code.includes("'unboxed-vector'") ? code : IMPORTS + code,
  }));
});

describe('the examples in the documentation', () => {
  for (const { place, code } of examples) it(place, () => run(code));

  it('pass the type checker, except where they show an error', async () => {
    const sources = [...examples, { place: 'wrong', code: `${IMPORTS} IntVector.of(1).sort();` }].map(
      ({ place, code }) => [
        `${place.replace(/\W/g, '-')}.js`,
        code.replace(/^(?=.*\/\/ => TypeError$)/gm, '// @ts-ignore\n'),
      ],
    );
    // They are JavaScript, so their own functions have no annotations.
    const options = { module: 'nodenext', checkJs: true, noImplicitAny: false, declaration: false };
    const packages = [
      '@types/node',
      '@types/d3-array',
      'apache-arrow',
      'koffi',
      'csv-parse',
      'hyparquet',
      'hyparquet-compressors',
      '@uwdata/flechette',
      '@duckdb/node-api',
    ];
    const errors = await typeErrors(Object.fromEntries(sources), options, { packages });
    assert.match(errors, /^wrong\.js.*'sort' does not exist.*\s*$/);
  }).timeout(180_000);

  it('fail if a claim is false', async () => {
    for (const claim of ['1 + 1; // => 3', 'const x = [1]; // => [2]', '1; // => TypeError']) {
      await assert.rejects(run(claim), /AssertionError/);
    }
  });
});
