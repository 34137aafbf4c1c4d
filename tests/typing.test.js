// What is typed in the page survives a reload, other writers and damage, and undo does what it says.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import {
  add,
  button,
  field,
  go,
  holds,
  host,
  linked,
  openDetail,
  openTab,
  sees,
  set,
  shows,
  toast,
  useBrowser,
} from "./support/page.js";
import { Computer, eventually } from "./support/program.js";

const visit = useBrowser(after);
const pad = (page) => page.getByRole("textbox", { name: "Scratchpad" });

async function linkedPage(t) {
  const computer = new Computer(t);
  const page = await visit(t, (await computer.open()).url);
  await linked(page);
  return { computer, page };
}

test("a draft outlives a reload in every kind of field, and a crash", async (t) => {
  const page = await visit(t, (await host(t)).url);
  await add(page, "Pack #Home");
  await openDetail(page, "Pack");
  await set(page, "Waiting on", "a quote");
  await page.locator("main").press("d");
  await page.locator("#date-words").fill("jan 1");
  await page.reload();
  await button(page, "+ Due").click();
  await holds(page.locator("#date-words"), "jan 1");
  await page.keyboard.press("Escape");
  const address = page.url().split("#")[0];
  for (const [route, selector, text] of [
    ["home?task=1", "#field-title", "Pack the books"],
    ["home?task=1", "#field-waiting_on", "見積もり"],
    ["home?task=1", "#field-description", "two\nlines"],

    ["home?task=1", "#new-subtask", "Find tape"],
    ["scratchpad", "#scratchpad", "a thought"],
    ["settings", "#name", "me"],
    ["home", "#quick-add", "half a ta"],
  ]) {
    await page.goto(`${address}#/${route}`);
    // As a crash would have it, the box is never left.
    await page.locator(selector).evaluate((box, value) => {
      box.value = value;
      box.dispatchEvent(new Event("input", { bubbles: true }));
    }, text);
    await page.reload();
    await holds(page.locator(selector), text);
  }
  const later = await openTab(page.context(), address);
  await holds(later.locator("#quick-add"), "half a ta");
  await shows(later.locator("main"), /Pack the books/);
});

test("an append that arrives while the person types or composes joins their text", async (t) => {
  const { computer, page } = await linkedPage(t);
  computer.run("scratchpad", "--content", "買う: ");
  await go(page, "Scratchpad");
  await holds(pad(page), "買う: ");
  await pad(page).focus();
  await page.keyboard.press("End");
  const ime = await page.context().newCDPSession(page);
  await ime.send("Input.imeSetComposition", {
    text: "ぎゅうにゅう",
    selectionStart: 6,
    selectionEnd: 6,
  });
  computer.run(
    "scratchpad",
    "--append",
    "from the assistant",
    "--actor",
    "claude",
  );
  await page.getByRole("heading", { name: "Earlier versions" }).waitFor();
  await page.waitForTimeout(1_500);
  await ime.send("Input.insertText", { text: "牛乳" });
  await holds(pad(page), "買う: 牛乳\nfrom the assistant");
  await page.keyboard.type("!");
  await eventually(() =>
    assert.match(
      computer.run("scratchpad"),
      /:\n {2}買う: 牛乳!\n {2}from the assistant$/m,
    ),
  );
});

test("a new line that the person has begun stays theirs when an append takes it", async (t) => {
  const { computer, page } = await linkedPage(t);
  await go(page, "Scratchpad");
  await pad(page).focus();
  await page.keyboard.type("milk\n");
  await eventually(() => assert.match(computer.run("scratchpad"), /milk/));
  computer.run("scratchpad", "--append", "from the assistant");
  await holds(pad(page), "milk\nfrom the assistant\n");
  await page.keyboard.type("eggs");
  await holds(pad(page), "milk\nfrom the assistant\neggs");
});

test("typing goes on when the task is deleted meanwhile, and comes back with it", async (t) => {
  const { computer, page } = await linkedPage(t);
  computer.run("add", "Doomed");
  await openDetail(page, "Doomed");
  await field(page, "Description").focus();
  computer.run("delete", "2");
  await sees(page, []);
  await page.keyboard.type("six extra");
  await field(page, "Description").blur();
  await shows(page.getByRole("complementary"), /What you were typing is kept/);
  await button(page, "Restore").click();
  await eventually(() =>
    assert.match(
      computer.run("show", "2"),
      /^#2 Doomed\nDescription:\n {2}six extra\n/,
    ),
  );
});

test("a conflict shows both versions, keeps either or both, and comes back on undo", async (t) => {
  const { computer, page } = await linkedPage(t);
  computer.run("add", "Plan", "--description", "base", "--project", "Home");
  computer.run("export", "other.sqlite");
  for (const [side, db] of [
    ["left", computer.db],
    ["right", "other.sqlite"],
  ]) {
    computer.run(
      "update",
      "2",
      "--description",
      side,
      "--db",
      db,
      "--actor",
      side,
    );
    computer.run("project", "Home", "--goal", side, "--db", db);
  }
  computer.run("import", "other.sqlite");
  await openDetail(page, "Plan");
  const conflict = page.locator("aside .conflict");
  for (const [choice, text] of [
    ["Keep this instead", "left"],
    ["Keep what is shown", "right"],
    ["Keep both", "left\nright"],
  ]) {
    await shows(conflict, /m · right\s+right[^]*m · left\s+left/);
    await button(page, choice).click();
    await conflict.waitFor({ state: "detached" });
    await holds(field(page, "Description"), text);
    await button(toast(page), "Undo").click();
  }
  await page.goto(`${page.url().split("#")[0]}#/projects?project=Home`);
  await button(page, "Keep this instead").click();
  await holds(page.getByLabel("Goal"), "left");
});

test("a description's earlier versions can be read and brought back", async (t) => {
  const { computer, page } = await linkedPage(t);
  computer.run("add", "Plan", "--description", "we chose Stripe");
  computer.run("update", "2", "--description", "");
  await openDetail(page, "Plan");
  await page.locator("aside summary").first().click();
  await page
    .locator("aside")
    .getByRole("link", { name: /m · You/ })
    .click();
  await button(page, "Restore this version").click();
  await holds(field(page, "Description"), "we chose Stripe");
});

test("history shows one change as one, and undoes one line of it or all", async (t) => {
  const { computer, page } = await linkedPage(t);
  computer.run("add", "a\nb\nc", "--due", "2027-01-04");
  computer.run("update", "2,4,6", "--due", "+1w");
  await go(page, "History");
  const change = page.locator(".together", { hasText: "→" }).last();
  await shows(change, /One change to 3 items/);
  await change
    .locator(".part", {
      has: page.getByRole("link", { name: "b", exact: true }),
    })
    .getByRole("button")
    .click();
  const dues = () =>
    computer.sql(
      "SELECT group_concat(substr(due, 9)) FROM (SELECT due FROM tasks ORDER BY number)",
    );
  await eventually(() => assert.equal(dues(), "11,04,11"));
  await button(change, "Undo all").click();
  await eventually(() => assert.equal(dues(), "04,04,04"));
});

test("z takes back text edits too, across a reload", async (t) => {
  const page = await visit(t, (await host(t)).url);
  await add(page, "A", "B");
  await openDetail(page, "B");
  await field(page, "Description").fill("notes");
  await field(page, "Description").blur();
  await shows(page.locator(".markdown"), /notes/);
  await page.reload();
  await holds(field(page, "Description"), "notes");
  await page.locator("main").focus();
  await page.keyboard.press("z");
  await shows(toast(page), /Undid the change to “B”\s+Description edited/);
  await page.keyboard.press("z");
  await sees(page, ["A"]);
});

test("a damaged change in IndexedDB is mended, or reported until sync brings it back", async (t) => {
  const computer = new Computer(t);
  const server = await computer.open();
  const page = await visit(t, server.url);
  await add(page, "milk", "eggs", "tea");
  await eventually(() => computer.titles().length === 3);
  await page.evaluate(() => navigator.serviceWorker.ready.then(() => {}));
  await server.stop();
  await page.evaluate(async () => {
    const done = (request) =>
      new Promise(
        (resolve) => (request.onsuccess = () => resolve(request.result)),
      );
    const database = await done(indexedDB.open("handler"));
    const log = database.transaction("log", "readwrite").objectStore("log");
    const chunk = await done(log.get(3));
    chunk.bodies = chunk.bodies.map((body) =>
      body.replace("milk", "milo").replace("eggs", "EGGS"),
    );
    await done(log.put(chunk, 3));
    database.close();
  });
  await page.reload();
  await sees(page, ["milk", "tea"]);
  await shows(page.locator(".banner"), /changes lost: 1/);
  await computer.open();
  await sees(page, ["milk", "eggs", "tea"]);
  await shows(page.locator(".banner"), /Nothing was lost/);
});

test("a last record that is gone from IndexedDB is reported", async (t) => {
  const page = await visit(t, (await host(t)).url);
  await add(page, "milk", "eggs");
  await page.evaluate(async () => {
    const request = indexedDB.open("handler");
    await new Promise((resolve) => (request.onsuccess = resolve));
    const transaction = request.result.transaction("log", "readwrite");
    transaction.objectStore("log").put("junk", 2);
    await new Promise((resolve) => (transaction.oncomplete = resolve));
    request.result.close();
  });
  await page.reload();
  await shows(page.locator(".banner"), /changes lost: 2/);
  await button(page, "Dismiss").click();
  await add(page, "tea");
  await page.reload();
  await sees(page, ["tea"]);
  assert.equal(await page.locator(".banner").count(), 0);
});
