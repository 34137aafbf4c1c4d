// An erased secret is in no byte of any file or browser store that Handler keeps.
import assert from "node:assert/strict";
import {
  copyFileSync,
  readFileSync,
  readdirSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import {
  add,
  button,
  field,
  go,
  holds,
  linked,
  openDetail,
  openTab,
  sees,
  shows,
  useBrowser,
} from "./support/page.js";
import { Computer, eventually } from "./support/program.js";

const SECRET = "hunter2-合言葉";
const visit = useBrowser(after);

const filesWithSecret = (computer) =>
  readdirSync(computer.home, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name))
    .filter((path) => readFileSync(path).includes(SECRET));

const pageHoldsSecret = (page) =>
  page.evaluate(async (secret) => {
    const done = (request) =>
      new Promise(
        (resolve) => (request.onsuccess = () => resolve(request.result)),
      );
    const database = await done(indexedDB.open("handler"));
    const stored = [{ ...localStorage }, { ...sessionStorage }];
    for (const name of database.objectStoreNames)
      stored.push(
        await done(database.transaction(name).objectStore(name).getAll()),
      );
    database.close();
    const readable = (_, value) =>
      value instanceof Uint8Array
        ? new TextDecoder().decode(value)
        : typeof value === "bigint"
          ? 0
          : value;
    return JSON.stringify(stored, readable).includes(secret);
  }, SECRET);

test("erase reaches the backups, the folder, a repaired file and another device", (t) => {
  const [here, there, outside] = [
    new Computer(t),
    new Computer(t),
    new Computer(t),
  ];
  const folder = here.path("folder");
  here.run(
    "add",
    SECRET,
    "--description",
    `${SECRET} `.repeat(900),
    "--tags",
    SECRET,
    "--sync-dir",
    folder,
  );
  here.run("add", "kept");
  here.run("scratchpad", "--content", `milk\n${SECRET}`);
  here.run("scratchpad", "--content", "milk");
  here.run("delete", "2");
  there.run("sync", "--sync-dir", folder);
  here.run("export", outside.path("old.sqlite"));
  writeFileSync(here.db, readFileSync(here.db).fill(0, 0, 50));
  here.run("repair");

  assert.match(here.refusal("erase", "2"), /Nothing was erased.*--yes/);
  const reply = here.run("erase", "2", "scratchpad", "--yes");
  assert.match(reply, /erased #2 for good[^]*exported files/);
  assert.deepEqual(filesWithSecret(here), []);
  assert.notDeepEqual(filesWithSecret(there), []);
  there.run("sync");
  assert.deepEqual(filesWithSecret(there), []);

  copyFileSync(outside.path("old.sqlite"), join(folder, "old.sqlite"));
  here.run("import", outside.path("old.sqlite"));
  for (const computer of [here, there]) {
    assert.match(computer.run("history"), /#2 \(erased\) {2}erased for good/);
    assert.match(computer.run("scratchpad"), /:\n {2}milk$/m);
    assert.match(computer.run("list"), /^1 open[^]*#4 kept/);
    assert.deepEqual(filesWithSecret(computer), []);
    computer.run("doctor");
  }
});

test("a repair after an erasure keeps the damaged file as it found it", (t) => {
  const computer = new Computer(t);
  computer.run("add", `${SECRET}\nkept`);
  computer.run("erase", "1", "--yes");
  const damaged = readFileSync(computer.db).fill(0, 0, 50);
  writeFileSync(computer.db, damaged);
  assert.match(computer.refusal("list"), /handler repair/);
  const aside = computer.run("repair").match(/set aside: (.*)/)[1];
  assert.match(computer.run("list"), /#2 kept/);
  assert.deepEqual(readFileSync(aside), damaged);
});

test("the page erases after asking, in every tab and across the link", async (t) => {
  const computer = new Computer(t);
  computer.run("add", SECRET);
  // Enough for the page to keep a snapshot.
  computer.run("add", "filler\n".repeat(120), "--status", "dropped");
  const page = await visit(t, (await computer.open()).url);
  await linked(page);
  const other = await openTab(page.context(), page.url());
  await add(page, "kept");
  await openDetail(page, SECRET);
  await field(page, "New subtask").fill(SECRET);
  await button(page, "Erase for good…").click();
  await button(page, "Cancel").click();
  assert.ok(await pageHoldsSecret(page));
  await button(page, "Erase for good…").click();
  await button(page, "Erase for good").click();
  await shows(page.getByRole("complementary"), /erased for good/);
  await sees(other, ["kept"]);
  await eventually(async () => !(await pageHoldsSecret(page)));
  await eventually(() => assert.deepEqual(filesWithSecret(computer), []));

  await go(page, "Scratchpad");
  const pad = page.getByRole("textbox", { name: "Scratchpad" });
  for (const text of [`milk\n${SECRET}`, "milk"]) {
    computer.run("scratchpad", "--content", text);
    await holds(pad, text);
  }
  // As a tab that crashed before the secret was removed would have left it.
  await page.evaluate((secret) => {
    const key = "handler.draft:00000000-0000-0000-0000-000000000002:scratchpad";
    localStorage.setItem(`${key}:base`, `milk\n${secret}`);
    localStorage.setItem(key, `oat milk\n${secret}`);
  }, SECRET);
  computer.run("erase", "scratchpad", "--yes");
  await eventually(async () => !(await pageHoldsSecret(page)));
  await page.reload();
  await holds(pad, "oat milk");
});
