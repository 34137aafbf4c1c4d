// The page under a finger, 360 pixels wide.
import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { fingerOn } from "./support/finger.js";
import {
  PHONE,
  add,
  button,
  centre,
  changesIn,
  clockAt,
  dialog,
  go,
  holds,
  host,
  paste,
  row,
  sees,
  shows,
  titles,
  toast,
  useBrowser,
} from "./support/page.js";
import { ROOT, eventually, sleep } from "./support/program.js";

const visit = useBrowser(after);

// A set clock would replace the times of a finger's events.
async function start(t, route, lines) {
  const page = await visit(t, `${(await host(t)).url}#/${route}`, PHONE);
  await paste(
    page.locator("#quick-add"),
    `${lines.join("\n")}\n\n${lines.length > 1 ? "" : "other"}`,
  );
  await button(page, "Add all").tap();
  await button(toast(page), "Dismiss").tap();
  await page.evaluate(() => {
    for (const own of document.querySelectorAll("main, .board"))
      own.scrollTop = 0;
  });
  return { page, finger: await fingerOn(page) };
}

const scrolled = (locator, side = "scrollTop") =>
  eventually(
    async () => (await locator.evaluate((own, side) => own[side], side)) > 40,
  );
const many = (count) =>
  Array.from({ length: count }, (_, place) => `task${place}`);

test("four tabs and More fit, and the add button stays above a keyboard", async (t) => {
  const page = await visit(t, (await host(t)).url, PHONE, clockAt());
  const tabs = page.locator(".tabs > *");
  assert.deepEqual(await tabs.allInnerTexts(), [
    "Home",
    "Projects",
    "Calendar",
    "Search",
    "More",
  ]);
  assert.ok(
    await tabs
      .locator("span")
      .evaluateAll((all) =>
        all.every((own) => own.scrollWidth <= own.clientWidth),
      ),
  );
  await button(page, "Add").tap();
  await page.keyboard.type("Bins every monday @chores");
  await page.setViewportSize({ width: 360, height: 400 });
  await eventually(async () => (await centre(button(page, "Add"))).y > 360);
  await button(page, "Add").tap();
  await shows(row(page, "Bins"), /Mon Dec 28\s+↻\s+@chores/);

  // An iPhone leaves the page as tall as it was, and shows less of it.
  await page.setViewportSize(PHONE.viewport);
  await page.evaluate(() => {
    Object.defineProperty(visualViewport, "height", { value: 380 });
    visualViewport.dispatchEvent(new Event("resize"));
  });
  await eventually(async () => (await centre(button(page, "Add"))).y < 380);
});

test("a swipe to the right completes, one to the left postpones, and a short or upward one does neither", async (t) => {
  const { page, finger } = await start(t, "tasks", [
    "a today",
    "b today",
    ...many(20),
  ]);
  await finger.swipe(row(page, "a"), 50, 0);
  await finger.swipe(row(page, "b"), -130, 6);
  await shows(toast(page), /^Updated “b”\s+Due: .* → tomorrow/);
  await finger.swipe(row(page, "a"), 130, -6);
  await shows(toast(page), /^Completed “a”/);
  await finger.swipe(row(page, "task4"), 30, -200);
  await scrolled(page.locator("main"));
  assert.equal((await changesIn(page)).length, 3);
});

test("a swipe from a task scrolls the week and the Gantt, a tap opens, and a long press drags", async (t) => {
  const { page, finger } = await start(t, "calendar?zoom=week&at=2030-05-06", [
    "call 2030-05-07 1-2pm",
  ]);
  const event = page.locator(".hours .event");
  await finger.swipe(event, 0, -120);
  await scrolled(page.locator("main"));
  await finger.down(event);
  await finger.rest();
  await finger.moveTo({ y: (await centre(event)).y + 44 });
  await finger.up();
  await shows(toast(page), /→ Tue May 7, 2030 2–3 pm/);

  await page.goto(`${page.url().split("#")[0]}#/gantt?at=2030-05-02`);
  await finger.swipe(page.locator(".bar"), -100, 0);
  await eventually(() => /at=2030-05-0[45]/.test(page.url()));
  assert.equal((await changesIn(page)).length, 2);
  await page.locator(".bar").tap();
  await holds(page.locator("#field-title"), "call");
});

test("a drag that is held at an edge scrolls: a card goes back a column, a row to the bottom, a bar past the window", async (t) => {
  const { page, finger } = await start(t, "board", many(24));
  const board = page.locator(".board");
  const carry = async (edge, column, isThere) => {
    await finger.down(row(page, "task0").locator(".grip"));
    await finger.moveTo({ x: edge });
    await eventually(async () =>
      isThere(await board.evaluate((own) => own.scrollLeft)),
    );
    await finger.moveTo({ x: 180 });
    await finger.up();
    await eventually(async () =>
      (await titles(page, column)).includes("task0"),
    );
  };
  await carry(356, "[data-drop='status dropped']", (left) => left > 760);
  await carry(4, "[data-drop='status todo']", (left) => left === 0);
  await board.evaluate((own) => (own.scrollTop = 900));
  assert.ok((await centre(page.locator(".column h2").first())).y < 120);

  await go(page, "All tasks");
  await finger.down(row(page, "task0").locator(".grip"));
  const { y, height } = await page.locator("main").boundingBox();
  await finger.moveTo({ y: y + height - 4 });
  await eventually(() =>
    page
      .locator("main")
      .evaluate(
        (own) => own.scrollTop + own.clientHeight >= own.scrollHeight - 1,
      ),
  );
  await finger.moveTo(await centre(row(page, "task23")));
  await finger.up();
  await eventually(async () => (await titles(page)).at(-1) === "task0");

  await add(page, "far 2030-05-07 #Later");
  await page.goto(
    `${page.url().split("#")[0]}#/gantt?at=2030-05-05&project=Later`,
  );
  await finger.down(page.locator(".bar"));
  await finger.rest();
  await finger.moveTo({ x: 355 });
  await shows(page.locator(".axis"), /\b20\b/);
  await finger.up();
  await shows(toast(page), /Due: Tue May 7, 2030 → \w+ (May [23]\d|Jun)/);
});

test("the month is dots over the chosen day's list, and what is added falls on that day", async (t) => {
  const page = await visit(
    t,
    `${(await host(t)).url}#/calendar`,
    PHONE,
    clockAt(),
  );
  await add(
    page,
    "Dentist dec 29 2-3pm #Health",
    "Bins every tuesday",
    "Milk today",
  );
  await sees(page, ["Milk"]);
  const day = button(page, "Tue Dec 29: 2");
  assert.equal(await day.locator(".dot[data-colour]").count(), 1);
  await day.tap();
  await add(page, "Stamps");
  await sees(page, ["Dentist", "Bins", "Stamps"]);
  await button(page, "Later").tap();
  await button(page, "Tue Jan 5: 1").tap();
  await row(page, "Bins").getByRole("checkbox").tap();
  await sees(page, []);
  await go(page, "Home");
  await shows(row(page, "Bins"), /Tue Dec 29/);
});

test("the middle of Restore restores, and a double tap restores only that task", async (t) => {
  const { page } = await start(t, "tasks", ["a", "b"]);
  for (const title of ["a", "b"])
    await row(page, title).locator(".number").tap();
  await button(page, "Delete").tap();
  await go(page, "Search");
  await page.getByRole("link", { name: "Deleted" }).tap();
  const { x, y } = await centre(button(row(page, "a"), "Restore"));
  await page.touchscreen.tap(x, y);
  await sleep(120);
  await page.touchscreen.tap(x, y);
  await sees(page, ["b"]);
  assert.equal((await changesIn(page)).length, 3);
});

test("a link that another app shares becomes a task, once it is confirmed", async (t) => {
  const build = readdirSync(join(ROOT, "dist")).find((name) =>
    name.startsWith("v"),
  );
  const manifest = JSON.parse(
    readFileSync(join(ROOT, "dist", build, "app.webmanifest")),
  );
  const { action, params } = manifest.share_target;
  const address = new URL(action, `${(await host(t)).url}${build}/`);
  address.searchParams.set(params.title, "Sale ends tomorrow <b>");
  address.searchParams.set(params.text, "https://example.com/sale?x=1");
  const page = await visit(t, address.href, PHONE);
  assert.deepEqual(await changesIn(page), []);
  await button(dialog(page), "Add").tap();
  await row(page, "Sale ends tomorrow <b>").locator(".title").tap();
  assert.equal(
    await page.locator(".markdown a").getAttribute("href"),
    "https://example.com/sale?x=1",
  );
  await page.reload();
  await holds(page.locator("#field-title"), "Sale ends tomorrow <b>");
  assert.equal(await dialog(page).count(), 0);
});
