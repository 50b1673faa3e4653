/** A latency dashboard: samples are pushed as they come, and each minute that ends gives its p50 and p99. */
import { Float64Vector } from 'unboxed-vector';

const MINUTE = 60_000;

export interface Report {
  /** When the minute began, in milliseconds on the caller's clock. */
  readonly start: number;
  readonly count: number;
  /** NaN in a minute with no samples, as is `p99`. */
  readonly p50: number;
  readonly p99: number;
}

export class LatencyDashboard {
  // `clear` keeps the memory, so after the busiest minute no sample allocates.
  readonly #samples = Float64Vector.builder();
  readonly #publish: (report: Report) => void;
  #start: number;

  constructor(publish: (report: Report) => void, now: number = Date.now()) {
    this.#publish = publish;
    this.#start = Math.floor(now / MINUTE) * MINUTE;
  }

  /** A sample that comes late counts towards the minute that is open. */
  record(milliseconds: number, now: number = Date.now()): void {
    this.advance(now);
    this.#samples.push(milliseconds);
  }

  /** Publishes every minute that has ended. Call it from a timer too, or a quiet spell is reported only after it. */
  advance(now: number = Date.now()): void {
    while (now >= this.#start + MINUTE) {
      const [p50, p99] = this.#samples.view().quantiles([0.5, 0.99]);
      const report = { start: this.#start, count: this.#samples.length, p50, p99 };
      this.#samples.clear();
      this.#start += MINUTE;
      this.#publish(report);
    }
  }
}
