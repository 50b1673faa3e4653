/** The root of every class of vector, and how topics lend it their methods. */

function refuseIndexing(key: string | symbol): void {
  if (typeof key === 'string' && /^-?\d+$/.test(key)) {
    throw new TypeError(
      `vector[${key}]: vectors have no index operator; use read(${key}) or write(${key}, x)`,
    );
  }
}

export class Root {}

// Only a lookup that misses every prototype reaches the proxy, so it costs real members nothing.
const traps: ProxyHandler<object> = {
  get(target, key, receiver) {
    refuseIndexing(key);
    return Reflect.get(target, key, receiver);
  },
  set(target, key, value, receiver) {
    refuseIndexing(key);
    return Reflect.set(target, key, value, receiver);
  },
};
Object.setPrototypeOf(Root.prototype, new Proxy({}, traps));

type Method = (...args: unknown[]) => unknown;

/** A class that only lends its methods. */
export interface Topic {
  readonly prototype: object;
}

/** Gives `target` the methods of `topics`, each through `adapt`. */
export function mixInto(
  target: object,
  topics: readonly Topic[],
  adapt = (method: Method): Method => method,
): void {
  for (const { prototype } of topics) {
    for (const key of Reflect.ownKeys(prototype)) {
      if (key === 'constructor') continue;
      const value = adapt(Reflect.get(prototype, key));
      Object.defineProperty(target, key, { value, writable: true, configurable: true });
    }
  }
}
