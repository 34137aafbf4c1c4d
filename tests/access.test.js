import assert from "node:assert/strict";
import { after, test } from "node:test";
import axe from "axe-core";
import { PHONE, add, host, row, shows, useBrowser } from "./support/page.js";
import { Computer, day, eventually, sleep } from "./support/program.js";
import { fill } from "./support/workload.js";

const visit = useBrowser(after);
const VIEWS = [
  "home",
  "home?task=5",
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
  await page.locator(`main[data-view=${view.split("?")[0]}] h1`).waitFor();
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
    for (const key of ["?", "Escape", "Control+k"])
      await page.keyboard.press(key).then(() => check(key));
    assert.deepEqual(faults, []);
  });
}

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
  await shows(page.locator(".change").first(), /far down the list {2}created/);
});
