// The main stories in Firefox, and in WebKit, which iPhones use.
import assert from "node:assert/strict";
import { test } from "node:test";
import { firefox, webkit } from "./support/drivers.js";
import { Computer, day, eventually, sleep } from "./support/program.js";
import { coveredControls } from "./support/reach.js";

/** A person at a browser, whose page is linked to a program. */
async function sitAt(t, launch, width) {
  const computer = new Computer(t);
  const browser = await launch(t, computer);
  await browser.resize(width, 800);
  const texts = (selector) =>
    browser.run(
      (selector) =>
        [...document.querySelectorAll(selector)].map((own) =>
          own.textContent.trim(),
        ),
      selector,
    );
  // Where it is, once nothing else would take a click there.
  const point = (selector, text = "") =>
    eventually(() =>
      browser.run(
        (selector, text) => {
          const all = [...document.querySelectorAll(selector)];
          const element = all.find((own) =>
            (own.ariaLabel ?? own.textContent).includes(text),
          );
          element?.scrollIntoView({ block: "nearest" });
          const { x, y, width, height } =
            element?.getBoundingClientRect() ?? {};
          const at = { x: x + width / 2, y: y + height / 2 };
          return (
            Boolean(width) &&
            element.contains(document.elementFromPoint(at.x, at.y)) &&
            at
          );
        },
        selector,
        text,
      ),
    );
  const person = {
    ...browser,
    computer,
    point,
    click: async (selector, text) =>
      browser.stroke(await point(selector, text)),
    reads: (selector, expected) =>
      eventually(async () => {
        const found = await texts(selector);
        if (Array.isArray(expected)) assert.deepEqual(found, expected);
        else assert.match(found.join(), expected);
      }),
    async add(line, title) {
      await person.click("#quick-add");
      await browser.type(line);
      await browser.press("Enter");
      await person.reads(".toast", new RegExp(`Added “${title}”`));
    },
    stores: (query, expected) =>
      eventually(() => assert.equal(computer.sql(query), expected)),
  };
  await browser.goto((await computer.open()).url);
  await point("#quick-add");
  return person;
}

const DUES =
  "SELECT group_concat(due, ' ') FROM (SELECT due FROM tasks ORDER BY number)";

for (const [name, launch] of Object.entries({
  Firefox: firefox,
  WebKit: webkit,
})) {
  const skip = name === "WebKit" && process.platform !== "linux";

  test(
    `in ${name}, at a desk: keys, pickers, a drag, an assistant and a reload`,
    { skip },
    async (t) => {
      const person = await sitAt(t, launch, 1280);
      person.computer.run(
        "add",
        "a\nb\nc",
        "--due",
        day(-2),
        "--actor",
        "claude",
      );
      await person.reads("main .row .title", ["a", "b", "c"]);
      await person.click("h1");
      for (const title of ["a", "b", "c"]) {
        await person.press("j");
        await person.reads("main [aria-current] .title", [title]);
        await person.press("m");
        await person.reads(".toast", new RegExp(`Updated “${title}”`));
      }
      await person.stores(DUES, [1, 1, 1].map(day).join(" "));

      await person.add("Pack #Move", "Pack");
      await person.click("main .title", "b");
      await person.press("d");
      await person.type("in 5 days");
      await person.press("Enter");
      await person.stores(DUES, [1, 5, 1].map(day).join(" "));
      await person.click("#field-description");
      await person.type("see https://example.com/x");
      await person.click("aside button", "Project");
      await person.click("[role=option]", "Move");
      await person.reads("#field-project .value", ["Move"]);
      await person.reads(".markdown a", ["https://example.com/x"]);
      await person.click("aside button", "Close");

      await person.click(".sidebar a", "Board");
      const from = await person.point(".card .title", "Pack");
      const to = await person.point("[data-drop='status doing'] .hint");
      await person.stroke(from, { x: from.x + 30, y: from.y }, to);
      await person.reads("[data-drop='status doing'] .title", ["Pack"]);
      await person.reload();
      await person.reads("[data-drop='status doing'] .title", ["Pack"]);
      await person.stores(
        "SELECT title FROM tasks WHERE status = 'doing'",
        "Pack",
      );
    },
  );

  test(
    `in ${name}, at a phone's width: tabs, a double tap, the month, and nothing covered`,
    { skip },
    async (t) => {
      const person = await sitAt(t, launch, 480);
      await person.add("Bins daily", "Bins");
      await person.add("Milk today", "Milk");
      const tick = await person.point(".tick", "Bins");
      await person.stroke(tick);
      await person.stroke(tick);
      await person.reads(".toast", /Completed “Bins”/);
      await sleep(500);
      await person.stores(DUES, `${day(1)} ${day(0)}`);
      await person.stores(
        "SELECT count(*) FROM tasks WHERE status = 'done'",
        "0",
      );

      const nothingIsCovered = () =>
        eventually(async () =>
          assert.deepEqual((await person.run(coveredControls)).covered, []),
        );
      await nothingIsCovered();
      await person.click(".tabs a", "Calendar");
      await person.reads("main .row .title", ["Milk"]);
      await person.click("main .title", "Milk");
      await nothingIsCovered();
      await person.click("#field-due");
      await nothingIsCovered();
      await person.click(".usual-days button", "Tomorrow");
      await person.reads("#field-due .value", ["Tomorrow"]);
      await person.click(".tabs button");
      await person.click("dialog a", "History");
      await person.reads(".change", /Milk/);
    },
  );
}
