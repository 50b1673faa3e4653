/** Figures and tables as text. */

const threeDigits = (x: number): string => (Math.abs(x) >= 99.95 ? x.toFixed(0) : x.toPrecision(3));

function scaled(value: number, units: readonly string[], digits: (x: number) => string): string {
  const step = Math.floor(Math.log10(Math.max(1, Math.abs(value))) / 3);
  const unit = Math.min(step, units.length - 1);
  return `${unit === 0 ? digits(value) : threeDigits(value / 1000 ** unit)} ${units[unit]}`;
}

export const format = {
  nanoseconds: (value: number): string => scaled(value, ['ns', 'µs', 'ms', 's'], threeDigits),
  bytes: (value: number): string => scaled(value, ['B', 'kB', 'MB', 'GB'], (x) => x.toFixed(0)),
  ratio: (value: number): string => `${threeDigits(value)}x`,
  percent: (share: number): string => `${(100 * share).toFixed(1)}%`,
};

/** Aligns `rows` under `heads`, to the right unless the head starts with `<`. Empty columns are left out. */
export function table(heads: readonly string[], rows: readonly (readonly string[])[]): string {
  const lines = [heads.map((head) => head.replace(/^</, '')), ...rows];
  const columns = heads.flatMap((head, i) => {
    if (rows.every((row) => !row[i])) return [];
    const cells = lines.map((line) => line[i] ?? '');
    const width = Math.max(...cells.map((cell) => cell.length));
    return [cells.map((cell) => (head.startsWith('<') ? cell.padEnd(width) : cell.padStart(width)))];
  });
  return lines.map((_, i) => `  ${columns.map((cells) => cells[i]).join('  ')}`.trimEnd()).join('\n');
}
