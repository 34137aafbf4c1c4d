import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import {
  chmodSync,
  existsSync,
  readFileSync,
  readdirSync,
  renameSync,
} from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { getMcpConfigForManifest } from "@anthropic-ai/mcpb";
import puppeteer from "puppeteer-core";
import { findBrowser } from "./support/browsers.js";
import { sees, useBrowser } from "./support/page.js";
import { Computer, ROOT, eventually } from "./support/program.js";

const visit = useBrowser(after);

test("unpacked elsewhere, the archive serves MCP and the page, and so does the bundle, without its run bit and with its settings", async (t) => {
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
  const manifest = JSON.parse(
    readFileSync(computer.path("bundle/manifest.json")),
  );
  assert.ok(existsSync(computer.path("bundle", manifest.icon)));
  const bundle = computer.path("Claude Extensions $HOME 'x'");
  renameSync(computer.path("bundle"), bundle);
  chmodSync(join(bundle, "handler"), 0o644);
  const start = async (userConfig) => {
    const options = {
      manifest,
      extensionPath: bundle,
      systemDirs: {},
      userConfig,
      pathSeparator: "/",
    };
    const { command, args, env } = await getMcpConfigForManifest(options);
    Object.assign(computer.env, env);
    assert.equal(args.pop(), "mcp");
    return computer.mcp([], { command: [command, ...args] });
  };
  const before = readdirSync(computer.home);
  const untouched = await start({});
  assert.match(
    await untouched.call("get_tasks"),
    /^1 open[^]*from the archive/,
  );
  await untouched.client.close();
  assert.deepEqual(readdirSync(computer.home), before);
  const chosen = await start({
    language: "日本語",
    sync_folder: computer.path("shared"),
  });
  assert.match(await chosen.call("get_tasks"), /^未完了 1件/);
  await eventually(() => readdirSync(computer.path("shared")).length > 0);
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
