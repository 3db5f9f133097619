import { cpus, loadavg } from "node:os";

/** The value below which `share` of the samples lie. */
export function percentile(samples: number[], share: number): number {
  const sorted = samples.toSorted((a, b) => a - b);
  return sorted[Math.max(0, Math.ceil(share * sorted.length) - 1)];
}

export function report(title: string, rows: Record<string, object>): void {
  console.log(`${title}. ${cpus().length} x ${cpus()[0].model}, load average ${loadavg()[0].toFixed(1)}.`);
  console.table(rows);
}
