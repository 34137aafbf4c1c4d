// Setting clients up, and what doctor says of them. The workflow runs this on Windows and macOS too.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import {
  copyFileSync,
  mkdirSync,
  readFileSync,
  readdirSync,
  readlinkSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { dirname } from "node:path";
import { test } from "node:test";
import { McpbManifestSchema } from "@anthropic-ai/mcpb/schemas/0.3";
import { manifest } from "../scripts/manifest.js";
import { Computer, eventually, sleep } from "./support/program.js";

const APP_DATA = {
  darwin: "Library/Application Support",
  win32: "AppData/Roaming",
};
const CLAUDE = `${APP_DATA[process.platform] ?? ".config"}/Claude`;
const DESKTOP = `${CLAUDE}/claude_desktop_config.json`;
const LINUX_ONLY = { skip: process.platform !== "linux" };
const readJson = (path) => JSON.parse(readFileSync(path));

function write(path, text) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
}

test("setup keeps the rest of Claude Desktop's config, backs it up, and is safe to repeat", async (t) => {
  const computer = new Computer(t);
  const [path, before] = [
    computer.path(DESKTOP),
    '{"zoom": 1.5, "mcpServers": {"other": {"command": "x"}}, "a": []}',
  ];
  write(path, before);
  assert.match(
    computer.run("setup", "claude-desktop", "--dry-run"),
    /^would set handler/,
  );
  assert.equal(readFileSync(path, "utf8"), before);
  computer.run("setup", "claude-desktop");
  const handler = { command: computer.program, args: ["mcp"] };
  assert.equal(
    JSON.stringify(readJson(path)),
    JSON.stringify({
      zoom: 1.5,
      mcpServers: { other: { command: "x" }, handler },
      a: [],
    }),
  );
  assert.match(computer.run("setup", "claude-desktop"), /^unchanged/);
  assert.deepEqual(
    [readdirSync(dirname(path)).length, readFileSync(`${path}.1.bak`, "utf8")],
    [2, before],
  );
  assert.deepEqual(JSON.parse(computer.run("setup", "cursor")), {
    mcpServers: { handler },
  });
  write(path, "{ broken");
  assert.match(computer.refusal("setup", "claude-desktop"), /not valid JSON/);
  assert.equal(readFileSync(path, "utf8"), "{ broken");
});

test("Claude Code is offered the hook, which then attaches the digest", (t) => {
  const computer = new Computer(t);
  const db = ["--db", computer.path("it's $mine.sqlite")];
  assert.match(computer.run("setup", "claude-code", ...db), /--hook/);
  assert.deepEqual(
    readJson(computer.path(".claude.json")).mcpServers.handler.args,
    ["mcp", ...db],
  );
  const released = {
    type: "command",
    command: "'/a b/handler' digest --actor code",
    timeout: 5,
  };
  write(
    computer.path(".claude/settings.json"),
    JSON.stringify({ hooks: { UserPromptSubmit: [{ hooks: [released] }] } }),
  );
  for (let times = 0; times < 2; times++)
    computer.run("setup", "claude-code", "--hook", ...db);
  const groups = readJson(computer.path(".claude/settings.json")).hooks
    .UserPromptSubmit;
  const args = ["digest", "--actor", "code", ...db];
  assert.deepEqual(groups, [
    { hooks: [{ ...released, command: computer.program, args }] },
  ]);
  const hook = () =>
    execFileSync(groups[0].hooks[0].command, groups[0].hooks[0].args, {
      env: computer.env,
      encoding: "utf8",
    });
  assert.equal(hook(), "");
  computer.run("add", "a", ...db);
  assert.match(hook(), /^1 change in Handler/);
});

test("doctor finds each fault, and says how to mend it", async (t) => {
  const [computer, other] = [new Computer(t), new Computer(t)];
  computer.run("add", "a", "--sync-dir", "folder");
  computer.run("setup", "claude-desktop");
  // The workflow's program has no page inside.
  const hosted = ["--url", "https://example.com/"];
  const server = await computer.open(...hosted);
  assert.match(
    computer.run("doctor"),
    /^ok +database.*intact[^]*connected in[^]*served on port[^]*readable files: 1\nok +remote: none.*$/,
  );
  await server.stop();
  other.port = computer.port;
  await other.open(...hosted);
  write(
    computer.path(DESKTOP),
    '{"mcpServers": {"handler": {"command": "/gone/handler"}}}',
  );
  rmSync(computer.path("folder"), { recursive: true });
  writeFileSync(computer.db, readFileSync(computer.db).subarray(0, 9000));
  const { status, stdout } = computer.try(["doctor"]);
  assert.equal(status, 1);
  for (const mend of [
    /database.*handler repair/,
    /claude-desktop.*handler setup/,
    /link.*--port/,
    /sync folder.*Check the path/,
  ]) {
    assert.match(stdout, new RegExp(`^FAULT +${mend.source}`, "m"));
  }
});

test("doctor knows the bundle, and setup adds no second server", (t) => {
  const computer = new Computer(t);
  const line = () =>
    computer.try(["doctor"]).stdout.match(/.*claude-desktop:.*/)[0];
  const install = (id, name) =>
    write(
      computer.path(CLAUDE, "Claude Extensions", id, "manifest.json"),
      JSON.stringify({ name }),
    );
  const enable = (isEnabled) =>
    write(
      computer.path(CLAUDE, "Claude Extensions Settings/local.handler.json"),
      JSON.stringify({ isEnabled }),
    );
  install("local.other", "other");
  assert.match(line(), /^ok.*not connected/);
  install("local.handler", "handler");
  assert.match(line(), /^ok.*connected by the bundle/);
  assert.doesNotMatch(computer.run("doctor"), /setup claude-desktop/);
  assert.match(computer.refusal("setup", "claude-desktop"), /second server/);
  enable(false);
  assert.match(line(), /^FAULT.*switched off/);
  computer.run("setup", "claude-desktop");
  assert.match(line(), /^ok.*connected in/);
  enable(true);
  assert.match(line(), /^FAULT.*twice/);
});

test("doctor finds Claude Code's server in each of its scopes", (t) => {
  const computer = new Computer(t);
  const line = () =>
    computer.try(["doctor"]).stdout.match(/.*claude-code:.*/)[0];
  const serving = (...flags) => ({
    mcpServers: {
      handler: { command: computer.program, args: ["mcp", ...flags] },
    },
  });
  const inFolders = (projects) =>
    write(computer.path(".claude.json"), JSON.stringify({ projects }));
  const apart = serving("--db=other.sqlite");
  const [a, b] = [computer.home, computer.path("b")];
  mkdirSync(b);
  const broken = { mcpServers: { handler: { command: "/gone/handler" } } };
  inFolders({ [a]: apart, [b]: serving(), [computer.path("gone")]: broken });
  assert.ok(line().startsWith("ok") && line().endsWith(`(${b})`), line());
  inFolders({ [a]: apart });
  assert.match(line(), /^FAULT.*another database/);
  inFolders({ [b]: broken });
  assert.match(
    line(),
    /^FAULT.*not there. Run: claude mcp remove handler --scope local$/,
  );
  assert.match(computer.run("setup", "claude-code"), /^warning: .*not there/m);
  inFolders({});
  write(computer.path(".mcp.json"), JSON.stringify(serving()));
  assert.match(line(), /^ok.*connected in .*\.mcp\.json$/);
});

test("setup warns while Claude Desktop is running", LINUX_ONLY, (t) => {
  const computer = new Computer(t);
  assert.doesNotMatch(computer.run("setup", "claude-desktop"), /warning/);
  copyFileSync("/bin/sleep", computer.path("claude-desktop"));
  const desktop = spawn(computer.path("claude-desktop"), ["60"]);
  t.after(() => desktop.kill());
  assert.match(
    computer.run("setup", "claude-desktop"),
    /warning: Claude Desktop is running.*Quit it first/,
  );
});

test("each system's manifest is valid, and starts its own program", () => {
  for (const platform of ["darwin", "linux", "win32"]) {
    const { server } = McpbManifestSchema.parse(manifest(platform, "1.0.0"));
    const { command, args } = server.mcp_config;
    const started = platform === "win32" ? [command, ...args] : args.slice(2);
    assert.deepEqual(started, [`\${__dirname}/${server.entry_point}`, "mcp"]);
    assert.equal(server.entry_point.endsWith(".exe"), platform === "win32");
    assert.equal(command === "/bin/sh", platform !== "win32");
  }
});

test("no setting of the bundle stops its server", async (t) => {
  const computer = new Computer(t);
  Object.assign(computer.env, {
    HANDLER_LANG: "fr",
    HANDLER_SYNC_DIR: computer.home,
  });
  const claude = await computer.mcp();
  await eventually(async () =>
    assert.match(
      await claude.call("get_tasks"),
      /^0 open[^]*inside the sync folder/,
    ),
  );
  const { status, stderr } = computer.try(["list"]);
  assert.deepEqual([status, /it takes en or ja/.test(stderr)], [2, true]);
});

test("an idle server has its database closed, so it can be replaced", async (t) => {
  const [computer, other] = [new Computer(t), new Computer(t)];
  const claude = await computer.mcp(["--sync-dir", computer.path("folder")]);
  await claude.call("add_task", { title: "a" });
  other.run("add", "from the other file");
  if (process.platform === "linux") {
    const folder = `/proc/${claude.pid}/fd`;
    const open = () =>
      readdirSync(folder).map((fd) => readlinkSync(`${folder}/${fd}`));
    // Until every thread has used it.
    await sleep(3_500);
    await eventually(() => !open().includes(computer.db));
  }
  // Windows refuses this while the file is open.
  await eventually(() => renameSync(other.db, computer.db));
  assert.match(await claude.call("get_tasks"), /from the other file/);
});
