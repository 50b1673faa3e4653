import { SEED } from './seed.js';

export const mochaHooks = {
  beforeAll() {
    console.log(`  SEED=${SEED}`);
  },
};
