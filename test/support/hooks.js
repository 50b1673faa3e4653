import { SEED } from './property.js';

export const mochaHooks = {
  beforeAll() {
    console.log(`  SEED=${SEED}`);
  },
};
