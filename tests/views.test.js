// A story or two for each view.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import {
  PHONE,
  add,
  button,
  centre,
  clockAt,
  drag,
  enter,
  field,
  go,
  holds,
  host,
  openDetail,
  row,
  sees,
  shows,
  titles,
  useBrowser,
} from "./support/page.js";
import { eventually } from "./support/program.js";

const visit = useBrowser(after);
const start = async (t, options = {}, time) =>
  visit(t, (await host(t)).url, options, clockAt(time));
const headings = (page) => page.locator("main .line").allTextContents();
const toast = (page) => page.locator(".toast");

test("home: tasks fall into sections, and a tick can be taken back", async (t) => {
  const page = await start(t);
  await add(page, "late", "now today", "soon mon", "someday #Garden");
  await openDetail(page, "late");
  await enter(field(page, "Due"), "yesterday");
  await holds(field(page, "Due"), "2026-12-24");
  await page.keyboard.press("Escape");
  assert.deepEqual(await headings(page), [
    "Overdue1",
    "Today1",
    "Upcoming1",
    "Garden1",
  ]);
  await row(page, "now").getByRole("checkbox").check();
  await shows(toast(page), /completed #2/);
  await sees(page, ["late", "now", "soon", "someday"]);
  await page.reload();
  await sees(page, ["late", "soon", "someday", "now"]);
  await row(page, "now").getByRole("checkbox").uncheck();
  await sees(page, ["late", "now", "soon", "someday"]);
  await button(page, "Undo").click();
  await eventually(() => row(page, "now").getByRole("checkbox").isChecked());
});

test("home: the day rolls over at midnight without a reload", async (t) => {
  const page = await start(t, {}, "2026-12-25T23:50Z");
  await add(page, "report today");
  await page.clock.setSystemTime(new Date("2026-12-26T00:00:01Z"));
  await eventually(async () =>
    assert.deepEqual(await headings(page), ["Overdue1"]),
  );
});

test("Japanese: the Enter that confirms input never submits, and one character is found", async (t) => {
  const page = await start(t, { locale: "ja-JP" });
  const confirmInput = async (box, text) => {
    await box.fill(text);
    await box.dispatchEvent("keydown", { key: "Enter", isComposing: true });
    await box.dispatchEvent("keydown", { key: "Enter", keyCode: 229 });
  };
  await confirmInput(page.getByLabel("タスクを追加"), "はいしゃ");
  await add(page, "明日15時に歯医者", "パスポート");
  await shows(row(page, "歯医者"), /明日 15:00/);
  await openDetail(page, "歯医者");
  await confirmInput(page.getByLabel("サブタスクを作成"), "ほけんしょう");
  await confirmInput(field(page, "タイトル"), "はいしゃ");
  await sees(page, ["歯医者", "パスポート"]);
  await field(page, "タイトル").fill("歯医者");
  await go(page, "検索");
  for (const [query, found] of [
    ["歯", "歯医者"],
    ["ぱす", "パスポート"],
  ]) {
    await page.getByRole("searchbox").fill(query);
    await sees(page, [found]);
  }
});

test("detail: every field is edited in place, and a bad value stays to be mended", async (t) => {
  const page = await start(t);
  await add(page, "Pack", "Book movers", "Move");
  await openDetail(page, "Pack");
  const values = {
    Project: "Home",
    Start: "mon",
    Due: "jan 5 3pm",
    Tags: "a, b",
    Parent: "3",
    After: "#2",
    "Waiting on": "boxes",
    "Done when": "all sealed",
    Repeat: "weekly",
  };
  for (const [name, value] of Object.entries(values))
    await enter(field(page, name), value);
  await field(page, "Status").selectOption("doing");
  await field(page, "Priority").selectOption("2");
  await field(page, "Description").fill("Use the *red* pen");
  await enter(page.getByLabel("New subtask"), "Buy tape");
  await shows(page.locator(".markdown em"), /red/);
  await enter(field(page, "Start"), "feb 30");
  await shows(page.getByRole("alert"), /start: "feb 30" is not a date/);
  await holds(field(page, "Start"), "feb 30");
  await page.reload();
  const stored = {
    ...values,
    Start: "2026-12-28",
    Due: "2027-01-05 15:00",
    Parent: "#3",
    Status: "doing",
    Priority: "2",
  };
  for (const [name, value] of Object.entries(stored))
    await holds(field(page, name), value);
  await sees(page, ["Buy tape"], "aside");
  await shows(page.locator("aside"), /Origin\s+12-25 \S+ user, in the page/);
  await page.goBack();
  await page.locator("aside").waitFor({ state: "detached" });
});

test("projects: a goal, a milestone, dragging into order, and the archive", async (t) => {
  const page = await start(t);
  await add(page, "a #Home");
  await page
    .locator(".project-links")
    .getByRole("link", { name: "Home" })
    .click();
  await add(page, "b", "c");
  await enter(page.getByLabel("Goal"), "Moved in");
  await enter(page.getByLabel("New milestone"), "Move jan 11");
  await shows(page.locator(".summary"), /^◆ Move\s+01-11 Mon/);
  await drag(page, row(page, "c"), row(page, "a"));
  await sees(page, ["c", "a", "b"]);
  assert.equal(await page.locator("aside").count(), 0);
  await row(page, "a").getByRole("link").press("Alt+ArrowDown");
  await sees(page, ["c", "b", "a"]);
  await button(page, "Archive").click();
  await go(page, "Projects");
  await shows(
    page.locator("main section"),
    /Archived\s+Home\s+3 open\s+Moved in/,
  );
});

test("board: a card is dragged, or keyed, from column to column", async (t) => {
  const page = await start(t);
  await add(page, "a", "b");
  await go(page, "Board");
  const column = (status) => `[data-drop='status ${status}']`;
  await drag(page, row(page, "a"), page.locator(column("doing")));
  await sees(page, ["a"], column("doing"));
  await row(page, "a").getByRole("link").press("]");
  await sees(page, ["a"], column("done"));
  await page.keyboard.press("z");
  await sees(page, ["a"], column("doing"));
});

test("gantt: ten drags of a bar read as one line; ends resize; an undated task is dropped on a day", async (t) => {
  const page = await start(t);
  await add(page, "a mon", "b");
  await go(page, "Gantt");
  const lane = (title) =>
    page
      .locator(".lane")
      .filter({ has: page.getByRole("link", { name: title, exact: true }) });
  const spans = (title, dates) =>
    eventually(async () =>
      assert.equal(
        await lane(title).locator(".bar").getAttribute("title"),
        dates,
      ),
    );
  for (let step = 1; step <= 10; step++) {
    await drag(page, lane("a").locator(".bar"), 28);
    const date = new Date(Date.UTC(2026, 11, 28 + step))
      .toISOString()
      .slice(5, 10);
    await shows(toast(page), new RegExp(`→${date}`));
  }
  await go(page, "History");
  await page.locator(".change").first().waitFor();
  assert.deepEqual(
    (await page.locator(".change").allInnerTexts()).join().match(/due \S+/g),
    ["due 12-28→01-07"],
  );
  await page.goBack();
  await drag(page, lane("a").locator(".end.due"), 56);
  await spans("a", "01-07 – 01-09");
  await drag(page, lane("a").locator(".end:not(.due)"), -28);
  await spans("a", "01-06 – 01-09");
  await drag(page, row(page, "b"), page.locator(".today-line"));
  await spans("b", "12-25 – 12-25");
  await openDetail(page, "a");
  await enter(field(page, "After"), "2");
  await button(page, "Close").click();
  await eventually(async () =>
    assert.match(await lane("a").locator("path").getAttribute("d"), /^M/),
  );
  await page.getByLabel("Zoom").selectOption("month");
  await shows(page.locator(".axis"), /Mar 2027/);
});

test("calendar: holidays are named, repeats come round, and a drag reschedules", async (t) => {
  const page = await start(t);
  await add(page, "bins every monday", "dentist dec 29 3pm");
  await go(page, "Settings");
  await page.getByLabel("Public holidays").selectOption("jp");
  await go(page, "Calendar");
  const cell = (date) => page.locator(`[data-drop='day ${date}']`);
  await drag(page, cell("2026-12-29").locator(".event"), cell("2026-12-30"));
  await shows(cell("2026-12-30"), /15:00\s+dentist/);
  await button(page, "Later").click();
  await shows(cell("2027-01-11"), /Coming of Age Day\s+↻\s+bins/);
  await page.getByLabel("Zoom").selectOption("week");
  await eventually(async () => (await page.locator(".cell").count()) === 7);
  await page.getByRole("link", { name: "26", exact: true }).click();
  await add(page, "on that day");
  await shows(page.locator("main .row", { hasText: "on that day" }), /01-26/);
});

test("calendar: a finger that rests first drags, and a swipe moves nothing", async (t) => {
  // Each event carries its own time, which a set clock would replace.
  const page = await visit(
    t,
    `${(await host(t)).url}#/calendar?at=2030-05-01`,
    PHONE,
  );
  await add(page, "call 2030-05-08");
  const cell = (date) => page.locator(`[data-drop='day ${date}']`);
  const finger = await page.context().newCDPSession(page);
  const began = Date.now() / 1000;
  async function stroke(date, pressed, restSeconds) {
    const from = await centre(page.locator(".event"));
    const to = await centre(cell(date));

    const send = (type, seconds, ...touchPoints) =>
      finger.send("Input.dispatchTouchEvent", {
        type,
        touchPoints,
        timestamp: pressed + seconds,
      });
    await send("touchStart", 0, from);
    await send("touchMove", restSeconds + 0.01, { x: from.x, y: from.y + 20 });
    await send("touchMove", restSeconds + 0.02, to);
    await send("touchEnd", restSeconds + 0.3);
  }
  await stroke("2030-05-16", began, 0.5);
  await shows(toast(page), /05-08→(2030-)?05-16/);

  await page.evaluate(() =>
    addEventListener("pointercancel", () => (globalThis.isScrolling = true)),
  );
  await stroke("2030-05-09", began + 1, 0);
  await eventually(() => page.evaluate(() => globalThis.isScrolling === true));
  await shows(cell("2030-05-16"), /call/);
});

test("sample data can be looked around in, and never enters the person's own log", async (t) => {
  const page = await start(t);
  await button(page, "Look around with sample data").click();
  await add(page, "only in the sample");
  await go(page, "Report");
  await page.locator("main").getByRole("link", { name: "#5" }).first().click();
  await holds(field(page, "Waiting on"), "a quote from the agent");
  await go(page, "Trends");
  await shows(page.locator("main"), /added 16, done 4/);
  assert.match(
    await page.getByRole("img").first().getAttribute("aria-label"),
    /^12-04: 7\/0/,
  );
  await go(page, "History");
  await page.getByLabel("Actor").selectOption("claude");
  await page.getByLabel("Project").selectOption("Move house");
  await page
    .locator(".change", { hasText: "waiting on" })
    .getByRole("button", { name: "Undo" })
    .click();
  await shows(toast(page), /undone #5/);
  await button(page, "Back to my tasks").click();
  await page.goto(page.url().split("?")[0]);
  await page.reload();
  await shows(page.locator("main"), /No changes match/);
});

test("scratchpad: it saves by itself, keeps versions, and a line becomes a task", async (t) => {
  const page = await start(t);
  await go(page, "Scratchpad");
  const pad = page.getByRole("textbox", { name: "Scratchpad" });
  await pad.fill("first thought");
  await go(page, "History");
  await shows(
    page.locator("main"),
    /scratchpad {2}text changed \(\+13 chars\)/,
  );
  await page.clock.setSystemTime(new Date("2026-12-25T12:00Z"));
  await go(page, "Scratchpad");
  await pad.fill("second thought\n- call mum tomorrow");
  await page.getByRole("link", { name: /09:0\d user/ }).waitFor();
  await button(page, "Turn this line into a task").click();
  await shows(toast(page), /added #1 \| due 12-26/);
  await page.getByRole("link", { name: /09:0\d user/ }).click();
  await button(page, "Restore this version").click();
  await holds(pad, "first thought");
});

test("the keyboard alone: walk, select, edit several, delete, restore, and the palette", async (t) => {
  const page = await start(t);
  await add(page, "a", "b", "c");
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key, { delay: 60 });
  };
  await press("Escape", "j", "Shift+ArrowDown", "1");
  await shows(toast(page), /priority P3→P1 \+1 more/);
  await press("d");
  await enter(page.locator("#all-due:focus"), "mon");
  await eventually(async () =>
    assert.deepEqual(await headings(page), ["Upcoming2", "No project1"]),
  );
  await press("Escape", "Delete");
  await sees(page, ["c"]);
  await press("g", "f");
  await page.getByRole("link", { name: "Deleted" }).press("Enter");
  await row(page, "a").getByRole("button", { name: "Restore" }).press("Enter");
  await eventually(async () => assert.deepEqual(await titles(page), ["b"]));
  await press("Control+k");
  await enter(page.getByRole("combobox", { name: "Command palette" }), "boar");
  await shows(page.locator("h1"), /Board/);
  await press("?");
  await shows(page.locator("#sheet"), /Complete or reopen/);
});

test("settings: language, theme and days off", async (t) => {
  const page = await start(t);
  await go(page, "Settings");
  await page.getByLabel("Theme").selectOption("dark");
  await enter(page.getByLabel("New day off"), "Trip dec 28");
  await add(page, "file it next business day");
  await shows(toast(page), /due 12-29/);
  await page.getByLabel("Language").selectOption("ja");
  await shows(page.locator("h1"), /設定/);
  await page.reload();
  await shows(page.locator("main"), /12-28 Trip[^]*handler open --url/);
  assert.deepEqual(
    await page.evaluate(() => [
      document.documentElement.lang,
      getComputedStyle(document.documentElement).colorScheme,
    ]),
    ["ja", "dark"],
  );
});
