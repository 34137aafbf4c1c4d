// Moving in and out, on the command line and in the page. Each format's details are tested in core/formats.
import assert from "node:assert/strict";
import { readFileSync, truncateSync, writeFileSync } from "node:fs";
import { after, test } from "node:test";
import ICAL from "ical.js";
import {
  button,
  download,
  go,
  host,
  sees,
  shows,
  useBrowser,
} from "./support/page.js";
import { Computer, ROOT, day } from "./support/program.js";

const visit = useBrowser(after);
const TABLE =
  "Step,Owner,Wanted by,Status\nPaint the fence,me,03/04/2031,Done\n,nobody,,\nOil the gate,me,05/06/2031,In progress\n";
/** タスク名 and 請求書, in Shift_JIS. */
const SHIFT_JIS = Buffer.from("835e8358834e96bc0d0a90bf8b818f910d0a", "hex");

test("an import is previewed, is all or nothing, adds nothing twice, and is undone at once", (t) => {
  const computer = new Computer(t);
  writeFileSync(computer.path("plan.csv"), TABLE);
  const args = [
    "import",
    "plan.csv",
    "--map",
    "Step=title",
    "--map",
    "Wanted by=due",
  ];
  assert.match(
    computer.refusal(...args),
    /line 2: In "03\/04\/2031" the day and the month can't be told apart.*--date-order/,
  );
  args.push("--date-order", "dmy");
  assert.match(
    computer.run(...args, "--dry-run"),
    /Wanted by=due[^]*Paint the fence \|.*done.*2031-04-03[^]*would import 2 tasks/,
  );
  assert.equal(computer.sql("SELECT count(*) FROM changes"), "0");

  const reply = computer.run(...args);
  assert.match(
    reply,
    /^imported 2 tasks \| done 1, skipped 1 \[r:\w+\]\nline 3: skipped: it has no title$/,
  );
  assert.match(computer.run(...args), /^unchanged .*already here 2/);
  assert.match(
    computer.run("show", "2"),
    /doing due 2031-06-05[^]*Owner: me\nOrigin: .*imported from plan.csv/,
  );
  assert.doesNotMatch(computer.run("report"), /Activity/);
  assert.match(computer.run("trends"), /added 0, done 0/);
  computer.run("undo", reply.match(/r:(\w+)/)[1]);
  assert.match(computer.run("list", "--status", "all"), /^0 tasks/);
  assert.match(computer.run(...args), /^imported 2 tasks/);
});

test("bytes that are not UTF-8 name the option, and a file past the limit is refused", (t) => {
  const computer = new Computer(t);
  writeFileSync(computer.path("excel.csv"), SHIFT_JIS);
  assert.match(
    computer.refusal("import", "excel.csv"),
    /--encoding: shift_jis/,
  );
  computer.run("import", "excel.csv", "--encoding", "shift_jis");
  assert.deepEqual(computer.titles(), ["請求書"]);
  for (const [name, size, why] of [
    ["big.csv", 101 * 2 ** 20, /100 MB/],
    ["big.sqlite", 1025 * 2 ** 20, /1 GB/],
  ]) {
    writeFileSync(computer.path(name), "");
    truncateSync(computer.path(name), size);
    assert.match(computer.refusal("import", name), why);
  }
});

test("an independent parser reads the iCalendar exports", (t) => {
  const computer = new Computer(t);
  const title = `Commas, semicolons; a \\ and ${"長い題名 ".repeat(30)}end`;
  computer.run(
    "add",
    title,
    "--due",
    "2031-01-31",
    "--repeat",
    "毎月末",
    "--description",
    "one\nEND:VTODO",
    "--tags",
    "a,b",
    "--priority",
    "1",
  );
  computer.run("add", "Dentist", "--due", "2031-02-03 15:00", "--parent", "1");
  const read = (kind, ...flags) => {
    computer.run("export", "out.ics", ...flags);
    const text = readFileSync(computer.path("out.ics"), "utf8");
    assert.ok(
      text.split("\r\n").every((line) => Buffer.byteLength(line) <= 75),
    );
    return new ICAL.Component(ICAL.parse(text)).getAllSubcomponents(kind);
  };
  const [rent, dentist] = read("vtodo");
  const values = (todo, ...names) =>
    names.map((name) =>
      todo
        .getAllProperties(name)
        .map((property) => property.getFirstValue())
        .join(),
    );
  assert.deepEqual(
    values(rent, "summary", "description", "due", "categories", "priority"),
    [title, "one\nEND:VTODO", "2031-01-31", "a,b", "1"],
  );
  assert.deepEqual(values(dentist, "due", "related-to"), [
    "2031-02-03T15:00:00",
    ...values(rent, "uid"),
  ]);
  const occurrences = new ICAL.Event(
    read("vevent", "--format", "events")[0],
  ).iterator();
  assert.deepEqual(
    [1, 2, 3].map(() => String(occurrences.next())),
    ["2031-01-31", "2031-02-28", "2031-03-31"],
  );
});

test("exporting onto a Handler file merges", (t) => {
  const computer = new Computer(t);
  computer.run("add", "theirs", "--db", "other.sqlite");
  computer.run("add", "mine");
  computer.run("export", "other.sqlite");
  assert.deepEqual(computer.titles(computer.path("other.sqlite")), [
    "mine",
    "theirs",
  ]);
  assert.match(
    computer.run("import", "other.sqlite"),
    /^merged 1 change \(user 1\), new tasks 1$/,
  );
});

test("in the page, a dropped table is previewed, mapped by hand, imported and exported", async (t) => {
  const page = await visit(t, (await host(t)).url);
  await page.evaluate((table) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([table], "plan.csv"));
    document.body.dispatchEvent(
      new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }),
    );
  }, TABLE);
  await shows(page.getByRole("table"), /Paint the fence/);
  await page.getByLabel("Wanted by").selectOption("due");
  await shows(page.locator(".tile"), /can't be told apart/);
  await page.getByLabel("Date order").selectOption("mdy");
  await shows(page.getByRole("table"), /May 6, 2031/);
  await button(page, "Import").click();
  await shows(page.locator("main"), /Imported 2 tasks[^]*Line 3: skipped/);
  const file = await download(
    page,
    "CSV for Excel",
    new Computer(t).path("tasks.csv"),
  );
  assert.match(
    readFileSync(file, "utf8"),
    /^\ufeff"Title",.*\r\n"Paint the fence","","done"/,
  );

  await page
    .getByLabel("Choose a file")
    .setInputFiles({ name: "excel.csv", mimeType: "", buffer: SHIFT_JIS });
  await page.getByLabel("Encoding").selectOption("shift_jis");
  await button(page, "Import").click();
  await shows(page.locator(".toast"), /Imported 1 task/);
  await go(page, "Home");
  await sees(page, ["Oil the gate", "請求書"]);
  await button(page, "Undo").click();
  await sees(page, ["Oil the gate"]);
});

test("in the page, a workbook's sheet and title are chosen in the preview", async (t) => {
  const page = await visit(t, (await host(t)).url);
  await go(page, "Import and export");
  await page
    .getByLabel("Choose a file")
    .setInputFiles(`${ROOT}tests/fixtures/two-sheets.xlsx`);
  await shows(page.locator(".tile"), /several sheets/);
  await page.getByLabel("Sheet").selectOption("作業");
  await shows(
    page.locator(".tile"),
    /塀を塗る[^]*Which column holds the title/,
  );
  assert.equal(await button(page, "Import").count(), 0);
  await page.getByLabel("なにを").selectOption("title");
  await shows(page.getByRole("table"), /塀を塗る.*Apr 3, 2031[^]*門に油をさす/);
  await button(page, "Import").click();
  await shows(page.locator("main"), /Imported 2 tasks/);
});

test("an import of several instalments is one sound change, the same on another device, and one undo", (t) => {
  const computer = new Computer(t);
  const rows = Array.from(
    { length: 4500 },
    (_, n) => `Task ${n},P${n % 3},${n % 10 ? "" : `Task ${n + 1}`}`,
  );
  writeFileSync(
    computer.path("many.csv"),
    ["Title,Project,Parent", ...rows].join("\n"),
  );
  computer.run("add", "Earlier");
  const reply = computer.run("import", "many.csv");
  assert.match(reply, /^imported 4500 tasks \| new projects 3/);
  assert.equal(computer.sql("SELECT count(*) FROM changes"), "2");
  assert.match(computer.run("show", "4492"), /Task 4490[^]*#4493/);

  computer.run("import", computer.db, "--db", "other.sqlite");
  for (const query of [
    "SELECT count(*), sum(length(state)) FROM cache_state",
    "SELECT * FROM (SELECT count(*), min(rowid), max(rowid) FROM cache_events), (SELECT count(*) FROM cache_keys)",
    "SELECT hex(head) FROM cache_head",
  ]) {
    assert.equal(
      computer.sql(query),
      computer.sql(query, computer.path("other.sqlite")),
    );
  }
  computer.run("undo", reply.match(/r:(\w+)/)[1]);
  assert.deepEqual(computer.titles(), ["Earlier"]);
});

test("in the page, a file's business days are the person's own", async (t) => {
  const page = await visit(t, (await host(t)).url);
  await go(page, "Import and export");
  const choose = (name, text) =>
    page
      .getByLabel("Choose a file")
      .setInputFiles({ name, mimeType: "", buffer: Buffer.from(text) });
  const first = day(0).replaceAll("-", "");
  await choose(
    "leave.ics",
    `BEGIN:VEVENT\nSUMMARY:Leave\nDTSTART;VALUE=DATE:${first}\nDURATION:P40D\nEND:VEVENT`,
  );
  await page.getByLabel("Format").selectOption("days-off");
  await shows(page.locator(".tile"), /Day off[^]*Leave[^]*Days off: 40/);
  await button(page, "Import").click();
  await shows(page.locator(".toast"), /Imported/);
  await choose("a.csv", "Title,Due\nBack at work,next business day");
  const taken = page.locator(".tile", { hasText: "and taken as" });
  const [, due] = (await taken.innerText()).match(/taken as ([\d-]+)/);
  assert.ok(due >= day(40) && due <= day(42), due);
});
