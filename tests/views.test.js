// A story or two for each view.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import {
  add,
  button,
  choose,
  clockAt,
  drag,
  enter,
  field,
  go,
  has,
  headings,
  holds,
  host,
  press,
  set,
  toast,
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

test("home: tasks fall into sections, and a tick can be taken back", async (t) => {
  const page = await start(t);
  await add(page, "late", "now today", "someday #Garden");
  await openDetail(page, "late");
  await set(page, "Due", "yesterday");
  await has(page, "due", "Yesterday");
  await page.keyboard.press("Escape");
  assert.deepEqual(await headings(page), ["Overdue1", "Today1", "Up next1"]);
  await row(page, "now").getByRole("checkbox").check();
  await shows(toast(page), /Completed “now”/);
  await sees(page, ["late", "now", "someday"]);
  await sees(page, ["late", "someday", "now"]);
  await row(page, "now").getByRole("checkbox").uncheck();
  await sees(page, ["late", "now", "someday"]);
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

test("detail: every field can be set, and shows titles and words", async (t) => {
  const page = await start(t);
  await add(page, "Pack", "Book movers", "Move");
  await openDetail(page, "Pack");
  assert.equal(await page.locator("aside .field").count(), 0);
  const picked = [
    ["Project", "Home", "Home"],
    ["Start", "mon", "Mon Dec 28"],
    ["Due", "jan 5 3pm", "Tue Jan 5 3 pm"],
    ["Parent", "3", "Move"],
    ["Repeat", "weekly", "Weekly"],
    ["Estimate", "90 min", "1h30m"],
    ["Tags", "boxes", "@boxes"],
    ["After", "movers", "Book movers"],
  ];
  for (const [name, words, shown] of picked) {
    await set(page, name, words);
    await has(page, name.toLowerCase(), shown);
    if (["Tags", "After"].includes(name)) await button(page, "Done").click();
  }
  await set(page, "Waiting on", "boxes");
  await choose(page, "Status", "In progress");
  await choose(page, "Priority", "P2");
  await field(page, "Description").fill("Use the *red* pen");
  await enter(page.getByLabel("New subtask"), "Buy tape");
  await shows(page.locator(".markdown em"), /red/);
  await sees(page, ["Buy tape"], ".members");
  await page.reload();
  for (const [name, , shown] of picked)
    await has(page, name.toLowerCase(), shown);
  await has(page, "status", "In progress");
  await holds(field(page, "Waiting on"), "boxes");
  await shows(
    page.locator("aside"),
    /Origin\s+Fri Dec 25 .* · You, in the page/,
  );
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
  await shows(page.locator(".summary"), /^◆ Move\s+Mon Jan 11/);
  await drag(page, row(page, "c"), row(page, "a"));
  await sees(page, ["c", "a", "b"]);
  assert.equal(await page.locator("aside").count(), 0);
  await row(page, "a").getByRole("link").press("Alt+ArrowDown");
  await sees(page, ["c", "b", "a"]);
  await button(page, "Edit").click();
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
    const date = new Date(Date.UTC(2026, 11, 28 + step)).getUTCDate();
    await shows(toast(page), new RegExp(`Due: .* → \\w+ \\w+ ${date}\\b`));
  }
  await go(page, "History");
  await page.locator(".change").first().waitFor();
  assert.deepEqual(
    (await page.locator(".change").allInnerTexts()).join().match(/Due: .*/g),
    ["Due: Mon Dec 28 → Thu Jan 7"],
  );
  await page.goBack();
  await drag(page, lane("a").locator(".end.due"), 56);
  await spans("a", "Thu Jan 7 – Sat Jan 9");
  await drag(page, lane("a").locator(".end:not(.due)"), -28);
  await spans("a", "Wed Jan 6 – Sat Jan 9");
  await drag(page, row(page, "b"), page.locator(".today-line"));
  await spans("b", "Fri Dec 25 – Fri Dec 25");
  await openDetail(page, "a");
  await set(page, "After", "2");
  await button(page, "Done").click();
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
  await shows(cell("2026-12-30"), /3 pm\s+dentist/);
  await button(page, "Later").click();
  await shows(cell("2027-01-11"), /Coming of Age Day\s+↻\s+bins/);
  await page.getByLabel("Zoom").selectOption("week");
  await eventually(async () => (await page.locator(".cell").count()) === 7);
  await page.getByRole("link", { name: "26", exact: true }).click();
  await add(page, "on that day");
  await shows(page.locator("main .row", { hasText: "on that day" }), /Jan 26/);
});

test("sample data can be looked around in, and never enters the person's own log", async (t) => {
  const page = await start(t);
  await button(page, "Look around with sample data").click();
  await add(page, "only in the sample");
  await go(page, "Report");
  await page.locator("main").getByRole("link", { name: "#5" }).first().click();
  await holds(field(page, "Waiting on"), "a quote from the agent");
  await go(page, "Trends");
  await shows(page.locator(".figures"), /Done\s+4\s[^]*Added\s+16\s/);
  await page.locator("main").getByText("What your assistant reads").click();
  await shows(page.locator("main"), /added 16, done 4/);
  assert.match(
    await page.getByRole("img").first().getAttribute("aria-label"),
    /^Fri Dec 4 – Sun Dec 6: Added 7, Done 0/,
  );
  await go(page, "History");
  await page.getByLabel("Changed by").selectOption("claude");
  await page.getByLabel("Project").selectOption("Move house");
  await page
    .locator(".change", { hasText: "waiting on" })
    .getByRole("button", { name: "Undo" })
    .click();
  await shows(toast(page), /Undid the change to “Book the movers”/);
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
  await shows(page.locator("main"), /Scratchpad\s*Text edited\s+first thought/);
  await page.clock.setSystemTime(new Date("2026-12-25T12:00Z"));
  await go(page, "Scratchpad");
  await pad.fill("second thought\n- call mum tomorrow");
  await page.getByRole("link", { name: /am · You/ }).waitFor();
  await button(page, "Turn this line into a task").dblclick();
  await shows(toast(page), /^Added “call mum”\s+Tomorrow\s+Undo/);
  await page.getByRole("link", { name: /am · You/ }).click();
  await button(page, "Restore this version").click();
  await holds(pad, "first thought");
  await go(page, "Home");
  await sees(page, ["call mum"]);
});

test("the keyboard alone: walk, select, edit several, delete, restore, and the palette", async (t) => {
  const page = await start(t);
  await add(page, "a", "b", "c");
  await press(page, "Escape", "j", "Shift+ArrowDown", "1");
  await shows(toast(page), /“a” and 1 more\s+Priority: P3 → P1/);
  await press(page, "d");
  await enter(page.locator("#date-words:focus"), "today");
  await eventually(async () =>
    assert.deepEqual(await headings(page), ["Today2", "Up next1"]),
  );
  await press(page, "Delete");
  await sees(page, ["c"]);
  await press(page, "g", "f");
  await page.getByRole("link", { name: "Deleted" }).press("Enter");
  await row(page, "a").getByRole("button", { name: "Restore" }).press("Enter");
  await eventually(async () => assert.deepEqual(await titles(page), ["b"]));
  await press(page, "Control+k");
  await enter(page.getByRole("combobox", { name: "Command palette" }), "boar");
  await shows(page.locator("h1"), /Board/);
  await press(page, "?");
  await shows(page.locator("#sheet"), /Complete or reopen/);
});

test("settings: language, theme and days off", async (t) => {
  const page = await start(t);
  await go(page, "Settings");
  await page.getByLabel("Theme").selectOption("dark");
  await enter(page.getByLabel("New day off"), "Trip dec 28");
  await add(page, "file it next business day");
  await shows(toast(page), /Tue Dec 29/);
  await page.getByLabel("Language").selectOption("ja");
  await shows(page.locator("h1"), /設定/);
  await page.reload();
  await shows(
    page.locator("main"),
    /12月28日\(月\) · Trip[^]*handler open --url/,
  );
  assert.deepEqual(
    await page.evaluate(() => [
      document.documentElement.lang,
      getComputedStyle(document.documentElement).colorScheme,
    ]),
    ["ja", "dark"],
  );
});
