import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";

import ICAL from "ical.js";

import {
  add,
  button,
  centre,
  clockAt,
  download,
  drag,
  go,
  has,
  set,
  settled,
  toast,
  holds,
  host,
  openDetail,
  row,
  shows,
  useBrowser,
} from "./support/page.js";
import { Computer, day, eventually } from "./support/program.js";

const visit = useBrowser(after);
const HOUR = 44;
const NEXT_WEEK = "#/calendar?zoom=week&at=2026-12-28";

const start = async (t, route = "") =>
  visit(t, (await host(t)).url + route, {}, clockAt());
const hours = (page, date) => page.locator(`[data-drop^='hours ${date} ']`);
const head = (page, date) => page.locator(`[data-drop='all-day ${date}']`);
const event = (within, title) => within.locator(".event", { hasText: title });

async function dragBy(page, locator, right, down) {
  const { x, y } = await centre(locator);
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + right, y + down, { steps: 4 });
  await page.mouse.up();
}

test("an assistant plans a gentler week with one proposal, one write and one undo", async (t) => {
  const computer = new Computer(t);
  const claude = await computer.mcp();
  computer.run("settings", "--day-hours", "4");
  await claude.call("add_task", {
    title: "a\nb\nc",
    estimate: "1時間半",
    plan: "next monday",
  });
  await claude.call("add_task", { title: "Dentist", due: "next monday 2-3pm" });
  const agenda = () =>
    computer.run("agenda", "next", "week").replace(/^.*\n/, "");
  const before = agenda();
  assert.match(
    before,
    /Mon \| 5h30m of 4h \(over\)\n {2}14:00–15:00 #4 Dentist/,
  );

  const proposal = await claude.call("get_schedule", {
    period: "来週",
    hours: 2,
    propose: true,
  });
  await claude.call("update_task", {
    each: JSON.parse(proposal.split("each=")[1].split("\n")[0]),
  });
  assert.equal(agenda().match(/1h30m of 4h/g).length, 3);
  await claude.call("undo");
  assert.equal(
    agenda().split("\n").slice(0, 5).join(),
    before.split("\n").slice(0, 5).join(),
  );
});

test("a calendar library finds the same occurrences in an export as the schedule has", async (t) => {
  const computer = new Computer(t);
  computer.run("settings", "--holidays", "jp");
  const year = new Date().getUTCFullYear() + 1;
  const repeats = [
    "monthly",
    "every 3 business days",
    "every business day",
    "last business day",
    "every 2 weeks on tue and fri for 9 times",
    "1st and 30th",
  ];
  for (const repeat of repeats)
    computer.run(
      "add",
      repeat,
      "--repeat",
      `${repeat} 9:00-9:30 starting ${year}-01-31`,
    );
  const occurrences = (id) => {
    const list = computer.run(
      "list",
      "--due",
      `${year}-01-01..${year}-12-31`,
      "--limit",
      "2000",
    );
    const own = list.matchAll(
      new RegExp(
        `^#${id}\\b.* appointment (?:\\d{4}-)?(\\S+ \\d\\d:\\d\\d)`,
        "gm",
      ),
    );
    return [...own].map(([, when]) => when);
  };
  const [, second, third] = occurrences(5).map(
    (when) => `${year}-${when.slice(0, 5)}`,
  );
  computer.run("update", `5@${second}`, "--due", "4pm");
  computer.run("update", `5@${third}`, "--status", "skip");
  computer.run("export", "all.ics", "--format", "events");

  const parts = new ICAL.Component(
    ICAL.parse(readFileSync(computer.path("all.ics"), "utf8")),
  ).getAllSubcomponents("vevent");
  for (const [place, repeat] of repeats.entries()) {
    const [series, ...exceptions] = parts.filter(
      (part) => part.getFirstPropertyValue("summary") === repeat,
    );
    const own = new ICAL.Event(series, { exceptions });
    const found = [];
    const times = own.iterator();
    for (let time = times.next(); time?.year === year; time = times.next()) {
      found.push(
        own
          .getOccurrenceDetails(time)
          .startDate.toString()
          .slice(5, 16)
          .replace("T", " "),
      );
    }
    assert.ok(found.length > 5);
    assert.deepEqual(found, occurrences(place + 1), repeat);
  }
});

test("one task is saved to a calendar app, from the command line and from the page", async (t) => {
  const computer = new Computer(t);
  computer.run(
    "add",
    "Other\nDentist",
    "--due",
    `${day(3)} 2-3pm`,
    "--remind",
    "15m before",
  );
  computer.run("export", "one.ics", "--id", "2");
  const page = await start(t);
  await add(page, "Other tomorrow", "Dentist thu 2-3pm");
  await openDetail(page, "Dentist");
  await has(page, "due", "Thu Dec 31 2–3 pm");
  await set(page, "Remind", "15m before");
  await shows(toast(page), /Remind/);
  for (const file of [
    computer.path("one.ics"),
    await download(page, "Save to calendar", computer.path("page.ics")),
  ]) {
    const text = readFileSync(file, "utf8");
    assert.equal(text.match(/BEGIN:VEVENT/g).length, 1);
    assert.match(
      text,
      /DTEND:\d+T150000[^]*DTSTART:\d+T140000[^]*SUMMARY:Dentist[^]*TRIGGER:-PT15M/,
    );
  }
});

test("week: things are dragged and resized, and each day shows its load", async (t) => {
  const page = await start(t, NEXT_WEEK);
  await add(page, "Dentist tue 10-11am", "Report due jan 8");
  await shows(head(page, "2026-12-29"), /1h of 8h/);
  const dentist = event(page.locator(".hours"), "Dentist");
  const { width } = await hours(page, "2026-12-29").boundingBox();
  await dragBy(page, dentist, width, 1.5 * HOUR);
  await shows(event(hours(page, "2026-12-30"), "Dentist"), /11:30 am–12:30 pm/);
  await dragBy(page, dentist.locator(".end"), 0, HOUR);
  await shows(head(page, "2026-12-30"), /2h of 8h/);

  const unplanned = page.getByRole("group", { name: "Not planned yet" });
  await drag(page, event(unplanned, "Report"), head(page, "2026-12-28"));
  await shows(head(page, "2026-12-28"), /1 with no estimate\s+Report/);
  await drag(page, event(head(page, "2026-12-28"), "Report"), dentist);
  await shows(
    toast(page),
    /Plan: Mon Dec 28 → Wed Dec 30 12:30 pm\s+Warning: “Report” .* overlaps “Dentist”/,
  );
  const report = event(page.locator(".hours"), "Report");
  await dragBy(page, report.locator(".end"), 0, HOUR);
  await shows(toast(page), /Estimate: 1h30m/);
  await drag(page, report, unplanned);
  await event(unplanned, "Report").getByRole("link").click();
  await has(page, "due", "Fri Jan 8");
  assert.equal(await page.locator("#field-plan").count(), 0);
});

test("week: a later occurrence is moved, ticked and skipped alone", async (t) => {
  const page = await start(t, NEXT_WEEK);
  await add(page, "Standup every weekday 9am from monday");
  const on = (date) => event(hours(page, date), "Standup");
  const times = () => page.locator(".hours .lead").allTextContents();
  const are = (expected) =>
    eventually(async () =>
      assert.equal((await times()).join("").replaceAll("↻ ", ""), expected),
    );
  await dragBy(page, on("2026-12-29"), 0, 2 * HOUR);
  await are("9 am 11 am 9 am 9 am 9 am ");
  await on("2026-12-30").getByRole("checkbox").click();
  await are("9 am 11 am 9 am 9 am ");
  await settled(page);
  await on("2026-12-31").getByRole("link").focus();
  await page.keyboard.press("x");
  await on("2026-12-31").waitFor({ state: "detached" });
  await settled(page);
  await on("2027-01-01").getByRole("link").click();
  await has(page, "due", "Fri Jan 1 9 am");
  await button(page, "Skip this one").click();
  await are("9 am 11 am ");
  assert.equal(await on("2026-12-28").count(), 1);
});

test("week: a plan is previewed, then saved as one change", async (t) => {
  const page = await start(t, NEXT_WEEK);
  await add(page, "Slides", "Budget due dec 28");
  for (const title of ["Slides", "Budget"]) {
    await event(page.locator(".unplanned"), title).getByRole("link").click();
    await holds(page.locator("#field-title"), title);
    await set(page, "Estimate", "3h");
    await shows(event(page.locator(".unplanned"), title), /3h/);
  }
  await button(page, "Close").click();
  await button(page, "Plan my week").click();
  await shows(head(page, "2026-12-28"), /6h of 8h/);
  await page.getByLabel("Hours a day").selectOption({ label: "2h" });
  await shows(
    page.locator(".proposal"),
    /Misses its deadline \(Mon Dec 28\): “Budget”/,
  );
  await page.getByLabel("Hours a day").selectOption({ label: "4h" });
  await shows(head(page, "2026-12-29"), /3h of 4h\s+3h\s+Slides/);
  assert.equal(await page.locator(".unplanned .event").count(), 2);
  await button(page, "Apply").click();
  await eventually(
    async () => (await page.locator(".unplanned .event").count()) === 0,
  );
  await button(page, "Undo").click();
  await eventually(
    async () => (await page.locator(".unplanned .event").count()) === 2,
  );
});

test("month: a span reaches over its days, and moves by where it is held", async (t) => {
  const page = await start(t, "#/calendar?at=2027-01-01");
  await add(page, "Conference jan 19-21");
  const cell = (date) => page.locator(`[data-drop='day ${date}']`);
  const span = page.locator(".event");
  const { width } = await cell("2027-01-19").boundingBox();
  assert.equal(Math.round((await span.boundingBox()).width / width), 3);
  await drag(page, span, cell("2027-01-27"));
  await shows(toast(page), /→ Tue Jan 26 – Thu Jan 28/);
});

test("week: a span or a night moves by the days that the hand does", async (t) => {
  const page = await start(t, NEXT_WEEK);
  await add(page, "Trip dec 28-30", "Night shift thu 10pm-6am");
  await drag(
    page,
    event(head(page, "2026-12-29"), "Trip"),
    page.locator(".hours").nth(2),
  );
  await shows(toast(page), /Tue Dec 29 – Thu Dec 31/);
  const morning = event(hours(page, "2027-01-01"), "Night shift");
  await shows(morning, /10 pm–6 am/);
  await morning.scrollIntoViewIfNeeded();
  await drag(page, morning, head(page, "2027-01-02"));
  await shows(toast(page), /Fri Jan 1 10 pm–6 am/);
});

test("gantt: a dependency is drawn, and a move offers to bring dependents along", async (t) => {
  const page = await start(t);
  await add(page, "Design dec 28", "Build dec 29");
  await go(page, "Gantt");
  const lane = (title) => page.locator(".lane", { hasText: title });
  await drag(
    page,
    lane("Design").locator(".link"),
    lane("Build").locator(".bar"),
  );
  await shows(toast(page), /After added: “Design”/);
  await drag(page, lane("Design").locator(".bar"), 3 * 28);
  assert.doesNotMatch(await toast(page).innerText(), /cascade/);
  await button(page, "Move 1 later task too").click();
  await shows(toast(page), /Moved “Build”\s+Due: Tue Dec 29 → Thu Dec 31/);
  await go(page, "Home");
  await shows(row(page, "Build"), /Dec 31/);
});
