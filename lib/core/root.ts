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

/** A class that only lends its methods. */
interface Topic {
  readonly prototype: object;
}

/** The methods of `topics`, for `Object.defineProperties`. */
export function methodsOf(topics: readonly Topic[]): PropertyDescriptorMap {
  const { constructor: _, ...methods } = Object.assign(
    {},
    ...topics.map(({ prototype }) => Object.getOwnPropertyDescriptors(prototype)),
  );
  return methods;
}
