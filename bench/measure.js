export const median = (values) =>
  values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];

export async function once(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** The median of what `measure` gives, after one run that is thrown away. */
export async function medianOf(runs, measure) {
  const values = [];
  for (let run = 0; run <= runs; run++) values.push(await measure(run));
  return median(values.slice(1));
}

export const timed = (runs, work) =>
  medianOf(runs, (run) => once(() => work(run)));
