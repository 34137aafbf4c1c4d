// Measurements in Chromium.
import { spawn } from "node:child_process";
import { createServer } from "node:http";
import { gzipSync } from "node:zlib";
import { DESKTOP, LAUNCH, chromium } from "../tests/support/page.js";
import { eventually, freePort, sleep } from "../tests/support/program.js";
import { median, medianOf, once } from "./measure.js";

/** A profile on disk, as a person's is. It notes when the first task's title is drawn. */
export async function profile(computer) {
  const context = await chromium.launchPersistentContext(
    computer.path("profile"),
    { ...LAUNCH, ...DESKTOP },
  );
  context.setDefaultTimeout(180_000);
  await context.addInitScript(() => {
    const observer = new MutationObserver(() => {
      if (!/the tax return|the budget/.test(document.body?.textContent)) return;
      observer.disconnect();
      requestAnimationFrame(() => (window.firstRows = performance.now()));
    });
    observer.observe(document, { childList: true, subtree: true });
  });
  return context.pages()[0];
}

const firstRows = async (page) =>
  (
    await page.waitForFunction(() => window.firstRows, null, { polling: 100 })
  ).jsonValue();

export const warmStart = (page, url, runs = 7) =>
  medianOf(runs, async () => {
    await page.goto("about:blank");
    await page.goto(url);
    const time = await firstRows(page);
    await sleep(500);
    return time;
  });

/** The gzipped kilobytes of the files that the page itself fetches before it shows tasks. */
export async function firstLoad(page, url) {
  const bodies = [];
  const note = (response) =>
    /^(?!.*\/(api|link)\/)/.test(response.url()) &&
    bodies.push(response.body().catch(() => ""));
  page.on("response", note);
  await page.goto(url);
  await firstRows(page);
  page.off("response", note);
  return (
    (await Promise.all(bodies)).reduce(
      (total, body) => total + gzipSync(body, { level: 9 }).length,
      0,
    ) / 1000
  );
}

/** Passes a site on gzipped, as a static host would. Neither program does that by itself. */
async function gzipping(site) {
  const fetched = new Map();
  const compress = async (path) => {
    const response = await fetch(new URL(path, site));
    const body = gzipSync(await response.arrayBuffer(), { level: 9 });
    return {
      status: response.status,
      type: response.headers.get("content-type"),
      body,
    };
  };
  const server = createServer(async (request, response) => {
    if (!fetched.has(request.url))
      fetched.set(request.url, compress(request.url));
    const { status, type, body } = await fetched
      .get(request.url)
      .catch(() => ({ status: 502 }));
    response.writeHead(status, {
      "content-type": type ?? "",
      "content-encoding": "gzip",
    });
    response.end(body);
  });
  const port = await freePort();
  server.listen(port, "127.0.0.1");
  return { url: `http://localhost:${port}/`, server };
}

/** With nothing cached and at 4 Mbit/s, from the request until a task can be added. */
export async function firstVisit(site, wayToAdd) {
  const { url, server } = await gzipping(site);
  const browser = await chromium.launch(LAUNCH);
  const time = await medianOf(5, async () => {
    const page = await browser.newPage(DESKTOP);
    const network = await page.context().newCDPSession(page);
    await network.send("Network.enable");
    await network.send("Network.emulateNetworkConditions", {
      offline: false,
      latency: 0,
      downloadThroughput: 4e6 / 8,
      uploadThroughput: 4e6 / 8,
    });
    await page.goto(url, { waitUntil: "commit" });
    const usable = await page.waitForFunction(
      ({ selector, text }) =>
        [...document.querySelectorAll(selector)].some((element) =>
          element.textContent.includes(text),
        ) && performance.now(),
      wayToAdd,
    );
    const time = await usable.jsonValue();
    await page.close();
    return time;
  });
  await browser.close();
  server.close().closeAllConnections();
  return time;
}

/** From opening the pairing address until the page holds the whole log. */
export async function firstSync(page, url) {
  const time = await once(async () => {
    await page.goto(url);
    await page.locator(".link-state.on:not(.busy)").waitFor();
  });
  // The snapshot is saved in the next lull.
  await sleep(4000 + time / 4);
  return time;
}

export async function peerPage(peer, cleanUp) {
  const port = await freePort();
  const server = spawn(
    peer.program,
    ["browser", "--port", `${port}`, "--no-open"],
    { cwd: peer.home, env: peer.env, stdio: "ignore", detached: true },
  );
  cleanUp(() => process.kill(-server.pid));
  const url = `http://localhost:${port}/`;
  await eventually(() => fetch(url, { signal: AbortSignal.timeout(3000) }));
  return url;
}

/** From an input to the end of the first frame that shows its result. */
export async function responsiveness(page) {
  const measure = async (kind) => {
    const times = [];
    for (let run = 0; run < 15; run++)
      times.push(await page.evaluate(inPage, [kind, run]));
    return median(times);
  };
  const figures = {
    keystroke: await measure("keystroke"),
    tick: await measure("tick"),
  };
  await page.evaluate(() => (location.hash = "#/gantt?at=2027-01-01"));
  await page.locator(".bar").first().dispatchEvent("pointerdown", {
    button: 0,
    clientX: 0,
    pointerType: "mouse",
  });
  figures.drag = await measure("drag");
  await page.keyboard.press("Escape");
  return figures;
}

async function inPage([kind, run]) {
  const frame = () =>
    new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  await new Promise((resolve) => setTimeout(resolve, 150));
  const start = performance.now();
  if (kind === "keystroke") {
    const box = document.querySelector("#quick-add");
    box.value = "Call the bank tomorrow 3pm #Home".slice(0, 17 + run);
    box.dispatchEvent(new Event("input", { bubbles: true }));
  } else if (kind === "tick") {
    const row = document.querySelector(".row:not(.closed)");
    row.querySelector(".tick").click();
    await new Promise((resolve) =>
      new MutationObserver(resolve).observe(row, { attributes: true }),
    );
  } else {
    dispatchEvent(new PointerEvent("pointermove", { clientX: 28 * (run + 1) }));
  }
  await frame();
  return performance.now() - start;
}

export async function crossing(page, claude) {
  await page.evaluate(() => (location.hash = "#/search?q=crossing"));
  const toPage = await medianOf(9, async (run) => {
    await sleep(200);
    const shown = page.evaluate(
      (title) =>
        new Promise((resolve) =>
          new MutationObserver(
            () =>
              document.querySelector("main").textContent.includes(title) &&
              resolve(),
          ).observe(document, { childList: true, subtree: true }),
        ),
      `crossing a${run}`,
    );
    await sleep(50);
    return once(() =>
      Promise.all([
        shown,
        claude.call("add_task", { title: `crossing a${run}` }),
      ]),
    );
  });
  const toProgram = await medianOf(9, async (run) => {
    await page.locator("#quick-add").fill(`crossing b${run}`);
    return once(async () => {
      await page.keyboard.press("Enter");
      while (
        !(await claude.call("get_history", { since: "last_look" })).includes(
          `crossing b${run}`,
        )
      )
        await sleep(5);
    });
  });
  return { toPage, toProgram };
}
