/** C functions that read and write a vector where it lies, given its `address()`. */
import koffi from 'koffi';
import type { ReadableVector, Uint8MVector } from 'unboxed-vector';

const LIBC: Record<string, string> = { darwin: 'libSystem.B.dylib', win32: 'msvcrt.dll' };
const libc = koffi.load(LIBC[process.platform] ?? 'libc.so.6');

const memchr = libc.func('uintptr_t memchr(uintptr_t bytes, int value, size_t count)');
const memset = libc.func('uintptr_t memset(uintptr_t bytes, int value, size_t count)');

// An address does not keep its memory alive. Both functions use the vector again after the call, which does.

/** The position of the first `value`, or -1. */
export function findByte(bytes: ReadableVector<'Uint8'>, value: number): number {
  const found = BigInt(memchr(bytes.address(), value, bytes.length));
  return found === 0n ? -1 : Number(found - bytes.address());
}

export function setBytes(bytes: Uint8MVector, value: number): Uint8MVector {
  memset(bytes.address(), value, bytes.length);
  return bytes;
}
