// The main stories in Firefox, and in WebKit, which iPhones use.
import assert from "node:assert/strict";
import { test } from "node:test";
import { firefox, webkit } from "./support/drivers.js";
import { sitAt } from "./support/person.js";
import { day, eventually, sleep } from "./support/program.js";
import { coveredControls } from "./support/reach.js";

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
