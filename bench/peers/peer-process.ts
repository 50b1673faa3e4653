/**
 * A peer in another process, which times itself. It reads a job for each turn from its input, and replies with doubles:
 * how many follow, the nanoseconds, and then its answer.
 *
 * One process serves every turn. Starting one forks the case's process, which then takes a page fault at its next write
 * to each page, and that would count against whichever contender came next.
 */
import { type ChildProcessByStdio, spawn } from 'node:child_process';
import type { Readable, Writable } from 'node:stream';

export interface Reply {
  readonly nanoseconds: number;
  readonly answer: Float64Array;
}

const running = new Set<ChildProcessByStdio<Writable, Readable, null>>();

/** Returns the function that sends one job. The process starts with the first. */
export function peerProcess(
  command: readonly string[],
  env: NodeJS.ProcessEnv,
): (job: readonly (string | Uint8Array)[]) => Promise<Reply> {
  let peer: { input: Writable; output: AsyncIterator<Buffer> } | undefined;
  function start(): NonNullable<typeof peer> {
    const child = spawn(command[0], command.slice(1), { env, stdio: ['pipe', 'pipe', 'inherit'] });
    running.add(child);
    return { input: child.stdin, output: child.stdout[Symbol.asyncIterator]() };
  }

  return async (job) => {
    peer ??= start();
    for (const piece of job) peer.input.write(piece);
    const pieces: Buffer[] = [];
    for (let received = 0, expected = Infinity; received < expected; ) {
      const { done, value } = await peer.output.next();
      if (done) throw new Error(`${command.join(' ')} ended without a reply`);
      pieces.push(value);
      received += value.length;
      if (expected === Infinity && received >= 8) expected = 8 * (1 + Buffer.concat(pieces).readDoubleLE());
    }
    const doubles = new Float64Array(new Uint8Array(Buffer.concat(pieces)).buffer);
    return { nanoseconds: doubles[1], answer: doubles.subarray(2) };
  };
}

/** Closes the input of each peer, at which it ends. */
export function endPeerProcesses(): void {
  for (const child of running) child.stdin.end();
  running.clear();
}
