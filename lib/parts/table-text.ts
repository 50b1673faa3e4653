/** Lays columns of values out as text, for people to read. */

interface TextColumn {
  readonly name: string;
  readonly values: readonly unknown[];
}

const SIGNIFICANT_DIGITS = 6;
const LONGEST_TEXT = 40;

/** Control characters are escaped, so that no key can break a line or send a command to the terminal. */
function formatText(text: string): string {
  const short = text.length > LONGEST_TEXT ? `${text.slice(0, LONGEST_TEXT - 3)}...` : text;
  return short.replace(/\p{Cc}/gu, (control) => `\\x${control.charCodeAt(0).toString(16).padStart(2, '0')}`);
}

/** Only decimals are ever rounded away, since a time in milliseconds needs all its digits. */
function formatNumber(x: number): string {
  const hasManyDigits = Math.abs(x) >= 10 ** SIGNIFICANT_DIGITS;
  return `${hasManyDigits ? Math.round(x) : Number(x.toPrecision(SIGNIFICANT_DIGITS))}`;
}

function formatValue(value: unknown): string {
  if (typeof value === 'number') return formatNumber(value);
  if (value instanceof Date && !Number.isNaN(value.getTime())) return value.toISOString();
  return value === '' ? "''" : formatText(`${value}`);
}

/** A line of names and then a line for each row. Text is aligned to the left, and all else to the right. */
export function formatTable(columns: readonly TextColumn[]): string {
  const padded = columns.map(({ name, values }) => {
    const cells = [formatText(name), ...values.map(formatValue)];
    const width = Math.max(...cells.map((cell) => cell.length));
    const isText = values.some((value) => typeof value === 'string' || value instanceof Date);
    return cells.map((cell) => (isText ? cell.padEnd(width) : cell.padStart(width)));
  });
  const lines = (padded[0] ?? []).map((_, i) => padded.map((cells) => cells[i]).join('  '));
  return lines.map((line) => line.trimEnd()).join('\n');
}
