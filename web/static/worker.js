// Runs the jobs of the module after which this worker is named.
const ready = import(`./${self.name}.js`).then(async (jobs) => {
  await jobs.default();
  return jobs;
});

self.onmessage = async ({ data: { id, job, args } }) => {
  try {
    const jobs = await ready;
    const result = await jobs[job](...args, (progress) =>
      self.postMessage({ id, progress }),
    );
    self.postMessage({ id, result }, result.buffer ? [result.buffer] : []);
  } catch (error) {
    // A job's own errors are text. After any other, this worker can't be trusted again.
    self.postMessage({
      id,
      error: String(error),
      isBroken: typeof error !== "string",
    });
  }
};
