/** How a chart looks: a panel for each kind, the library in heavy lines, and the bare read dashed. */
import type { TopLevelSpec } from 'vega-lite';

export interface Point {
  readonly kind: string;
  readonly n: number;
  readonly contender: string;
  readonly perElement: number;
}

export interface Chart {
  readonly title: string;
  readonly subtitle: string;
  readonly ours: readonly string[];
  readonly points: Point[];
}

const LIMIT = 'bare read';
const OUR_COLOURS = ['#c81e1e', '#f08a00'];
const PEER_COLOURS = ['#1f5fbf', '#12917c', '#8a4fc7', '#7d8a1e', '#3fb0dd', '#d879b4', '#8c5a2b', '#7a7a7a'];
/** Lines differ by shape too, for readers who cannot tell the colours apart. */
const SHAPES = [
  'circle',
  'square',
  'triangle-up',
  'diamond',
  'cross',
  'triangle-down',
  'triangle-left',
  'triangle-right',
];

export function chartSpec({ title, subtitle, ours, points }: Chart): TopLevelSpec {
  const names = [...new Set(points.map(({ contender }) => contender))];
  const mine = ours.filter((name) => names.includes(name));
  const peers = names.filter((name) => !ours.includes(name) && name !== LIMIT);
  const domain = [...mine, ...peers, ...names.filter((name) => name === LIMIT)];
  const colours = [...OUR_COLOURS.slice(0, mine.length), ...PEER_COLOURS.slice(0, peers.length), '#000'];
  const isOurs = { field: 'contender', oneOf: mine };
  const decades = Array.from({ length: 12 }, (_, i) => 10 ** (i - 3));
  const series = { field: 'contender', type: 'nominal', title: null } as const;
  return {
    title: { text: title, subtitle, anchor: 'start', fontSize: 17, subtitleFontSize: 13, offset: 8 },
    // Opaque, because an image cannot know the colour of the page behind it.
    background: '#fff',
    padding: 14,
    data: { values: points },
    facet: {
      column: {
        field: 'kind',
        sort: null,
        title: null,
        header: { labelFontSize: 14, labelFontWeight: 'bold' },
      },
    },
    spec: {
      width: 210,
      height: 300,
      encoding: {
        x: {
          field: 'n',
          type: 'quantitative',
          title: 'elements',
          scale: { type: 'log' },
          axis: { values: decades, format: '~s' },
        },
        y: {
          field: 'perElement',
          type: 'quantitative',
          title: 'nanoseconds per element',
          scale: { type: 'log', nice: false, padding: 10 },
          axis: { values: decades, format: '~r' },
        },
        color: { ...series, scale: { domain, range: colours } },
      },
      layer: [
        {
          mark: 'line',
          encoding: {
            strokeWidth: { condition: { test: isOurs, value: 3.5 }, value: 1.3 },
            strokeDash: {
              condition: { test: { field: 'contender', equal: LIMIT }, value: [5, 3] },
              value: [1, 0],
            },
          },
        },
        {
          mark: { type: 'point', filled: true, opacity: 1 },
          encoding: {
            shape: { ...series, scale: { domain, range: SHAPES } },
            size: { condition: { test: isOurs, value: 60 }, value: 32 },
          },
        },
      ],
    },
    config: {
      font: 'Helvetica, Arial, sans-serif',
      axis: { labelFontSize: 12, titleFontSize: 12, titleFontWeight: 'normal', gridColor: '#e6e6e6' },
      legend: { labelFontSize: 13, labelLimit: 0, symbolSize: 110, rowPadding: 6 },
    },
  };
}
