// What the page says about copies of the data, and the way back when it has none.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import {
  add,
  button,
  download,
  enter,
  go,
  host,
  sees,
  shows,
  useBrowser,
} from "./support/page.js";
import { Computer } from "./support/program.js";

const visit = useBrowser(after);

test("after the browser's data is cleared, the page says so and the welcome screen leads back", async (t) => {
  const { url } = await host(t);
  const page = await visit(t, url);
  await add(page, "kept");
  await go(page, "Sync");
  const file = await download(
    page,
    "Export SQLite file",
    new Computer(t).path("copy.sqlite"),
  );
  await shows(page.locator(".notice"), /can't tell whether it was kept/);

  const browser = await page.context().newCDPSession(page);
  await browser.send("Storage.clearDataForOrigin", {
    origin: new URL(url).origin,
    storageTypes: "all",
  });
  await enter(page.getByLabel("Add task"), "refused");
  await shows(
    page.locator(".toast.failed"),
    /as it does when its data is cleared/,
  );
  await page.reload();
  await shows(page.locator(".notice"), /holds none of your tasks/);
  await go(page, "Home");
  await page.getByLabel("Restore from a file").setInputFiles(file);
  await sees(page, ["kept"]);
});

test("sample data is never said to be copied", async (t) => {
  const page = await visit(t, (await host(t)).url);
  await button(page, "Look around with sample data").click();
  await go(page, "Sync");
  await button(page, "Export SQLite file").click();
  await shows(page.locator(".toast.failed"), /This is sample data/);
  await shows(
    page.locator(".notice"),
    /holds none of your tasks[^]*never synced/,
  );
});

test("a sync folder that disappears is told in every view, in words", async (t) => {
  const page = await visit(t, `${(await host(t)).url}#/sync`, {}, (context) =>
    context.addInitScript(() => {
      window.showDirectoryPicker = async () =>
        (await navigator.storage.getDirectory()).getDirectoryHandle("tasks", {
          create: true,
        });
    }),
  );
  await button(page, "Choose a folder").click();
  await add(page, "a");
  await shows(page.locator(".notice"), /Every change here had reached a copy/);
  await page.evaluate(async () =>
    (await navigator.storage.getDirectory()).removeEntry("tasks", {
      recursive: true,
    }),
  );
  await shows(page.locator(".notice"), /can vouch for no copy/);
  await go(page, "Home");
  await shows(
    page.locator(".banner"),
    /the folder “tasks”.* is no longer there/,
  );
});

test("a browser that bars the local network is not taken for a program that isn't running", async (t) => {
  const [computer, site] = [new Computer(t), await host(t)];
  const server = await computer.open("--url", site.url);
  await server.stop();
  // A page on this machine is never asked for the permission, so the browser's answer is stood in for.
  const page = await visit(t, server.url, {}, (context) =>
    context.addInitScript(
      () => (navigator.permissions.query = async () => ({ state: "denied" })),
    ),
  );
  await shows(page.locator(".banner"), /allow access to the local network/);
});

test("a static host at the root of 127.0.0.1 is paired with its address", async (t) => {
  const site = await host(t, "/");
  const address = site.url.replace("localhost", "127.0.0.1");
  const page = await visit(t, `${address}#/settings`);
  assert.equal(
    await page.locator("pre").last().innerText(),
    `handler open --url "${address}"`,
  );
});

test("the frame shows before the module has loaded", async (t) => {
  let release;
  const held = new Promise((resolve) => (release = resolve));
  const page = await visit(t, (await host(t)).url, { serviceWorkers: "block" });
  await page.route("**/page_bg.wasm", (route) =>
    held.then(() => route.continue()),
  );
  await page.reload({ waitUntil: "commit" });
  await page.locator("#frame .brand").waitFor();
  release();
  await page.locator("#quick-add").waitFor();
  assert.equal(await page.locator("#frame").count(), 0);
});
