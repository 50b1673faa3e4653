/** The kinds by name, for operations that return another kind. An import of kinds.ts would be a cycle. */
import type { KindName } from '../elements.js';
import type { Kind } from '../fronts.js';
import { TRAITS, type Traits } from './primitives.js';

const kinds: Partial<Record<KindName, unknown>> = {};

export function register<K extends KindName>(kind: Kind<K>): Kind<K> {
  kinds[kind.name] = kind;
  return kind;
}

export function kindOf<K extends KindName>(name: K): Kind<K> {
  return kinds[name] as Kind<K>;
}

export function traitsOf<K extends KindName>(name: K): Traits<K> {
  return kindOf(name).Vector[TRAITS];
}
