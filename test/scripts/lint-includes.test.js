import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';

/** Lints a tree whose files each include the listed others. */
function lint(tree) {
  const root = mkdtempSync(path.join(tmpdir(), 'includes-'));
  try {
    for (const [file, targets] of Object.entries(tree)) {
      mkdirSync(path.dirname(path.join(root, file)), { recursive: true });
      writeFileSync(path.join(root, file), targets.map((target) => `#include "${target}"\n`).join(''));
    }
    return spawnSync(process.execPath, ['scripts/lint-includes.js', root], { encoding: 'utf8' });
  } finally {
    rmSync(root, { recursive: true });
  }
}

describe('the lint of includes', () => {
  it('passes includes that point down', () => {
    assert.equal(lint({ 'base/a.h': [], 'search/b.cc': ['base/a.h'] }).status, 0);
  });

  for (const [name, tree, message] of [
    ['an upward include', { 'base/a.h': ['search/b.h'], 'search/b.h': [] }, /higher layer/],
    [
      'a kernel that includes an instruction set',
      { 'kernels/a.h': ['kernels/simd/b.h'], 'kernels/simd/b.h': [] },
      /higher layer/,
    ],
    ['a loose file', { 'a.h': [] }, /a\.h lies in no layer/],
    ['a relative path', { 'base/a.h': ['../search/b.h'], 'search/b.h': [] }, /by its path/],
    ['a cycle within a folder', { 'base/a.h': ['base/b.h'], 'base/b.h': ['base/a.h'] }, /each other/],
  ]) {
    it(`fails on ${name}`, () => {
      const { status, stderr } = lint(tree);
      assert.equal(status, 1);
      assert.match(stderr, message);
    });
  }
});
