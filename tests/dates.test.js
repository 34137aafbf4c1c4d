// Dates in words, from a terminal and in each of the page's boxes.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import {
  add,
  button,
  clockAt,
  enter,
  go,
  has,
  holds,
  host,
  openField,
  paste,
  set,
  openDetail,
  row,
  sees,
  shows,
  useBrowser,
} from "./support/page.js";
import { Computer, day, eventually } from "./support/program.js";

const visit = useBrowser(after);
const start = async (t, address = "") =>
  visit(t, (await host(t)).url + address, {}, clockAt());
const previews = (page, expected) =>
  eventually(async () => {
    const parts = await page.locator(".understanding li > *").allTextContents();
    assert.deepEqual(parts, expected);
  });

test("quick reads a line, a dry run stores nothing, and add stays literal", (t) => {
  const computer = new Computer(t);
  const line = "Dentist at 3pm tomorrow #Health";
  assert.match(
    computer.run("quick", "--dry-run", line),
    /^Dentist \| due .* 15:00 \| ■ Health/,
  );
  computer.run("quick", ...line.split(" "));
  computer.run("add", "Call tomorrow");
  assert.match(computer.run("quick", "Pay on feb 30"), /stays in the title/);
  assert.equal(
    computer.sql("SELECT title, due FROM tasks ORDER BY number"),
    `Dentist|${day(1)}T15:00\nCall tomorrow|\nPay on feb 30|`,
  );
});

test("a range of days off from a terminal", (t) => {
  const computer = new Computer(t);
  computer.run("settings", "--day-off", "tomorrow to in 3 days=Trip");
  assert.equal(computer.run("settings").match(/Trip/g).length, 3);
});

test("the preview shows the title, and a chip gives its words back", async (t) => {
  const page = await start(t);
  const box = page.getByLabel("Add task");
  await box.fill("Read Robinson Crusoe on Friday p1");
  await previews(page, ["Read Robinson Crusoe", "due today ×", "P1 High ×"]);
  await button(page, "due today ×").click();
  await previews(page, ["Read Robinson Crusoe on Friday", "P1 High ×"]);
  await box.press("Enter");
  await shows(row(page, "Read Robinson Crusoe on Friday"), /P1/);
});

test("a pasted list waits for Enter, and Escape drops it", async (t) => {
  const page = await start(t);
  const box = page.getByLabel("Add task");
  await paste(box, "wrong\nlist");
  await previews(page, ["wrong", "list"]);
  await box.press("Escape");
  await previews(page, []);
  await paste(box, "- eggs today\n\n- Buy Sunday Times");
  await previews(page, ["eggs", "due today ×", "Buy Sunday Times"]);
  await box.press("Enter");
  await sees(page, ["eggs", "Buy Sunday Times"]);
});

test("a subtask, a milestone and days off are previewed too", async (t) => {
  const page = await start(t);
  await add(page, "Pack #Move");
  await openDetail(page, "Pack");
  await page.getByLabel("New subtask").fill("Buy tape tomorrow");
  await previews(page, ["Buy tape", "due tomorrow ×"]);
  await page.getByLabel("New subtask").press("Enter");
  await shows(row(page, "Buy tape").first(), /Tomorrow/i);
  await page.keyboard.press("Escape");

  await go(page, "Move");
  const milestone = page.getByLabel("New milestone");
  await milestone.fill("Phase 1 @scale jan 20");
  await previews(page, ["Phase 1 @scale", "due Wed Jan 20 ×"]);
  await milestone.press("Enter");
  await shows(page.locator("main"), /Phase 1 @scale/);

  await go(page, "Settings");
  const dayOff = page.getByLabel("New day off");
  await enter(dayOff, "Ski trip jan 13-11");
  await holds(dayOff, "Ski trip jan 13-11");
  await dayOff.fill("Ski trip jan 11-13");
  await previews(page, ["Ski trip", "Mon Jan 11 to Wed Jan 13 (3 days)"]);
  await dayOff.press("Enter");
  await button(page, "Mon Jan 11 – Wed Jan 13 · Ski trip ×").waitFor();
});

test("a time falls on the day in view, stays on a new day, and can be deleted", async (t) => {
  const page = await start(t, "#/calendar?day=2026-12-30");
  await add(page, "Call 3pm");
  await openDetail(page, "Call");
  await has(page, "due", "Wed Dec 30 3 pm");
  await set(page, "Due", "next thursday");
  await has(page, "due", "Thu Dec 31 3 pm");
  await openField(page, "Due");
  await button(page, "No time").click();
  await button(page, "Save").click();
  await set(page, "Due", "+1d");
  await has(page, "due", "Fri Jan 1");
});
