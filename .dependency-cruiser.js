// Imports point one way, types included. `npm run lint` checks it.

/** The folders of lib/, lowest first. */
const LAYERS = [
  'platform',
  'checks',
  'backend',
  'storage',
  'loops',
  'construction',
  'sequence',
  'columns',
  'order',
  'statistics',
  'parts',
  'shards',
  'sliding',
  'streams',
  'tuples',
  'kinds',
];

const forbid = (name, from, to) => ({ name, severity: 'error', from, to });

export default {
  forbidden: [
    forbid('cycle', {}, { circular: true }),
    ...LAYERS.map((layer, i) =>
      forbid(
        `upward-from-${layer}`,
        { path: `^lib/${layer}/` },
        { path: '^lib/', pathNot: `^lib/(${LAYERS.slice(0, i + 1).join('|')})/` },
      ),
    ),
    forbid('folder-with-no-layer', {}, { path: '^lib/', pathNot: `^lib/(${LAYERS.join('|')})/` }),
    forbid('outside-the-platform', { path: '^lib/', pathNot: '^lib/platform/' }, { pathNot: '^lib/' }),
    // The build for browsers swaps web.ts in.
    forbid(
      'unreachable',
      { path: '^lib/index.ts' },
      { path: '^lib/', pathNot: '^lib/platform/web.ts', reachable: false },
    ),
    forbid(
      'upward-from-the-harness',
      { path: '^bench/harness/' },
      { path: '^bench/', pathNot: '^bench/(harness/|patterns.ts)' },
    ),
    forbid(
      'upward-to-a-suite',
      { path: '^bench/\\w+/', pathNot: '^bench/suites/' },
      { path: '^bench/suites/' },
    ),
  ],
  options: {
    tsPreCompilationDeps: true,
    tsConfig: { fileName: 'tsconfig.json' },
    doNotFollow: { path: '^(node_modules|dist)/' },
  },
};
