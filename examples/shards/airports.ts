/** Exact percentiles of delay for each airport, from a Parquet file that is read one row group at a time. */
import { fileURLToPath } from 'node:url';
import { SingleBar } from 'cli-progress';
import { asyncBufferFromFile, parquetMetadataAsync, parquetReadObjects } from 'hyparquet';
import { compressors } from 'hyparquet-compressors';
import { column, type Groups, quantilesOfChunksByKey } from 'unboxed-vector';
import { printByKey } from './logs.js';

const FLIGHTS = new URL('../data/flights-3m.parquet', import.meta.resolve('vega-datasets'));

const file = await asyncBufferFromFile(process.argv[2] ?? fileURLToPath(FLIGHTS));
const metadata = await parquetMetadataAsync(file);

async function* open(): AsyncGenerator<Groups<string>> {
  let rowStart = 0;
  for (const rowGroup of metadata.row_groups) {
    const rowEnd = rowStart + Number(rowGroup.num_rows);
    const rows = await parquetReadObjects({
      file,
      metadata,
      compressors,
      columns: ['origin', 'delay'],
      rowStart,
      rowEnd,
    });
    yield column(rows, 'delay').byKey(rows.map((row): string => row.origin));
    rowStart = rowEnd;
  }
}

const bar = new SingleBar({ format: 'pass {pass} [{bar}] {percentage}%', noTTYOutput: true });
bar.start(Number(metadata.num_rows), 0, { pass: 1 });
const byAirport = await quantilesOfChunksByKey(open, [0.5, 0.95, 0.99], {
  onProgress: ({ pass, count }) => bar.update(count, { pass }),
}).finally(() => bar.stop());
printByKey(byAirport);
