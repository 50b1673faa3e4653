import { SEED } from './seed.js';

export function mochaGlobalSetup() {
  console.log(`  SEED=${SEED}`);
}
