// Keys, taps and commands reach the task that is shown as current, and no other.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import {
  PHONE,
  add,
  button,
  centre,
  changesIn,
  clockAt,
  dialog,
  drag,
  enter,
  field,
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
  settled,
  shows,
  toast,
  useBrowser,
} from "./support/page.js";
import { Computer, eventually, seeded, sleep } from "./support/program.js";

const visit = useBrowser(after);
const start = async (t, options = {}) =>
  visit(t, (await host(t)).url, options, clockAt());

async function addAll(page, lines) {
  await paste(page.locator("#quick-add"), lines.join("\n"));
  await page.locator("#quick-add").press("Enter");
  await shows(toast(page), /^Added/);
  await press(page, "Escape", "Escape");
}

async function tapTwice(page, locator) {
  await locator.hover({ trial: true });
  const { x, y } = await centre(locator);
  // The moment in which a page ignores taps is an animation, which a busy machine would outlast.
  const session = await page.context().newCDPSession(page);
  await session.send("Animation.setPlaybackRate", { playbackRate: 0.1 });
  await page.touchscreen.tap(x, y);
  await sleep(60);
  await page.touchscreen.tap(x, y);
  await session.send("Animation.setPlaybackRate", { playbackRate: 1 });
}

async function changesNothing(page, action) {
  const before = (await changesIn(page)).length;
  await action();
  await sleep(400);
  assert.equal((await changesIn(page)).length, before);
}

test("a task opened from the palette is the one that keys act on, and the toast names it", async (t) => {
  const page = await start(t);
  await addAll(page, ["Feed the cat", "Water the ferns"]);
  await press(page, "j", "s", "Control+k");
  await enter(page.getByRole("combobox"), "ferns");
  await isCurrent(page, "Water the ferns");
  await press(page, "x");
  await shows(toast(page), /^Completed “Water the ferns”\s+Undo/);
  await press(page, "Delete");
  await shows(toast(page), /^Deleted “Water the ferns”/);
  await sees(page, ["Feed the cat"]);
  await press(page, "Control+k");
  await page.getByRole("combobox").fill("qqq");
  await shows(dialog(page), /No command, project or task matches/);
});

test("neither the cursor nor a selection outlives a search", async (t) => {
  const page = await start(t);
  await addAll(page, ["apple", "pear"]);
  await press(page, "/");
  await page.keyboard.type("apple");
  await press(page, "ArrowDown", "s", "/");
  await page.keyboard.type("pear");
  await sees(page, ["pear"]);
  await changesNothing(page, () => press(page, "Escape", "Delete"));
  await shows(toast(page), /First choose a task/);
});

for (const keys of ["j m j m j m", "j m m m"])
  test(`"${keys}" moves the three overdue tasks and no other`, async (t) => {
    const page = await start(t);
    await addAll(page, ["a today", "b tomorrow", "c dec 27", "unrelated"]);
    await returnAt(page, "2026-12-29T09:00Z");
    await sees(page, ["a", "b", "c", "unrelated"]);
    const moved = ["a", "b", "c"];
    for (const key of keys.split(" ")) {
      await press(page, key);
      if (key === "m")
        await shows(toast(page), new RegExp(`“${moved.shift()}”`));
    }
    assert.doesNotMatch((await headings(page)).join(), /Overdue/);
    assert.doesNotMatch(await row(page, "unrelated").innerText(), /Tomorrow/);
  });

test("after a picker the keys stay with its task, and the next step is from where that was", async (t) => {
  const page = await start(t);
  await addAll(page, ["a today", "b today", "c today"]);
  await press(page, "j", "d");
  await enter(page.locator("#date-words"), "jan 20");
  await sees(page, ["b", "c", "a"]);
  await press(page, "1");
  await shows(toast(page), /^Updated “a”\s+Priority/);
  await press(page, "j");
  await isCurrent(page, "b");
});

test("the second of two taps reaches nothing that the first brought up or uncovered", async (t) => {
  const page = await start(t, PHONE);
  await addAll(
    page,
    Array.from({ length: 12 }, (_, place) => `task${place} today`),
  );
  await returnAt(page, "2026-12-26T09:00Z");
  await tapTwice(page, button(page, "Move all overdue"));
  await tapTwice(page, page.locator(".usual-days button").first());
  await shows(toast(page), /^Updated “task0” and 11 more/);
  assert.equal(await page.locator("aside").count(), 0);
  await tapTwice(page, row(page, "task3").getByRole("link"));
  await holds(field(page, "Title"), "task3");
  await openField(page, "After");
  await tapTwice(page, page.getByRole("option", { name: /^task4/ }));
  await tapTwice(page, button(dialog(page), "Done"));
  await has(page, "after", "task4");
  await tapTwice(page, button(page.locator("aside"), "Close"));
  await sleep(400);
  assert.equal(await page.locator("dialog, aside, .filter-bar").count(), 0);
  assert.equal((await changesIn(page)).length, 3);
});

test("after a delete the cursor is on the neighbour, and a key that is held down deletes once", async (t) => {
  const page = await start(t);
  await go(page, "All tasks");
  await addAll(page, ["a", "b", "c", "d"]);
  await press(page, "j", "j");
  await page.keyboard.down("Delete");
  await isCurrent(page, "c");
  await changesNothing(page, () => page.keyboard.down("Delete"));
  await page.keyboard.up("Delete");
  await press(page, "k");
  await isCurrent(page, "a");
});

test("a cursor that is scrolled out of sight is shown before anything is done to it", async (t) => {
  const page = await start(t);
  await addAll(
    page,
    Array.from({ length: 80 }, (_, place) => `task${place}`),
  );
  await press(page, "j");
  await page.locator("main").evaluate((main) => (main.scrollTop = 2000));
  await row(page, "task0").waitFor({ state: "detached" });
  await changesNothing(page, () => press(page, "Delete"));
  await isCurrent(page, "task0");
});

test("a double tap on a repeat completes one occurrence, in the list and in the detail", async (t) => {
  const page = await start(t, PHONE);
  await add(page, "Bins daily", "Milk today");

  await tapTwice(page, row(page, "Bins").getByRole("checkbox"));
  await settled(page);
  await sees(page, ["Milk", "Bins"]);
  await shows(row(page, "Bins"), /Tomorrow/);
  assert.equal(
    await row(page, "Milk").getByRole("checkbox").isChecked(),
    false,
  );
  await openDetail(page, "Bins");
  await tapTwice(page, page.locator("aside .tick"));
  await has(page, "due", "Sun Dec 27");
  assert.equal((await changesIn(page)).length, 4);
});

test("a task that an assistant completes leaves the cursor on its neighbour", async (t) => {
  const computer = new Computer(t);
  computer.run("add", "a\nb");
  const page = await visit(t, (await computer.open()).url);
  await sees(page, ["a", "b"]);
  await press(page, "j");
  await isCurrent(page, "a");
  computer.run("done", "1");
  await isCurrent(page, "b");
});

test("a task that an assistant takes away passes no key on to its neighbour", async (t) => {
  const computer = new Computer(t);
  computer.run("add", "a\nb");
  const page = await visit(t, (await computer.open()).url);
  await linked(page);
  await sees(page, ["a", "b"]);
  await press(page, "j");
  // The key comes in the very frame that shows the cursor on the neighbour.
  await page.evaluate(() => {
    const watcher = new MutationObserver(() => {
      if (document.querySelector("[aria-current=true] .title")?.title !== "b")
        return;
      watcher.disconnect();
      document.body.dispatchEvent(
        new KeyboardEvent("keydown", { key: "Delete", bubbles: true }),
      );
    });
    watcher.observe(document.body, { subtree: true, attributes: true });
  });
  computer.run("delete", "1");
  await isCurrent(page, "b");
  await sleep(400);
  await sees(page, ["b"]);
});

test("typing after a click on a description goes into it, and Escape takes back a half-typed title", async (t) => {
  const page = await start(t);
  await add(page, "Plan");
  await openDetail(page, "Plan");
  await field(page, "Description").fill("notes");
  await field(page, "Description").blur();
  await page.locator(".markdown p").click();
  await page.keyboard.type(" to mend");
  await press(page, "Backspace");
  await holds(field(page, "Description"), "notes to men");
  await field(page, "Title").fill("Plan B");
  await press(page, "Escape");
  await holds(field(page, "Title"), "Plan");
  await press(page, "Escape");
  await sees(page, ["Plan"]);
  assert.doesNotMatch(await row(page, "Plan").innerText(), /Today|Tomorrow/);
});

test("arrows in the selection's picker apply nothing until Enter, and a drag takes every selected card", async (t) => {
  const page = await start(t);
  await go(page, "Board");
  await addAll(page, ["a", "b", "c"]);
  const column = (status) => `[data-drop='status ${status}']`;
  await press(page, "j", "Shift+ArrowDown");
  await button(page, "Status").click();
  await changesNothing(page, () =>
    press(page, "ArrowDown", "ArrowDown", "ArrowUp"),
  );
  await press(page, "Enter");
  await sees(page, ["a", "b"], column("doing"));
  await drag(page, row(page, "b"), page.locator(column("dropped")));
  await eventually(
    async () =>
      (await page.locator(`${column("dropped")} .card`).count()) === 2,
  );
});

test("Alt and an arrow move a card, and say why not in a list that sorts itself", async (t) => {
  const page = await start(t);
  await go(page, "Board");
  await addAll(page, ["a today #One", "b #Two"]);
  await press(page, "j", "j", "Alt+ArrowUp");
  await sees(page, ["b", "a"]);
  await go(page, "Home");
  await changesNothing(page, () => press(page, "j", "Alt+ArrowDown"));
  await shows(toast(page), /sorts itself/);
});

/** Notes, as each key or press comes, which tasks the page shows it to be for. */
function watchMarks() {
  const ids = (selector) =>
    [...document.querySelectorAll(selector)].map(
      ({ dataset }) => dataset.task ?? dataset.open,
    );
  globalThis.marks = { allowed: [], current: [] };
  const note = ({ type, target }) => {
    // A picker is for what was marked when it opened.
    if (document.querySelector("#picker")) return;
    const current = [
      ...new Set(ids("[data-task][aria-current], aside[data-open]")),
    ];
    const selected = ids("[data-task].selected");
    const pressed =
      type === "pointerdown" && target.closest("[data-task]")?.dataset.task;
    const allowed = pressed ? [pressed] : selected.length ? selected : current;
    globalThis.marks = { allowed, current };
  };
  addEventListener("keydown", note, true);
  addEventListener("pointerdown", note, true);
}

const KEYS =
  "j j j k k x m t w i 1 4 ] [ s Shift+j Delete Enter Escape Escape Alt+ArrowDown".split(
    " ",
  );
const VIEWS = [
  "home",
  "tasks",
  "board",
  "gantt",
  "calendar",
  "search?q=job",
  "tasks?sort=due",
];

for (const [device, options, seed] of [
  ["keys and clicks", { viewport: { width: 1280, height: 1500 } }, 15],
  ["keys and taps", { ...PHONE, viewport: { width: 360, height: 2000 } }, 1501],
])
  test(`a random walk of ${device} changes only what is shown as current or selected`, async (t) => {
    const page = await visit(
      t,
      (await host(t)).url,
      options,
      async (context) => {
        await clockAt()(context);
        await context.addInitScript(watchMarks);
      },
    );
    const random = seeded(seed);
    const any = (all) => all[random(all.length)];
    const kinds = [
      "today",
      "tomorrow",
      "dec 27",
      "daily",
      "#Work",
      "mon #Work",
    ];
    await addAll(
      page,
      Array.from(
        { length: 18 },
        (_, place) => `job${place} ${kinds[place % 6]}`,
      ),
    );
    await returnAt(page, "2026-12-26T09:00Z");
    const hit = async (selector) => {
      const boxes = await page
        .locator(selector)
        .evaluateAll((all) =>
          all.map((own) => own.getBoundingClientRect().toJSON()),
        );
      const box = any(
        boxes.filter(
          ({ width, right }) => width && right < options.viewport.width,
        ),
      );
      const pointer = options.hasTouch
        ? page.touchscreen.tap.bind(page.touchscreen)
        : page.mouse.click.bind(page.mouse);
      if (box) await pointer(box.x + box.width / 2, box.y + box.height / 2);
    };
    const steps = [
      ...Array(9).fill(() => page.keyboard.press(any(KEYS))),
      () => hit("main .tick"),
      () => hit("main [data-task] .title"),
      () => hit("main .number"),
      () => page.evaluate((view) => (location.hash = `#/${view}`), any(VIEWS)),
      async () => {
        await page.keyboard.press("d");
        if (await dialog(page).isVisible())
          await enter(page.locator("#date-words"), `in ${2 + random(9)} days`);
      },
      async () => {
        await page.keyboard.press("Control+k");
        await enter(
          page.getByRole("combobox", { name: "Command palette" }),
          any([`job${random(18)}`, "complete or", "due tomorrow"]),
        );
      },
    ];
    let [seen, checked] = [1, 0];
    for (let step = 0; step < 220; step++) {
      await any(steps)();
      await page.evaluate(() => document.querySelector("#query")?.blur());
      // Reading the log waits its turn behind the write.
      await sleep(25);
      const changes = await changesIn(page);
      if (await dialog(page).isVisible()) await page.keyboard.press("Escape");
      const { allowed, current } = await page.evaluate(() => globalThis.marks);
      assert.ok(current.length <= 1, `step ${step}: several are current`);
      for (const { op, entities } of changes.slice(seen)) {
        const strays = entities.filter(({ id }) => !allowed.includes(id));
        assert.deepEqual(strays, [], `step ${step}: ${op}`);
        checked++;
      }
      seen = changes.length;
    }
    assert.ok(checked > 25, `only ${checked} changes were made`);
  });
