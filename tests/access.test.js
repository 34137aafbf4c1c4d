import assert from "node:assert/strict";
import { after, test } from "node:test";
import axe from "axe-core";
import {
  PHONE,
  add,
  dialog,
  host,
  row,
  shows,
  useBrowser,
} from "./support/page.js";
import { coveredControls } from "./support/reach.js";
import { liveAYear } from "./support/year.js";
import { Computer, day, eventually, sleep } from "./support/program.js";
import { fill } from "./support/workload.js";

const visit = useBrowser(after);
const VIEWS = [
  "home",
  "home?task=5",
  "tasks?sort=due",
  "projects",
  "board",
  "gantt",
  "calendar",
  "calendar?zoom=week",
  "search?q=e",
  "search?shelf=done",
  "report",
  "history",
  "trends",
  "scratchpad",
  "sync",
  "files",
  "settings",
];

async function show(page, view) {
  await page.evaluate((view) => (location.hash = `#/${view}`), view);
  await page
    .locator(`main[data-view=${view.split("?")[0]}] h1`)
    .waitFor({ state: "attached" });
  await sleep(200);
}

for (const [name, options] of [
  ["a light English desktop", {}],
  ["a dark Japanese phone", { ...PHONE, colorScheme: "dark", locale: "ja-JP" }],
]) {
  test(`on ${name}, no view has a serious violation or spills sideways`, async (t) => {
    const page = await visit(t, (await host(t)).url, options);
    await page.locator(".empty .primary").click();
    await add(
      page,
      `${"Averylongword".repeat(12)} ${"と長い題名".repeat(12)} #${"Project".repeat(9)} @${"tag".repeat(20)} today`,
    );
    await page.evaluate(axe.source);
    const faults = [];
    const check = async (view) => {
      const { violations } = await page.evaluate(() => window.axe.run());
      const serious = violations.filter(({ impact }) =>
        ["serious", "critical"].includes(impact),
      );
      faults.push(
        ...serious.map(
          ({ id, nodes }) =>
            `${view}: ${id} ${nodes[0].html} ${nodes[0].failureSummary}`,
        ),
      );
      if (
        await page
          .locator("main")
          .evaluate(
            (main) =>
              main.scrollWidth > main.clientWidth ||
              document.body.scrollWidth > innerWidth,
          )
      )
        faults.push(`${view} spills`);
    };
    for (const view of [...VIEWS, `projects?project=${"Project".repeat(9)}`])
      await show(page, view).then(() => check(view));
    await page.locator(".number").click();
    await check("selection");
    for (const key of ["d", "Escape", "r", "Escape", "p", "Escape"])
      await page.keyboard.press(key).then(() => check(key));
    for (const key of ["?", "Escape", "Control+k"])
      await page.keyboard.press(key).then(() => check(key));
    assert.deepEqual(faults, []);
  });
}

// Tools, flags, receipts, stored values and numeric dates; and in Japanese, English weekdays.
const FOR_A_MACHINE =
  /\b[a-z]+_[a-z_]+\b|--[a-z]|\[r:|\b(user|todo(?!\.txt)|jp)\b|\d\d-\d\d/;
const UNTRANSLATED = /\b(Mon|Tue|Wed|Thu|Fri|Sat|Sun|none|Today|Undo)\b/;

for (const [lang, options] of [
  ["en", {}],
  ["ja", PHONE],
  ["en", PHONE],
  ["ja", { viewport: { width: 900, height: 700 } }],
])
  test(`with a year of data, in ${lang} at ${options.viewport?.width ?? 1280} px, every control can be hit and speaks to a person`, async (t) => {
    const computer = new Computer(t);
    await liveAYear(computer, lang);
    computer.run("settings", "--holidays", "jp", "--week-start", "sun");
    computer.run("delete", "3");
    const page = await visit(t, (await computer.open()).url, options);
    await page.locator("main .row").first().waitFor();
    const faults = [];
    async function check(name) {
      await sleep(400);
      await page.waitForFunction(() => !document.getAnimations().length);
      const { covered, tried } = await page.evaluate(coveredControls);
      assert.ok(tried > 2, name);
      faults.push(...covered.map((fault) => `${name}: ${fault}`));
      // The report is the assistant's own text, and a command is to be typed into a terminal.
      const text = await page.evaluate(() => {
        const quoted = [...document.querySelectorAll(".prose, pre")];
        return quoted.reduce(
          (text, own) => text.replace(own.innerText, ""),
          document.body.innerText,
        );
      });
      const word =
        text.match(FOR_A_MACHINE) ??
        (lang === "ja" && text.match(UNTRANSLATED));
      if (word)
        faults.push(
          `${name}: "${text.substr(Math.max(word.index - 20, 0), 50)}"`,
        );
    }
    const project = lang === "ja" ? "サイト刷新" : "Website";
    for (const view of [
      ...VIEWS,
      `projects?project=${project}`,
      "search?shelf=deleted",
      `calendar?zoom=week&day=${day(1)}`,
      "home?task=9999",
      "home?task=528",
    ])
      await show(page, view).then(() => check(view));
    await page.locator("aside summary").first().click();
    await page.keyboard.press("2");
    await check("a task's history, and a toast");
    for (const key of ["d", "r", "p", "@", "Control+k"]) {
      await page.keyboard.press(key);
      await dialog(page).waitFor();
      await check(key);
      await page.keyboard.press("Escape");
    }
    await show(page, "tasks");
    await page.locator(".number").first().click();
    await page.keyboard.press("4");
    await check("a selection, and a toast");
    assert.deepEqual(faults, []);
  });

test("with 10,000 tasks, every view draws only what is on screen", async (t) => {
  const computer = new Computer(t);
  await fill(await computer.mcp(), 10_000, day(-5));
  const page = await visit(t, (await computer.open()).url);
  await show(page, "projects");
  await eventually(
    async () =>
      (await page.locator("main").innerText()).match(/2000 open/g)?.length ===
      5,
    60_000,
  );
  for (const view of VIEWS) {
    await show(page, view);
    assert.ok((await page.locator("main *").count()) < 2000, view);
  }
  await show(page, "home");
  await add(page, "far down the list");
  await row(page, "far down the list").waitFor();
  await sleep(2500);
  await page.reload();
  await show(page, "history");
  await shows(page.locator(".change").first(), /far down the list\s*Created/);
});
