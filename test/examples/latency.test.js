import assert from 'node:assert/strict';
import { serve } from '../../out/examples/latency.js';
import { shuffle } from '../support/inputs.js';
import { range } from '../support/model.js';

describe('example: latency service', () => {
  let now;
  let server;
  const get = (path) => fetch(`http://127.0.0.1:${server.address().port}${path}`);

  /** The samples at /metrics, by route and quantile. */
  async function scrape() {
    const text = await (await get('/metrics')).text();
    const samples = text.matchAll(/^\w+\{route="(.+)",quantile="(.+)"\} (.+)$/gm);
    return Object.fromEntries(Array.from(samples, ([, route, p, value]) => [`${route} ${p}`, Number(value)]));
  }

  const of = (route, p50, p90, p99) => ({
    [`${route} 0.5`]: p50,
    [`${route} 0.9`]: p90,
    [`${route} 0.99`]: p99,
  });
  const quiet = (route) => of(route, NaN, NaN, NaN);

  beforeEach(async () => {
    now = 0;
    const routes = {
      '/work'({ url }) {
        now += Number(url.split('=')[1]);
        return 'done';
      },
      '/fail'() {
        now += 250;
        throw new Error('broken');
      },
    };
    server = await serve(routes, 0, () => now);
  });

  afterEach(() => {
    server.close();
    server.closeAllConnections();
  });

  it('serves the exact percentiles of the last minute, for each route', async () => {
    assert.equal(server.address().address, '127.0.0.1');
    for (const ms of shuffle(range(101))) assert.equal(await (await get(`/work?ms=${ms}`)).text(), 'done');
    assert.deepEqual(await scrape(), { ...of('/work', 0.05, 0.09, 0.099), ...quiet('/fail') });
    now += 59_000;
    await get('/work?ms=1000');
    assert.deepEqual(await scrape(), { ...of('/work', 1, 1, 1), ...quiet('/fail') });
  });

  it('counts a request that fails, and keeps nothing for an unknown path', async () => {
    assert.equal((await get('/fail')).status, 500);
    for (const path of ['/other', '/__proto__']) assert.equal((await get(path)).status, 404);
    assert.deepEqual(await scrape(), { ...quiet('/work'), ...of('/fail', 0.25, 0.25, 0.25) });
  });
});
