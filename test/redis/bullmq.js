/** Needs `redis-server` on the PATH, so `npm test` leaves it to `npm run test:redis`. */
import assert from 'node:assert/strict';
import { checkExample, checkKeyedExample } from '../support/shard-examples.js';

describe('example: bullmq', () => {
  it('is exact although a worker is killed in mid-job', async () => {
    assert.match(await checkExample('bullmq', [3e5, 0, 7, 1e5]), /lost its worker, and will be retried/);
  });

  it('is so by key too', async () => {
    assert.match(await checkKeyedExample('bullmq', [1e5, 0, 7, 3e4]), /lost its worker, and will be retried/);
  });
});
