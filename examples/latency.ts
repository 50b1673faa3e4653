/** An HTTP service that reports the exact percentiles of each route's recent latencies to Prometheus, at /metrics. */
import { once } from 'node:events';
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import { Gauge, Registry } from 'prom-client';
import { slidingWindow } from 'unboxed-vector';

const QUANTILES = [0.5, 0.9, 0.99];

/** Gives the body of the reply. */
export type Handler = (request: IncomingMessage) => string | Promise<string>;

/** Serves `routes` on the loopback address. Port 0 takes any that is free. `clock` gives milliseconds. */
export async function serve(
  routes: Readonly<Record<string, Handler>>,
  port: number,
  clock: () => number = () => performance.now(),
): Promise<Server> {
  // The routes are fixed and each window has a size, so no client can make the service grow.
  const served = new Map(
    Object.entries(routes).map(([route, handle]) => [
      route,
      { handle, latencies: slidingWindow({ span: '1m', size: 1_000_000, clock }) },
    ]),
  );

  const registry = new Registry();
  new Gauge({
    name: 'http_recent_request_duration_seconds',
    help: 'Exact quantiles of the latencies of the last minute',
    labelNames: ['route', 'quantile'],
    registers: [registry],
    collect() {
      for (const [route, { latencies }] of served) {
        // A route with no recent requests reports NaN, as Prometheus expects.
        const found = latencies.quantiles(QUANTILES);
        for (const [i, quantile] of QUANTILES.entries()) this.set({ route, quantile }, found[i] / 1000);
      }
    },
  });

  async function reply(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const [path] = (request.url ?? '').split('?', 1);
    const route = served.get(path);
    if (route !== undefined) {
      const start = clock();
      try {
        response.end(await route.handle(request));
      } finally {
        route.latencies.push(clock() - start);
      }
    } else if (path === '/metrics') {
      response.setHeader('content-type', registry.contentType).end(await registry.metrics());
    } else response.writeHead(404).end();
  }

  const server = createServer((request, response) => {
    reply(request, response).catch(() => response.writeHead(500).end());
  });
  await once(server.listen(port, '127.0.0.1'), 'listening');
  return server;
}
