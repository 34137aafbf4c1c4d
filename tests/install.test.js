import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import {
  existsSync,
  mkdirSync,
  readFileSync,
  readdirSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { after, test } from "node:test";
import puppeteer from "puppeteer-core";
import { findBrowser } from "./support/browsers.js";
import { sees, useBrowser } from "./support/page.js";
import { Computer, ROOT, eventually } from "./support/program.js";

const visit = useBrowser(after);
const DESKTOP = `${process.platform === "darwin" ? "Library/Application Support" : ".config"}/Claude/claude_desktop_config.json`;
const readJson = (path) => JSON.parse(readFileSync(path));

function write(path, text) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
}

test("unpacked elsewhere, the archive serves MCP and the page, and so does the bundle's command", async (t) => {
  const computer = new Computer(t);
  execFileSync(process.execPath, [
    join(ROOT, "scripts/package.js"),
    computer.path("out"),
  ]);
  const made = (ending) =>
    computer.path(
      "out",
      readdirSync(computer.path("out")).find((name) => name.endsWith(ending)),
    );
  execFileSync("tar", ["-xzf", made(".tar.gz"), "--strip-components=1"], {
    cwd: computer.home,
  });
  computer.program = computer.path("handler");
  await (await computer.mcp()).call("add_task", { title: "from the archive" });
  await sees(await visit(t, (await computer.open()).url), ["from the archive"]);

  execFileSync(join(ROOT, "tests/node_modules/.bin/mcpb"), [
    "unpack",
    made(".mcpb"),
    computer.path("bundle"),
  ]);
  const { command } = readJson(computer.path("bundle/manifest.json")).server
    .mcp_config;
  const bundled = await computer.mcp([], {
    command: [command.replace("${__dirname}", computer.path("bundle"))],
  });
  assert.match(await bundled.call("get_tasks"), /from the archive/);
});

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
  for (let times = 0; times < 2; times++)
    computer.run("setup", "claude-code", "--hook", ...db);
  const groups = readJson(computer.path(".claude/settings.json")).hooks
    .UserPromptSubmit;
  assert.equal(groups.length, 1);
  const hook = () =>
    execFileSync("sh", ["-c", groups[0].hooks[0].command], {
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
  const server = await computer.open();
  assert.match(
    computer.run("doctor"),
    /^ok +database.*intact[^]*connected in[^]*served on port[^]*readable files: 1\nok +remote: none.*$/,
  );
  await server.stop();
  other.port = computer.port;
  await other.open();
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

test("in Firefox: add, reload, export", async (t) => {
  const computer = new Computer(t);
  const downloads = {
    "browser.download.folderList": 2,
    "browser.download.dir": computer.home,
  };
  const firefox = await puppeteer.launch({
    browser: "firefox",
    executablePath: findBrowser("firefox"),
    extraPrefsFirefox: downloads,
  });
  try {
    const page = await firefox.newPage();
    await page.goto((await computer.open()).url);
    await (await page.waitForSelector("#quick-add")).type("from Firefox\n");
    await page.waitForSelector(".row");
    await page.reload();
    assert.equal(
      await (
        await page.waitForSelector(".row .title")
      ).evaluate((title) => title.textContent),
      "from Firefox",
    );
    await page.click("a[href='#/files']");
    await (await page.waitForSelector("main .primary")).click();
    const file = computer.path("handler.sqlite");
    await eventually(() => existsSync(file) && readFileSync(file).length > 0);
    await eventually(() =>
      assert.deepEqual(
        [computer.titles(file), computer.titles()],
        [["from Firefox"], ["from Firefox"]],
      ),
    );
  } finally {
    await firefox.close();
  }
});
