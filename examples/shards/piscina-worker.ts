import { answerShard } from 'unboxed-vector';
import { openerOf } from './files.js';

export interface Task {
  request: Uint8Array;
  path: string;
  /** Whether the thread is to end in the middle of this task, as one that crashes would. */
  isDoomed: boolean;
}

export default function answer({ request, path, isDoomed }: Task): Promise<Uint8Array> {
  return answerShard(
    request,
    openerOf(path, () => isDoomed && process.exit(1)),
  );
}
