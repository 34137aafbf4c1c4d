// The view in a chat, and the page that `show` opens.
import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { after, test } from "node:test";
import { useChat } from "./support/chat.js";
import {
  button,
  download,
  enter,
  holds,
  sees,
  shows,
  useBrowser,
} from "./support/page.js";
import {
  Computer,
  WITH_APPS,
  day,
  eventually,
  sleep,
} from "./support/program.js";

const show = useChat(after);
const visit = useBrowser(after);
const MARKUP = `<img src=x onerror="alert(1)"></script> & "q"`;
const lists = (view, expected) =>
  eventually(async () =>
    assert.deepEqual(
      await view.locator("main .title").allTextContents(),
      expected,
    ),
  );
const tick = (view, title) =>
  view.getByRole("checkbox", { name: `Done: ${title}`, exact: true });

test("the person ticks, postpones, adds and undoes, and the model is told in one line", async (t) => {
  const computer = new Computer(t);
  const claude = await computer.mcp(["--actor", "helper"], WITH_APPS);
  await claude.call("add_task", {
    title: `one\ntwo\n${MARKUP}`,
    project: "Home",
    due: "today",
  });
  const { view, told } = await show(t, claude, {
    view: "list",
    project: "home",
  });
  await lists(view, ["one", "two", MARKUP]);

  await tick(view, "one").dblclick();
  await button(view, "Postpone: two").click();
  await lists(view, ["two", MARKUP]);
  const box = view.getByRole("textbox");
  await box.fill("three tomorrow p1");
  await box.dispatchEvent("keydown", { key: "Enter", isComposing: true });
  await holds(box, "three tomorrow p1");
  await box.press("Enter");
  await lists(view, ["two", MARKUP, "three"]);
  const stored = () =>
    computer.sql(
      "SELECT status, due, priority FROM tasks WHERE number != 3 ORDER BY number",
    );
  assert.equal(
    stored(),
    `done|${day(0)}|3\ntodo|${day(1)}|3\ntodo|${day(1)}|1`,
  );
  const history = await claude.call("get_history", { since: "last_look" });
  assert.equal(history.match(/ user \(page\) /g).length, 3, history);
  await eventually(() => told.length === 3);
  assert.match(
    told[2].content[0].text,
    /^The person [^\n]*#1 one +status todo→done; #2 two +due [^;\n]*; #4 three +created$/,
  );

  for (const undone of ["three", "two", "one"]) {
    await button(view, "Undo").click();
    await shows(view.getByRole("status"), new RegExp(`^Und[^]*“${undone}”`));
  }
  await lists(view, ["one", "two", MARKUP]);
  assert.equal(await button(view, "Undo").count(), 0);
  assert.match(told.at(-1).content[0].text, /undo: #1 one +status done→todo$/);

  const tooLong = "x".repeat(1001);
  await enter(box, tooLong);
  await shows(view.getByRole("status"), /longer than 1000/);
  await holds(box, tooLong);
});

test("neither a refresh nor a slow reply moves a press to another task", async (t) => {
  const computer = new Computer(t);
  const claude = await computer.mcp([], WITH_APPS);
  await claude.call("add_task", { title: "a\nb\nc\nd" });
  let delay = 0;
  const slow = Object.create(claude.client);
  slow.callTool = async (params) => (
    await sleep(delay),
    claude.client.callTool(params)
  );
  const { page, view, changeContext } = await show(
    t,
    { client: slow },
    { view: "list" },
  );
  await tick(view, "b").focus();
  await claude.call("delete_task", { id: 1 });
  await changeContext({ locale: "en-GB" });
  await lists(view, ["b", "c", "d"]);

  delay = 1_600;
  await page.keyboard.press("Space");
  await tick(view, "c").click();
  await shows(view.getByRole("status"), /“b”/);
  assert.ok(await tick(view, "c").isChecked());
  await lists(view, ["d"]);

  delay = 0;
  await button(view, "Postpone: d").focus();
  for (let held = 0; held < 3; held++) await page.keyboard.down("Enter");
  await page.keyboard.up("Enter");
  await button(view, "Postpone: d").dblclick();
  await view.locator(".pressed").waitFor({ state: "detached" });
  assert.equal(computer.sql("SELECT due FROM tasks WHERE title = 'd'"), day(3));
});

test("an old conversation shows present data, in the host's theme, language and size", async (t) => {
  const computer = new Computer(t);
  const earlier = await computer.mcp([], WITH_APPS);
  const input = { view: "gantt" };
  const result = await earlier.client.callTool({
    name: "show",
    arguments: input,
  });
  await earlier.client.close();
  const each = [
    { title: "first", start: "today", due: day(3) },
    { title: "second", due: day(9), after: "$1" },
  ];
  computer.run("add", "--each", JSON.stringify(each));

  const { page, view, changeContext } = await show(
    t,
    await computer.mcp([], WITH_APPS),
    input,
    { result },
  );
  await lists(view, ["first", "second"]);
  await eventually(
    async () => (await view.locator(".axis .day").count()) === 16,
  );
  const [first, second] = await Promise.all(
    (await view.locator(".bar").all()).map((bar) => bar.boundingBox()),
  );
  assert.deepEqual(
    [first.width, second.x - first.x].map((length) =>
      Math.round(length / second.width),
    ),
    [4, 9],
  );
  assert.equal(await view.locator(".track path").count(), 1);
  const height = async (locator) =>
    Math.ceil((await locator.boundingBox()).height);
  await eventually(async () =>
    assert.equal(
      await height(page.locator("iframe")),
      await height(view.locator("body")),
    ),
  );

  const background = () =>
    view
      .locator(":root")
      .evaluate((root) => getComputedStyle(root).backgroundColor);
  assert.equal(await background(), "rgb(255, 255, 255)");
  await changeContext({
    theme: "dark",
    locale: "ja-JP",
    containerDimensions: { maxHeight: 200 },
  });
  await button(view, "予定").click();
  await shows(view.locator("main"), /今日/);
  assert.equal(await background(), "rgb(23, 24, 28)");
  await eventually(async () => (await height(page.locator("iframe"))) === 200);
  await changeContext({
    styles: { variables: { "--color-background-primary": "rgb(1, 2, 3)" } },
  });
  await eventually(async () => (await background()) === "rgb(1, 2, 3)");
});

test(
  "show opens a paired page and keeps its secret, and the page writes the program's status",
  { skip: process.platform !== "linux" },
  async (t) => {
    const computer = new Computer(t);
    const opened = computer.path("opened");
    mkdirSync(computer.path("bin"));
    computer.env.PATH = computer.path("bin");
    const claude = await computer.mcp();
    await claude.call("add_task", {
      each: [
        { title: MARKUP, project: "Home", due: day(2), description: "a note" },
        { title: "elsewhere" },
      ],
    });
    const refusal = await claude.refusal("show", { view: "page" });
    assert.match(refusal, /No browser.*handler'? open$/);

    writeFileSync(
      computer.path("bin/xdg-open"),
      `#!/bin/sh\nprintf %s "$1" >"${opened}"`,
      { mode: 0o755 },
    );
    const reply = await claude.call("show", { view: "page" });
    const url = await eventually(() => readFileSync(opened, "utf8") || false);
    const [, secret] = url.match(/#pair=(\w{32,})/);
    assert.ok(!(refusal + reply).includes(secret));
    const page = await visit(t, url);
    await sees(page, [MARKUP, "elsewhere"]);

    await page
      .getByRole("navigation")
      .getByRole("link", { name: "Home" })
      .last()
      .click();
    await page.getByRole("link", { name: "Export", exact: true }).click();
    await page.getByLabel("With notes").check();
    const file = await download(
      page,
      "Export status",
      computer.path("page.html"),
    );
    computer.run(
      "export",
      "program.html",
      "--project",
      "Home",
      "--with",
      "notes",
    );
    assert.equal(
      readFileSync(file, "utf8"),
      readFileSync(computer.path("program.html"), "utf8"),
    );
    const table = readFileSync(
      await download(page, "CSV for Excel", computer.path("page.csv")),
      "utf8",
    );
    assert.deepEqual(
      [table.includes("a note"), table.includes("elsewhere")],
      [true, false],
    );

    await page.goto(`file://${file}`);
    assert.deepEqual(await page.locator(".title").allTextContents(), [
      MARKUP,
      MARKUP,
    ]);
    assert.equal(await page.locator("script, img, link, input").count(), 0);
  },
);
