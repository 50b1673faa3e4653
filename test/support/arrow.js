import * as arrow from 'apache-arrow';

/** An Arrow column of timestamps that stores exactly these bigints. */
export function arrowTimes(unit, stored) {
  const type = new arrow.Timestamp(['s', 'ms', 'us', 'ns'].indexOf(unit));
  return arrow.makeVector(arrow.makeData({ type, data: BigInt64Array.from(stored) }));
}
