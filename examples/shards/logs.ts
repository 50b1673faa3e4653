/** Logs with a line such as `/search 12.5` for each request: its endpoint, and its latency in milliseconds. */
import { createReadStream } from 'node:fs';
import { createInterface } from 'node:readline';
import { column, type Groups, type KeyedQuantiles } from 'unboxed-vector';

const LINES_IN_CHUNK = 50_000;
const ENDPOINTS = ['/', '/search', '/cart', '/checkout', '/café'];

export const isLog = (path: string): boolean => path.endsWith('.log');

const groupsOf = (rows: string[][]): Groups<string> =>
  column(rows, 1).byKey(rows.map(([endpoint]) => endpoint));

export async function* readLog(path: string): AsyncGenerator<Groups<string>> {
  const input = createReadStream(path);
  try {
    let rows: string[][] = [];
    for await (const line of createInterface({ input })) {
      if (rows.push(line.split(' ')) < LINES_IN_CHUNK) continue;
      yield groupsOf(rows);
      rows = [];
    }
    yield groupsOf(rows);
  } finally {
    input.destroy();
  }
}

/** Makes up the lines of a log, in which later endpoints are rarer and slower. */
export function* madeUpLog(count: number, scale: number): Generator<string> {
  const line = (): string => {
    const i = Math.floor(ENDPOINTS.length * Math.random() ** 3);
    return `${ENDPOINTS[i]} ${(-scale * (i + 1) * Math.log(1 - Math.random())).toFixed(3)}\n`;
  };
  for (let start = 0; start < count; start += LINES_IN_CHUNK)
    yield Array.from({ length: Math.min(LINES_IN_CHUNK, count - start) }, line).join('');
}

/** Prints a line for each key: the key, its count and its quantiles. */
export function printByKey({ keys, counts, quantiles }: KeyedQuantiles): void {
  for (const [i, key] of keys.entries())
    console.log([key, counts.read(i), ...quantiles.map((each) => each.read(i))].join('\t'));
}
