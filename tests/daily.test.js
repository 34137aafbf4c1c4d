// Everyday jobs at a desk: Home, pickers, filters, projects and search.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import {
  add,
  button,
  centre,
  changesIn,
  choose,
  clockAt,
  dialog,
  enter,
  go,
  has,
  headings,
  holds,
  host,
  isCurrent,
  linked,
  openDetail,
  openField,
  paste,
  press,
  returnAt,
  row,
  sees,
  set,
  shows,
  toast,
  useBrowser,
} from "./support/page.js";
import { Computer, eventually, sleep } from "./support/program.js";

const visit = useBrowser(after);
const start = async (t, options = {}) =>
  visit(t, (await host(t)).url, options, clockAt());

test("all that is overdue moves at once, keeps its time, and comes back with one undo", async (t) => {
  const page = await start(t);
  await add(page, "a today 3pm", "b tomorrow", "c jan 20");
  await returnAt(page, "2026-12-27T09:00Z");
  await button(page, "Move all overdue").click();
  await shows(dialog(page), /^Due · 2 tasks/);
  await page.getByRole("button", { name: "Next week" }).click();
  await shows(row(page, "a"), /Tomorrow 3 pm/);
  await shows(row(page, "c"), /Wed Jan 20/);
  await button(toast(page), "Undo").click();
  await eventually(async () => (await headings(page))[0] === "Overdue2");
  await button(toast(page), "Redo").click();
  await shows(toast(page), /^Redid the change to “a” and 1 more/);
  await press(page, "z");
  await shows(toast(page), /^Undid the change to “a” and 1 more/);
});

test("Home tells what assistants changed since the last visit, each with Undo", async (t) => {
  const computer = new Computer(t);
  const page = await visit(t, (await computer.open()).url);
  const claude = await computer.mcp();
  await linked(page);
  await add(page, "Pack");
  await eventually(() => computer.titles()[0] === "Pack");
  const address = page.url();
  await page.goto("about:blank");
  await claude.call("update_task", { id: 1, priority: 1 });
  computer.run("add", "Buy tape", "--actor", "code");
  computer.run("add", "My own, from a terminal");
  await page.goto(address);
  const news = page.locator(".news");
  await shows(
    news,
    /Buy tape\s*Created[^]*code[^]*Pack\s*Priority: P3 → P1[^]*claude \(assistant\)/,
  );
  assert.equal(await news.locator(".change").count(), 2);
  await button(news.locator(".change", { hasText: "Pack" }), "Undo").click();
  await shows(news, /Undone/);
  await eventually(() =>
    assert.doesNotMatch(computer.run("show", "1").split("\n")[0], /P1/),
  );
  await page.reload();
  await row(page, "Buy tape").waitFor();
  await sleep(300);
  assert.equal(await news.count(), 0);
});

for (const [locale, expected] of [
  ["en-US", /Tomorrow 3 pm[^]*Mon Jan 4/],
  ["en-GB", /Tomorrow 15:00[^]*Mon 4 Jan/],
  ["en-AU", /Tomorrow 3 pm[^]*Mon 4 Jan/],
  ["ja-JP", /明日 15:00[^]*1月4日\(月\)/],
])
  test(`dates read as people say them in ${locale}`, async (t) => {
    const page = await start(t, { locale });
    await add(page, "a tomorrow 3pm", "b jan 4");
    await shows(page.locator("main"), expected);
  });

test("the date control takes words, says what they come to, shows holidays, and Escape cancels", async (t) => {
  const page = await start(t);
  await go(page, "Settings");
  await page.getByLabel("Public holidays").selectOption("jp");
  await go(page, "Home");
  await add(page, "Call mon 3pm");
  await openDetail(page, "Call");
  await press(page, "d");
  await page.keyboard.type("thu");
  await shows(dialog(page), /→ Thu Dec 31 3 pm/);
  await press(page, "Escape");
  await has(page, "due", "Mon Dec 28 3 pm");

  await press(page, "d");
  await enter(page.locator("#date-words"), "feb 30");
  await shows(
    dialog(page).getByRole("alert"),
    /^"feb 30" is not a date that exists/,
  );
  await button(dialog(page), "Later").click();
  await button(page, "Mon Jan 11 Coming of Age Day").click();
  await has(page, "due", "Mon Jan 11 3 pm (Coming of Age Day)");
  await press(page, "d");
  await button(page, "No date").click();
  await button(page, "+ Due").waitFor();

  for (const [name, id] of [
    ["Plan", "plan"],
    ["Start", "start"],
  ]) {
    await set(page, name, "tomorrow 9am");
    await has(page, id, "Tomorrow 9 am");
    await openField(page, name);
    await button(page, "No time").click();
    await button(page, "Save").click();
    await has(page, id, "Tomorrow");
  }
});

test("a repeat is built from controls or words, and shows its next three dates first", async (t) => {
  const page = await start(t);
  await add(page, "Bins mon");
  await openDetail(page, "Bins");
  await openField(page, "Repeat");
  await button(page, "Weekly on Mon").click();
  await button(page, "Thu").click();
  await page.getByLabel("Every", { exact: true }).fill("2");
  await shows(dialog(page), /Next: Mon Dec 28 · Thu Dec 31 · Mon Jan 11/);
  assert.equal((await changesIn(page)).length, 1);
  await button(page, "Save").click();
  await has(page, "repeat", "Every 2 weeks on Mon, Thu");
  await openField(page, "Repeat");
  await page.locator("#repeat-words").fill("last business day");
  await shows(dialog(page), /Next: Thu Dec 31 · Fri Jan 29 · Fri Feb 26/);
  await button(page, "Stop repeating").click();
  await button(page, "+ Repeat").waitFor();
});

test("quick add completes # and @, offers a chip again for the next task, and takes a ticked box", async (t) => {
  const page = await start(t);
  const box = page.getByLabel("Add task");
  await add(page, "a #Garden @errand");
  await box.pressSequentially("b #ga\n@e");
  await box.press("Tab");
  await holds(box, "b #Garden @errand ");
  await box.press("Enter");
  await shows(row(page, "b"), /@errand/);

  await box.fill("Read Friday p1");
  await button(page, "P1 High ×").click();
  await box.fill("");
  await box.fill("Call p1");
  await button(page, "P1 High ×").waitFor();
  await box.fill("");
  await paste(box, "- [x] eggs\n- [ ] milk https://example.com/milk");
  await box.press("Enter");
  await eventually(() => row(page, "eggs").getByRole("checkbox").isChecked());
  await page.getByRole("link", { name: "example.com ↗" }).waitFor();
});

test("a half-typed subtask is there again when its task is", async (t) => {
  const page = await start(t);
  await add(page, "Pack");
  await openDetail(page, "Pack");
  await page.getByLabel("New subtask").fill("Buy ta");
  await button(page, "Close").click();
  await openDetail(page, "Pack");
  await holds(page.getByLabel("New subtask"), "Buy ta");
});

test("a tag leads to its list, whose filter is in the address and can be kept in the sidebar", async (t) => {
  const page = await start(t);
  await add(page, "stamps @errand", "bread @errand #Food", "tax");
  await row(page, "stamps").getByRole("link", { name: "@errand" }).click();
  await page.getByLabel("Order").selectOption("title");
  await add(page, "apples");
  await sees(page, ["apples", "bread", "stamps"]);
  assert.match(page.url(), /#\/tasks\?tag=errand&sort=title$/);
  await button(page, "Save in the sidebar").click();
  await enter(page.getByLabel("Name of the filter"), "In town");
  await go(page, "No project");
  await sees(page, ["stamps", "tax", "apples"]);
  await page.reload();
  await go(page, "In town");
  await shows(page.locator("h1"), /^In town$/);
  await page.getByLabel("Priority").selectOption("1");
  await shows(page.locator("main"), /No task matches/);
  await page.goBack();
  await button(page, "Remove from the sidebar").click();
  await page
    .getByRole("link", { name: "In town" })
    .waitFor({ state: "detached" });
});

test("a project's page follows a renaming and its undoing, a merge is announced, and the colour is the calendar's", async (t) => {
  const page = await start(t);
  await add(page, "a today #Shop", "b #Work");
  await go(page, "Shop");
  const edit = () => button(page, "Edit").click();
  await edit();
  await button(page, "Teal").click();
  await page.getByLabel("Name").fill("work");
  await shows(
    dialog(page),
    /“Work” exists. Taking its name merges the two[^]*Merge/,
  );
  await enter(page.getByLabel("Name"), "Store");
  await shows(page.locator("h1"), /Store/);
  await button(toast(page), "Undo").click();
  await shows(page.locator("h1"), /Shop/);
  await sees(page, ["a"]);
  for (const [view, drawn] of [
    ["Calendar", ".event"],
    ["Gantt", ".lane"],
  ]) {
    await go(page, view);
    await page.locator(`${drawn}[data-colour=teal]`).first().waitFor();
  }
  await go(page, "Shop");
  await edit();
  await button(page, "Archive").click();
  await go(page, "Home");
  await add(page, "c #Shop");
  await shows(toast(page), /"Shop" is archived/);
});

test("every milestone can be reached, and a name that the project has moves nothing", async (t) => {
  const computer = new Computer(t);
  const claude = await computer.mcp();
  for (let number = 1; number <= 23; number++)
    await claude.call("set_milestone", {
      name: `Step ${number}`,
      project: "Build",
      due: `2031-01-${`${number}`.padStart(2, "0")}`,
    });
  await claude.call("add_task", { title: "Dig", project: "Build" });
  const page = await visit(t, (await computer.open()).url);
  await go(page, "Build");
  await page.getByText("Later and finished milestones (18)").click();
  await shows(page.locator(".summary"), /Step 23/);
  await enter(page.getByLabel("New milestone"), "step 1 mar 3");
  await shows(page.getByRole("alert"), /already has the milestone “Step 1”/);
  await openDetail(page, "Dig");
  await choose(page, "Milestone", /^Step 23 Build · Thu Jan 23, 2031/);
  await has(page, "milestone", "Step 23");
});

test("search has the focus, points to what is deleted, and its keys lead into the results", async (t) => {
  const page = await start(t);
  await add(page, "milk", "mint", "millet");
  await openDetail(page, "millet");
  await button(page, "Delete").click();
  await go(page, "Search");
  await page.locator("#query:focus").waitFor();
  await page.keyboard.type("mi");
  await press(page, "ArrowDown", "ArrowDown");
  await isCurrent(page, "mint");
  await press(page, "/");
  await page.keyboard.type("#3");
  await page.getByRole("link", { name: "Among the deleted tasks: 1" }).click();
  await sees(page, ["millet"]);
  await press(page, "/");
  await page.keyboard.type("milk\n");
  await holds(page.locator("#field-title"), "milk");
});

test("gantt: a name dropped on the axis gets that day, and slow turns of a wheel add up", async (t) => {
  const page = await start(t);
  await add(page, "a");
  await go(page, "Gantt");
  const [from, to] = [
    await centre(row(page, "a")),
    await centre(page.locator(".axis .today")),
  ];
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(to.x + 28, to.y, { steps: 4 });
  await page.mouse.up();
  await shows(toast(page), /Due: tomorrow/);
  for (let turn = 0; turn < 14; turn++) await page.mouse.wheel(4, 0);
  await eventually(
    async () => (await centre(page.locator(".axis .today"))).x === to.x - 56,
  );
});

test("history filters from its first page, offers every actor, and shows a replaced description", async (t) => {
  const computer = new Computer(t);
  computer.run(
    "add",
    "Plan",
    "--description",
    "we chose Stripe",
    "--actor",
    "early",
  );
  computer.run(
    "update",
    "1",
    "--description",
    "nothing yet",
    "--actor",
    "editor",
  );
  computer.run("add", "filler\n".repeat(310));
  const page = await visit(t, (await computer.open()).url);
  await go(page, "History");
  await page.getByRole("link", { name: "Earlier changes" }).click();
  await page.getByLabel("Changed by").selectOption("editor");
  await shows(page.locator(".change del"), /^we chose Stripe$/);
  await page.getByRole("link", { name: "Read it as it was" }).click();
  await shows(page.locator(".version"), /^we chose Stripe$/);
  await page.getByLabel("Changed by").selectOption("early");
  await page.locator("main").getByText("What your assistant reads").click();
  await shows(
    page.locator("main .prose"),
    /early \(command line\) {2}#1 Plan {2}created/,
  );
});

test("settings show what a terminal has set", async (t) => {
  const computer = new Computer(t);
  computer.run(
    "settings",
    "--fold-minutes",
    "15",
    "--week-start",
    "tue",
    "--day-off",
    "2020-05-04=Move",
  );
  const page = await visit(t, (await computer.open()).url);
  await go(page, "Settings");
  await holds(page.getByLabel("Fold history within"), "15");
  await holds(page.getByLabel("Week starts on"), "Tue");
  await shows(page.getByLabel("Fold history within"), /^1 minute$/m);
  await page.getByText("Past days off").click();
  await button(page, "Mon May 4, 2020 · Move ×").waitFor();
});
