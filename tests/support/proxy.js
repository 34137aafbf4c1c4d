// A network between a device and its storage, which a test can watch and make worse.
import { once } from "node:events";
import { createServer, request } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";

/**
 * `network.fate(seen)` may give what happens to a request:
 * `delay` in ms, `status` and `headers` to answer with, `path` in place of its own, or a `mishap`, which is
 * "hang", "drop", "repeat", "cut request", "drop response" or "cut response".
 */
export async function proxy(t, target) {
  const network = { seen: [], fate: () => ({}) };

  const forward = ({ method, headers }, path) =>
    request({ host: "127.0.0.1", port: target, method, path, headers });

  async function serve(incoming, outgoing) {
    const body = Buffer.concat(await incoming.toArray());
    const { method, url, headers } = incoming;
    const seen = { method, url, headers, body, at: Date.now() };
    network.seen.push(seen);
    const fate = (await network.fate(seen)) || {};
    const { mishap, path = url } = fate;
    if (fate.delay) await sleep(fate.delay);
    if (fate.status) {
      const allowed = { "access-control-allow-origin": "*", ...fate.headers };
      return outgoing.writeHead(fate.status, allowed).end();
    }
    if (mishap === "hang") return;
    if (mishap === "drop") return outgoing.destroy();
    if (mishap === "cut request") {
      const half = forward(incoming, path).on("error", () => {});
      half.write(body.subarray(0, body.length / 2));
      await sleep(30);
      half.destroy();
      return outgoing.destroy();
    }
    if (mishap === "repeat") {
      const [first] = await once(forward(incoming, path).end(body), "response");
      await first.toArray();
    }
    const [answer] = await once(forward(incoming, path).end(body), "response");
    const bytes = Buffer.concat(await answer.toArray());
    seen.answer = bytes;
    if (mishap === "drop response") return outgoing.destroy();
    if (mishap === "cut response") {
      // Without a length, so that it looks whole.
      delete answer.headers["content-length"];
      outgoing.writeHead(answer.statusCode, answer.headers);
      return outgoing.end(bytes.subarray(0, bytes.length / 2));
    }
    outgoing.writeHead(answer.statusCode, answer.headers).end(bytes);
  }

  const server = createServer((incoming, outgoing) =>
    serve(incoming, outgoing).catch(() => outgoing.destroy()),
  ).listen(0, "127.0.0.1");
  await once(server, "listening");
  t.after(() => server.close().closeAllConnections());
  return Object.assign(network, { port: server.address().port });
}
