// The real program, in a home folder of its own.
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { randomInt } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { request } from "node:http";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { programName } from "../../scripts/manifest.js";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
// The program reports its path with links resolved, and in CI `target` is a link.
const HANDLER = realpathSync(
  join(ROOT, "target/release", programName(process.platform)),
);
export { Client, StdioClientTransport, sleep };

/** The capabilities of a client that draws views. */
export const WITH_APPS = {
  capabilities: {
    extensions: {
      "io.modelcontextprotocol/ui": {
        mimeTypes: ["text/html;profile=mcp-app"],
      },
    },
  },
};

/** Tries until `check` neither throws nor gives false. */
export async function eventually(check, ms = 20_000) {
  for (const end = Date.now() + ms; ; await sleep(25)) {
    try {
      const value = await check();
      assert.notEqual(value, false, `still false: ${check}`);
      return value;
    } catch (error) {
      if (Date.now() > end) throw error;
    }
  }
}

// Below the ports that the system hands out, one of which could be taken before a slow server binds it.
let nextPort = randomInt(11_000, 30_000);

export async function freePort() {
  const port = nextPort++;
  const server = createServer().listen(port, "127.0.0.1");
  try {
    await once(server, "listening");
  } catch (error) {
    if (error.code === "EADDRINUSE") return freePort();
    throw error;
  }
  await new Promise((closed) => server.close(closed));
  return port;
}

/** A request with any headers, Host included, to a server that the test started. */
export function post(port, path, headers, body = "") {
  return new Promise((resolve, reject) => {
    const onResponse = async (response) =>
      resolve({
        status: response.statusCode,
        text: (await response.toArray()).join(""),
      });
    request(
      { host: "127.0.0.1", port, path, method: "POST", headers, agent: false },
      onResponse,
    )
      .on("error", reject)
      .end(body);
  });
}

/** A day counted from today, in UTC as the tests' programs and browsers have it. */
export const day = (offset) =>
  new Date(Date.now() + offset * 86_400_000).toISOString().slice(0, 10);

/** A source of whole numbers below a limit, the same in every run. */
export function seeded(seed) {
  return (limit) => (seed = (seed * 48271) % 2147483647) % limit;
}

export class Computer {
  #cleanUps = [];

  /** Everything that it starts is stopped after the test `t`. */
  constructor(t, program = HANDLER) {
    this.program = program;
    this.home = mkdtempSync(join(tmpdir(), "handler-"));
    this.db = join(this.home, ".handler", "handler.sqlite");
    this.env = {
      PATH: process.env.PATH,
      HOME: this.home,
      // Windows has its own names for the home folder, and opens no socket without the first.
      SystemRoot: process.env.SystemRoot ?? "",
      USERPROFILE: this.home,
      APPDATA: join(this.home, "AppData/Roaming"),
      LOCALAPPDATA: join(this.home, "AppData/Local"),
      TZ: "UTC",
      LANG: "en_US.UTF-8",
      // No reminder reaches the real desktop. A test may start a bus here.
      DBUS_SESSION_BUS_ADDRESS: `unix:path=${join(this.home, "bus")}`,
    };
    t.after(async () => {
      for (const cleanUp of this.#cleanUps.reverse()) await cleanUp();
      rmSync(this.home, { recursive: true, force: true, maxRetries: 5 });
    });
  }

  path = (...names) => join(this.home, ...names);

  try(args, options = {}) {
    return spawnSync(this.program, args, {
      env: this.env,
      cwd: this.home,
      encoding: "utf8",
      maxBuffer: 1e9,
      ...options,
    });
  }

  run(...args) {
    const { status, stdout, stderr } = this.try(args);
    assert.equal(status, 0, stderr);
    return stdout.trimEnd();
  }

  /** As `try`, while this process goes on serving. `text` is all that it printed. */
  async attempt(args, { env, input = "", before = [] } = {}) {
    const [command, ...rest] = [...before, this.program, ...args];
    const options = { env: { ...this.env, ...env }, cwd: this.home };
    const child = spawn(command, rest, options);
    child.stdin.on("error", () => {}).end(input);
    const all = async (stream) =>
      (await stream.setEncoding("utf8").toArray()).join("");
    const [stdout, stderr, [status]] = await Promise.all([
      all(child.stdout),
      all(child.stderr),
      once(child, "close"),
    ]);
    return { status, stdout, stderr, text: stdout + stderr };
  }

  /** As `run`, while this process goes on serving. */
  async do(...args) {
    const { status, text } = await this.attempt(args);
    assert.equal(status, 0, text);
    return text.trimEnd();
  }

  /** What a command that must fail says. */
  refusal(...args) {
    const { status, stdout, stderr } = this.try(args);
    assert.equal(status, 1, stdout + stderr);
    return stderr;
  }

  sql(query, file = this.db) {
    const { status, stdout, stderr } = spawnSync(
      "sqlite3",
      ["-cmd", ".timeout 10000", file, query],
      { encoding: "utf8", maxBuffer: 1e9 },
    );
    assert.equal(status, 0, stderr);
    return stdout.replaceAll("\r\n", "\n").trimEnd();
  }

  titles = (file) =>
    this.sql("SELECT title FROM tasks ORDER BY title", file).split("\n");

  /** Starts a server, and waits for the first line that it prints. */
  async start(...args) {
    const child = spawn(this.program, args, { env: this.env, cwd: this.home });
    const closed = once(child, "close");
    const stop = () => child.kill("SIGKILL") && closed;
    this.#cleanUps.push(stop);
    const died = closed.then(async () => [
      `stopped: ${(await child.stderr.toArray()).join("")}`,
    ]);
    const [line] = await Promise.race([
      once(createInterface(child.stdout), "line"),
      died,
    ]);
    assert.match(line, /^http/);
    return { url: line, stop };
  }

  async open(...args) {
    this.port ??= await freePort();
    return this.start(
      "open",
      "--no-browser",
      "--port",
      String(this.port),
      ...args,
    );
  }

  /** The official client on `handler mcp`. `call` gives a reply's text, and `refusal` an error's. */
  async mcp(
    args = [],
    { name = "claude-ai", command = [this.program], capabilities } = {},
  ) {
    const launch = {
      command: command[0],
      args: [...command.slice(1), "mcp", ...args],
      env: this.env,
      cwd: this.home,
      stderr: "ignore",
    };
    const [client, transport] = [
      new Client({ name, version: "1" }, { capabilities }),
      new StdioClientTransport(launch),
    ];
    this.#cleanUps.push(() => client.close());
    await client.connect(transport);
    const expecting = (isError) => async (tool, args, _meta) => {
      const result = await client.callTool({
        name: tool,
        arguments: args,
        _meta,
      });
      assert.equal(result.isError ?? false, isError, result.content[0].text);
      return result.content[0].text;
    };
    return {
      client,
      pid: transport.pid,
      call: expecting(false),
      refusal: expecting(true),
    };
  }
}
