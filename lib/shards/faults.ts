import { backend } from '../backend/backend.js';
import type { Job } from '../backend/job.js';

/** Why the core refused a message or a chunk, in the order of `Fault` in native/shards/message.h. */
const FAULTS = [
  'is not a message of this protocol, or was meant for the other end',
  'has another version of the format; use one version of the library at both ends',
  'is truncated',
  'is damaged',
  'is stale: it answers another search, round or shard',
  'holds another type of element than the rest of the data',
  'changed between passes: its count or checksum differs',
  'brings the count past 2^53 - 1',
  'has keys of another type, or another number of key columns, than the rest of the data',
  'changed between passes: its keys differ',
  'has another time unit than the rest of the data, or only one of them has a unit. Convert all shards to one ' +
    'unit; a library before 0.4 sends none',
];

/** The last fault has a message of its own. */
const TOO_MANY_KEYS = -FAULTS.length - 1;

/** Returns a `Status` of `job`, unless that is a fault. The error for a fault blames `what`. */
export function checkStatus(op: string, job: Job, what: string, status: number): number {
  if (status === TOO_MANY_KEYS) {
    const needed = backend.bytesOfGroupsInJob(job.handle);
    throw new RangeError(
      `${op}: the keys alone do not fit in memory: those up to and including ${what} need a memory of at least ` +
        `${needed} bytes, and the most that a search takes is 1 GiB`,
    );
  }
  if (status < 0) throw new Error(`${op}: ${what} ${FAULTS[-status - 1]}`);
  return status;
}
