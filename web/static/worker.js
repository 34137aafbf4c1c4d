import start, * as jobs from "./jobs.js";

const ready = start();

self.onmessage = async ({ data: { id, job, args } }) => {
  try {
    await ready;
    const result = jobs[job](...args, (progress) =>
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
