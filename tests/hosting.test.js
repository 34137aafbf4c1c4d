// The page with no program running, and its files.
import assert from "node:assert/strict";
import {
  copyFileSync,
  mkdirSync,
  readFileSync,
  readdirSync,
  renameSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import {
  add,
  button,
  download,
  go,
  holds,
  host,
  row,
  sees,
  shows,
  useBrowser,
} from "./support/page.js";
import { Computer, ROOT, eventually } from "./support/program.js";

const visit = useBrowser(after);
const BUILD = readdirSync(join(ROOT, "dist")).find((name) =>
  /^v\d+$/.test(name),
);
const installed = (page) =>
  eventually(() =>
    page.evaluate(() => navigator.serviceWorker.controller !== null),
  );

async function exportTo(page, path) {
  await go(page, "Sync");
  return download(page, "Export SQLite file", path);
}

test("after one visit it opens, edits and exports offline, and asks nobody else for anything", async (t) => {
  const [site, computer, asked] = [await host(t), new Computer(t), []];
  const page = await visit(t, site.url, {}, (context) =>
    context.on("request", (request) => asked.push(request.url())),
  );
  await installed(page);
  const { errors, data } = await (
    await page.context().newCDPSession(page)
  ).send("Page.getAppManifest");
  assert.deepEqual([errors, JSON.parse(data).display], [[], "standalone"]);
  site.stop();
  await page.reload();
  await add(page, "written offline");
  await go(page, "Sync");
  await shows(
    page.locator(".notice"),
    /can vouch for no copy outside this browser/,
  );
  const file = await exportTo(page, computer.path("export.sqlite"));
  await shows(page.locator(".notice"), /can't tell whether it was kept/);
  await add(page, "later");
  assert.equal(
    computer.sql("PRAGMA integrity_check; SELECT title FROM tasks", file),
    "ok\nwritten offline",
  );
  assert.deepEqual(
    asked.filter(
      (url) => !url.replace("blob:", "").startsWith(new URL(site.url).origin),
    ),
    [],
  );
});

test("a new version comes whole, when asked for, and keeps the draft", async (t) => {
  const site = await host(t);
  const page = await visit(t, site.url);
  await installed(page);
  await add(page, "kept");
  await page.getByLabel("Add task").fill("half a thou");
  site.resolve = (path) =>
    path.startsWith(BUILD) ? "gone" : path.replace("v1next", BUILD);
  site.rewrite = (path, bytes) =>
    ["index.html", "sw.js"].includes(path)
      ? String(bytes).replaceAll(BUILD, "v1next")
      : bytes;
  await page.reload();
  const builds = () =>
    page.evaluate(() => [
      ...new Set(
        performance
          .getEntriesByType("resource")
          .map((entry) => entry.name.split("/").at(-2)),
      ),
    ]);
  await button(page, "Reload").waitFor();
  assert.deepEqual(await builds(), [BUILD]);
  await button(page, "Reload").click();
  await eventually(async () => assert.deepEqual(await builds(), ["v1next"]));
  await holds(page.getByLabel("Add task"), "half a thou");
  await sees(page, ["kept"]);
});

for (const [how, save] of [
  ["renamed", renameSync],
  ["copied", copyFileSync],
]) {
  test(`a new export is ${how} over the file being served, after the AI wrote to it`, async (t) => {
    const computer = new Computer(t);
    const page = await visit(t, (await host(t)).url);
    await add(page, "first");
    const served = await exportTo(page, computer.path("served.sqlite"));
    const claude = await computer.mcp(["--db", served]);
    assert.match(await claude.call("status_report"), /Page last synced/);
    assert.match(
      await claude.call("add_task", { title: "from Claude" }),
      /^added #2 /,
    );
    await add(page, "second");
    save(await exportTo(page, computer.path("new.sqlite")), served);
    assert.match(
      await claude.call("get_tasks"),
      /#1 first\n#2 from Claude\n#3 second\n[^]*replaced/,
    );

    await page.getByLabel("Import a file").setInputFiles(served);
    await shows(
      page.locator(".toast"),
      /Merged 1 change \(claude 1\), new tasks 1/,
    );
    await go(page, "Home");
    await sees(page, ["first", "from Claude", "second"]);
  });
}

test("a damaged file is refused by the page, and nothing is merged", async (t) => {
  const computer = new Computer(t);
  computer.run("add", "a");
  const page = await visit(t, `${(await host(t)).url}#/sync`);
  await page.getByLabel("Import a file").setInputFiles({
    name: "half.sqlite",
    mimeType: "",
    buffer: readFileSync(computer.db).subarray(0, 9000),
  });
  await shows(page.getByRole("alert"), /half.sqlite: The file is damaged/);
  await go(page, "Home");
  await page.getByText("Welcome to Handler").waitFor();
});

test("a folder, once chosen, syncs both ways and is remembered", async (t) => {
  const computer = new Computer(t);
  const pickPrivateFolder = () =>
    (window.showDirectoryPicker = async () =>
      (await navigator.storage.getDirectory()).getDirectoryHandle("tasks", {
        create: true,
      }));
  const page = await visit(t, `${(await host(t)).url}#/sync`, {}, (context) =>
    context.addInitScript(pickPrivateFolder),
  );
  await button(page, "Choose a folder").click();
  await shows(page.locator("main"), /Folder: on/);
  await page.reload();
  await add(page, "from the page");
  await shows(page.locator(".notice"), /Every change here had reached a copy/);

  // As a file-sync service would.
  const read = async () =>
    Promise.all(
      (
        await Array.fromAsync((await window.showDirectoryPicker()).values())
      ).map(async (entry) => [
        entry.name,
        [...new Uint8Array(await (await entry.getFile()).arrayBuffer())],
      ]),
    );
  const write = async ([name, bytes]) => {
    const stream = await (
      await (
        await window.showDirectoryPicker()
      ).getFileHandle(name, { create: true })
    ).createWritable();
    await stream.write(Uint8Array.from(bytes));
    await stream.close();
  };
  mkdirSync(computer.path("folder"));
  const files = await page.evaluate(read);
  files.forEach(([name, bytes]) =>
    writeFileSync(computer.path("folder", name), Uint8Array.from(bytes)),
  );
  assert.match(
    computer.run("add", "from the program", "--sync-dir", "folder"),
    /^added #2 /,
  );
  assert.match(computer.run("report"), /open 2[^]*Page last synced/);
  const name = readdirSync(computer.path("folder")).find(
    (name) => name !== files[0][0],
  );
  const bytes = [...readFileSync(computer.path("folder", name))];
  await page.evaluate(write, [name, bytes.slice(0, 5000)]);
  await shows(page.locator("main"), /not fully copied/);
  await page.evaluate(write, [name, bytes]);
  await go(page, "Home");
  await row(page, "from the program").waitFor();
  assert.equal((await page.evaluate(read)).length, 2);
});
