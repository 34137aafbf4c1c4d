// The real page, in real Chromium.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { chromium } from "playwright-core";
import { findBrowser } from "./browsers.js";
import { ROOT, eventually, sleep } from "./program.js";

const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".wasm": "application/wasm",
  ".svg": "image/svg+xml",
};
export { chromium };
export const LAUNCH = {
  executablePath: findBrowser("chromium"),
  args: ["--disable-background-networking", "--disable-component-update"],
};
export const DESKTOP = {
  viewport: { width: 1280, height: 800 },
  locale: "en-US",
  timezoneId: "UTC",
};
export const PHONE = {
  viewport: { width: 360, height: 740 },
  hasTouch: true,
  isMobile: true,
};

/** One browser for a file's tests; `after` is the test runner's. Each `visit` is a profile of its own. */
export function useBrowser(after) {
  const launched = chromium.launch(LAUNCH);
  after(async () => (await launched).close());
  return async function visit(t, url, options = {}, prepare = () => {}) {
    const context = await (
      await launched
    ).newContext({ ...DESKTOP, ...options });
    const errors = [];
    context.on("weberror", (error) => errors.push(error.error().stack));
    context.setDefaultTimeout(20_000);
    t.after(async () => {
      await context.close();
      assert.deepEqual(errors, []);
    });
    await prepare(context);
    return openTab(context, url);
  };
}

/** Prepares a profile with its clock set: by default to Friday the 25th of December. */
export const clockAt =
  (time = "2026-12-25T09:00Z") =>
  (context) =>
    context.clock.setSystemTime(new Date(time));

/** Waits until lists no longer stand still after a tick, and take presses again. */
export async function settled(page) {
  await sleep(1_600);
  await page.locator(".shell:not(.settling)").waitFor();
}

/** Lets the days pass until a time, as for someone who comes back then. */
export async function returnAt(page, time) {
  await page.clock.setSystemTime(new Date(time));
  await page.reload();
  await page.locator("#quick-add").waitFor();
}

export async function openTab(context, url) {
  const page = await context.newPage();
  await page.goto(url);
  await page.locator("#quick-add").waitFor();
  return page;
}

/** A plain static host with the site under a sub-path. `site.rewrite` can change what it serves. */
export async function host(t, under = "/some/path/") {
  const site = { rewrite: (path, bytes) => bytes, resolve: (path) => path };
  const server = createServer(async (request, response) => {
    const path =
      site.resolve(
        request.url.match(new RegExp(`^${under}([\\w./-]*)`))?.[1] ?? "missing",
      ) || "index.html";
    const bytes = await readFile(join(ROOT, "dist", path)).catch(() => null);
    response.writeHead(bytes ? 200 : 404, {
      "content-type": TYPES[extname(path)] ?? "application/octet-stream",
    });
    response.end(bytes && site.rewrite(path, bytes));
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  site.stop = () => server.close().closeAllConnections();
  t.after(site.stop);
  return Object.assign(site, {
    url: `http://localhost:${server.address().port}${under}`,
  });
}

export const row = (page, title) =>
  page
    .locator("main [data-task]")
    .filter({ has: page.getByRole("link", { name: title, exact: true }) });
export const titles = (page, within = "main") =>
  page.locator(`${within} [data-task] .title`).allTextContents();
export const sees = (page, expected, within) =>
  eventually(async () =>
    assert.deepEqual(await titles(page, within), expected),
  );
export const shows = (locator, pattern) =>
  eventually(async () => assert.match(await locator.innerText(), pattern));
export const holds = (locator, value) =>
  eventually(async () => assert.equal(await locator.inputValue(), value));
export const field = (page, name) =>
  page.getByRole("complementary").getByLabel(name, { exact: true });
export const button = (page, name) =>
  page.getByRole("button", { name, exact: true });
export const toast = (page) => page.locator(".toast");
export const dialog = (page) => page.getByRole("dialog");
export const headings = (page) =>
  page.locator("main .line h2").allTextContents();

/** By the sidebar; on a phone by a tab, or else under More. */
export async function go(page, view) {
  const link = page
    .getByRole("navigation")
    .getByRole("link", { name: view, exact: true });
  const more = page.locator(".tabs button");
  if ((await more.isVisible()) && !(await link.isVisible())) await more.click();
  await link.first().click();
}

export async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key, { delay: 60 });
}

/** The title of the task that is marked as current. */
export const isCurrent = (page, title) =>
  eventually(async () =>
    assert.deepEqual(
      await page.locator("main [aria-current] .title").allTextContents(),
      title ? [title] : [],
    ),
  );

/** Opens a field of the open task, whether it is set or not. */
export async function openField(page, name) {
  const detail = page.getByRole("complementary");
  const more = button(detail, "More…");
  await detail.locator(".fields, .unset").last().waitFor();
  const control = detail.getByRole("button", {
    name: new RegExp(`^\\+ ${name}$|^${name} `),
  });
  if (!(await control.isVisible())) await more.click();
  await control.click();
}

/** Sets a field by typing into its picker, or into its box. */
export async function set(page, name, words) {
  await openField(page, name);
  await enter(page.locator("input:focus"), words);
}

export async function choose(page, name, option) {
  await openField(page, name);
  await page.getByRole("option", { name: option }).click();
}

/** The value that the detail shows for a field that has a picker. */
export const has = (page, field, value) =>
  eventually(async () =>
    assert.equal(
      await page.locator(`#field-${field} .value`).innerText(),
      value,
    ),
  );

export const paste = (box, text) =>
  box.evaluate((element, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    const options = { clipboardData, bubbles: true, cancelable: true };
    element.dispatchEvent(new ClipboardEvent("paste", options));
  }, text);

/** Every change in this browser's log. */
export const changesIn = (page) =>
  page.evaluate(async () => {
    const result = (request) =>
      new Promise((done) => (request.onsuccess = () => done(request.result)));
    const database = await result(indexedDB.open("handler"));
    const log = database.transaction("log").objectStore("log");
    const chunks = await result(log.getAll());
    database.close();
    return chunks.flatMap(({ bodies }) =>
      bodies.map((body) => JSON.parse(body)),
    );
  });
export const linked = (page) =>
  page.getByRole("link", { name: "Linked", exact: true }).waitFor();

export async function enter(locator, text) {
  await locator.fill(text);
  await locator.press("Enter");
}

/** Adds tasks, and waits until each is confirmed. */
export async function add(page, ...lines) {
  for (const line of lines) {
    const status = page.locator(".toasts [role=status]");
    const before = await status.textContent();
    await enter(page.locator("#quick-add"), line);
    await eventually(
      async () => ![before, ""].includes(await status.textContent()),
    );
  }
}

export async function openDetail(page, title) {
  await row(page, title).locator(".title").click();
  await holds(page.locator("#field-title"), title);
}

export async function centre(locator) {
  const { x, y, width, height } = await eventually(
    async () => (await locator.boundingBox()) ?? false,
  );
  return { x: x + width / 2, y: y + height / 2 };
}

/** Drags with the mouse: to another element, or by a number of pixels sideways. */
export async function drag(page, from, to) {
  await page.waitForFunction(() => !document.getAnimations().length);
  const start = await centre(from);
  const end =
    typeof to === "number" ? { ...start, x: start.x + to } : await centre(to);
  await page.mouse.move(start.x, start.y);
  await page.mouse.down();
  await page.mouse.move(end.x, end.y, { steps: 4 });
  await page.mouse.up();
}

export async function download(page, name, path) {
  const [file] = await Promise.all([
    page.waitForEvent("download"),
    button(page, name).click(),
  ]);
  await file.saveAs(path);
  return path;
}
