import assert from "node:assert/strict";
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { createServer, request } from "node:http";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { promisify } from "node:util";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { Client, Computer, ROOT, freePort, post } from "./support/program.js";

const CONFORMANCE = join(
  ROOT,
  "tests/node_modules/@modelcontextprotocol/conformance/dist/index.js",
);
const TOKEN = "a-test-token";

/** Raw JSON-RPC, where every line of standard output must be protocol. */
function rawServer(t) {
  // It must have ended before its folder is removed.
  t.after(() => child.kill() && once(child, "close"));
  const computer = new Computer(t);
  const child = spawn(computer.program, ["mcp"], { env: computer.env });
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  const send = (message) =>
    child.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
  return {
    send,
    ask: async (id, method, params) => (
      send({ id, method, params }),
      JSON.parse((await lines.next()).value).result
    ),
  };
}

test("the oldest protocol version, over stdio", async (t) => {
  const { send, ask } = rawServer(t);
  const hello = await ask(1, "initialize", {
    protocolVersion: "2024-11-05",
    capabilities: {},
    clientInfo: { name: "old", version: "1" },
  });
  assert.equal(hello.protocolVersion, "2024-11-05");
  send({ method: "notifications/initialized" });
  assert.match(
    (
      await ask(2, "tools/call", {
        name: "add_task",
        arguments: { title: "a" },
      })
    ).content[0].text,
    /^added #1 a/,
  );
});

test("the newest protocol version, which has no initialize", async (t) => {
  const { ask } = rawServer(t);
  const fields = {
    protocolVersion: "2026-07-28",
    clientInfo: { name: "claude-ai", version: "1" },
    clientCapabilities: {},
  };
  const _meta = Object.fromEntries(
    Object.entries(fields).map(([name, value]) => [
      `io.modelcontextprotocol/${name}`,
      value,
    ]),
  );
  assert.equal((await ask(1, "tools/list", { _meta })).tools.length, 18);
  await ask(2, "tools/call", {
    name: "add_task",
    arguments: { title: "a" },
    _meta,
  });
  assert.match(
    (await ask(3, "tools/call", { name: "get_history", _meta })).content[0]
      .text,
    /claude \(AI\) {2}#1 a/,
  );
});

async function httpServer(t) {
  const port = await freePort();
  return {
    port,
    ...(await new Computer(t).start(
      "mcp",
      "--http",
      "--port",
      String(port),
      "--token",
      TOKEN,
    )),
  };
}

test("Streamable HTTP needs the token, our Host and our Origin", async (t) => {
  const { url, port } = await httpServer(t);
  const authorization = `Bearer ${TOKEN}`;
  const refused = [
    [{}, 401],
    [{ authorization: "Bearer wrong" }, 401],
    [{ authorization, origin: "https://other.example" }, 403],
    [{ authorization, host: "other.example" }, 403],
  ];
  for (const [headers, status] of refused)
    assert.equal((await post(port, "/mcp", headers, "{}")).status, status);
  const client = new Client({ name: "host", version: "1" });
  await client.connect(
    new StreamableHTTPClientTransport(new URL(url), {
      requestInit: { headers: { authorization } },
    }),
  );
  assert.match(
    (await client.callTool({ name: "add_task", arguments: { title: "a" } }))
      .content[0].text,
    /^added #1 a/,
  );
  await client.close();
});

test("the official conformance scenarios for what we declare", async (t) => {
  const { port } = await httpServer(t);
  // The suite can't send a token, so a proxy adds it, and readdresses only what was addressed to the proxy.
  const proxy = createServer((incoming, outgoing) => {
    const readdressed = Object.entries(incoming.headers).map(
      ([name, value]) => [
        name,
        value.replace(`:${proxy.address().port}`, `:${port}`),
      ],
    );
    const headers = {
      ...Object.fromEntries(readdressed),
      authorization: `Bearer ${TOKEN}`,
    };
    const relay = (response) => (
      outgoing.writeHead(response.statusCode, response.headers).flushHeaders(),
      response.pipe(outgoing)
    );
    incoming.pipe(
      request(
        {
          host: "127.0.0.1",
          port,
          path: incoming.url,
          method: incoming.method,
          headers,
        },
        relay,
      ).on("error", () => outgoing.destroy()),
    );
  }).listen(0, "127.0.0.1");
  await once(proxy, "listening");
  t.after(() => proxy.close().closeAllConnections());
  // The other scenarios call tools and prompts that only the suite's own example server has.
  for (const scenario of [
    "server-initialize",
    "ping",
    "tools-list",
    "prompts-list",
    "resources-list",
    "server-sse-multiple-streams",
    "dns-rebinding-protection",
  ]) {
    const args = [
      "server",
      "--url",
      `http://127.0.0.1:${proxy.address().port}/mcp`,
      "--scenario",
      scenario,
    ];
    const { stdout } = await promisify(execFile)(
      process.execPath,
      [CONFORMANCE, ...args],
      { cwd: new Computer(t).home },
    );
    assert.match(stdout, /Passed: ([1-9]\d*)\/\1, 0 failed/, scenario);
  }
});
