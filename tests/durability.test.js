// Nothing confirmed is lost, and both sides end up equal.
import assert from "node:assert/strict";
import {
  copyFileSync,
  mkdirSync,
  readFileSync,
  readdirSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import {
  add,
  enter,
  holds,
  host,
  linked,
  openTab,
  sees,
  shows,
  titles,
  useBrowser,
} from "./support/page.js";
import { Computer, eventually, seeded, sleep } from "./support/program.js";
import { fixture, formatOneExport } from "./support/released.js";

const visit = useBrowser(after);
const storedIds = (page) =>
  page.evaluate(async () => {
    const done = (request) =>
      new Promise(
        (resolve) => (request.onsuccess = () => resolve(request.result)),
      );
    const database = await done(indexedDB.open("handler"));
    const chunks = await done(
      database.transaction("log").objectStore("log").getAll(),
    );
    database.close();
    return chunks
      .flatMap((chunk) => chunk.bodies.map((body) => JSON.parse(body).id))
      .sort();
  });
const areEqual = (page, computer) =>
  eventually(async () =>
    assert.deepEqual(
      await storedIds(page),
      computer.sql("SELECT id FROM changes ORDER BY id").split("\n"),
    ),
  );

test("the program is killed 50 times while it writes and syncs", async (t) => {
  const computer = new Computer(t);
  const server = await computer.open();
  const page = await visit(t, server.url);
  await linked(page);
  await server.stop();
  const confirmed = [];
  const random = seeded(1);
  for (let round = 0; round < 50; round++) {
    const claude = await computer.mcp(["--sync-dir", "folder"]);
    const killed = sleep(random(150)).then(() =>
      process.kill(claude.pid, "SIGKILL"),
    );
    const typed = add(page, `page r${round}`).then(() =>
      confirmed.push(`page r${round}`),
    );
    await assert.rejects(async () => {
      for (let write = 0; ; write++) {
        await claude.call("add_task", { title: `r${round}w${write}` });
        confirmed.push(`r${round}w${write}`);
      }
    }, /closed|connected|EPIPE/i);
    await Promise.all([killed, typed]);
    assert.equal(computer.sql("PRAGMA integrity_check"), "ok");
  }
  await computer.mcp();
  await areEqual(page, computer);
  computer.run("sync");
  computer.run("sync", "--db", "second.sqlite", "--sync-dir", "folder");
  const kept = computer.titles();
  assert.deepEqual(
    confirmed.filter((title) => !kept.includes(title)),
    [],
  );
  assert.deepEqual(computer.titles(computer.path("second.sqlite")), kept);
});

test("a disk that takes no more gives an error, never a false success", async (t) => {
  const computer = new Computer(t);
  computer.run("add", "before");
  const blocks = Math.ceil(statSync(computer.db).size / 1024) + 40;
  const claude = await computer.mcp([], {
    command: [
      "bash",
      "-c",
      `trap '' XFSZ; ulimit -f ${blocks}; exec "$0" "$@"`,
      computer.program,
    ],
  });
  assert.match(
    await claude.refusal("add_task", {
      title: "too big",
      description: "x".repeat(500_000),
    }),
    /full.*nothing was saved/,
  );
  assert.match(await claude.call("add_task", { title: "small" }), /^added #2 /);
  assert.doesNotMatch(await claude.call("get_tasks"), /too big/);
  assert.equal(computer.sql("PRAGMA integrity_check"), "ok");
});

const FAULTS = {
  "aborts after its last request": () => {
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = function (...args) {
      const request = put.apply(this, args);
      if (window.isFaulty)
        request.addEventListener("success", () => this.transaction.abort());
      return request;
    };
  },
  "exceeds the quota": () => {
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = function (...args) {
      if (window.isFaulty)
        throw new DOMException(
          "The quota has been exceeded.",
          "QuotaExceededError",
        );
      return put.apply(this, args);
    };
  },
};

for (const [name, fault] of Object.entries(FAULTS)) {
  test(`an IndexedDB write that ${name} is shown as an error`, async (t) => {
    const page = await visit(t, (await host(t)).url, {}, (context) =>
      context.addInitScript(fault),
    );
    await add(page, "kept");
    await page.evaluate(() => (window.isFaulty = true));
    await enter(page.getByLabel("Add task"), "refused");
    await shows(page.getByRole("alert"), /Not saved/);
    await holds(page.getByLabel("Add task"), "refused");
    await page.getByRole("checkbox").click();
    await eventually(
      async () => !(await page.getByRole("checkbox").isChecked()),
    );
    await page.evaluate(() => (window.isFaulty = false));
    await add(page, "later");
    await page.reload();
    await sees(page, ["kept", "later"]);
  });
}

test("two tabs write at once, one of them having been frozen and deaf", async (t) => {
  const { url } = await host(t);
  const first = await visit(t, url, {}, (context) =>
    context.addInitScript(
      () => (BroadcastChannel.prototype.postMessage = () => {}),
    ),
  );
  const second = await openTab(first.context(), url);
  const lifecycle = await first.context().newCDPSession(second);
  await lifecycle.send("Page.setWebLifecycleState", { state: "frozen" });
  await add(first, "a0", "a1");
  await lifecycle.send("Page.setWebLifecycleState", { state: "active" });
  await Promise.all([
    add(first, "a2", "a3", "a4"),
    add(second, "b0", "b1", "b2"),
  ]);
  await eventually(async () => (await titles(first)).length === 8);
  await sees(second, await titles(first));
  assert.equal(
    new Set(await second.locator(".number").allTextContents()).size,
    8,
  );
});

test("an old backup is restored, and then the browser's data is cleared", async (t) => {
  const computer = new Computer(t);
  computer.run("add", "old");
  const server = await computer.open();
  const page = await visit(t, server.url);
  await add(page, "from the page");
  computer.run("add", "from the program");
  await areEqual(page, computer);
  await server.stop();
  const backups = `${computer.db}.local/backups`;
  copyFileSync(
    join(
      backups,
      readdirSync(backups).find((name) => name.startsWith("daily")),
    ),
    computer.db,
  );
  assert.doesNotMatch(computer.run("list"), /from the/);
  computer.run("add", "after the restore");
  await computer.open();
  await areEqual(page, computer);
  assert.deepEqual(computer.titles(), [
    "after the restore",
    "from the page",
    "from the program",
    "old",
  ]);

  const devtools = await page.context().newCDPSession(page);
  await page.goto("about:blank");
  await devtools.send("Storage.clearDataForOrigin", {
    origin: new URL(server.url).origin,
    storageTypes: "all",
  });
  await page.goto(server.url);
  await eventually(async () =>
    assert.deepEqual((await titles(page)).sort(), computer.titles()),
  );
});

test("a database is copied, both copies are edited, and they meet in a folder", (t) => {
  const [here, there] = [new Computer(t), new Computer(t)];
  here.run("add", "shared");
  mkdirSync(there.path(".handler"));
  copyFileSync(here.db, there.db);
  here.run("add", "here");
  there.run("add", "there");
  const folder = here.path("folder");
  for (const computer of [here, there, here])
    computer.run("sync", "--sync-dir", folder);
  assert.match(here.run("list"), /#2[a-z]+ here/);
  assert.match(
    there.refusal("done", "2"),
    /#2[a-z]+ t?here \/ #2[a-z]+ t?here/,
  );
  there.run("done", "1");
  assert.equal(
    here.run("list").split("\n").slice(0, 4).join(),
    there.run("list").split("\n").slice(0, 4).join(),
  );
  assert.match(
    here.refusal(
      "list",
      "--db",
      join(folder, "a.sqlite"),
      "--sync-dir",
      folder,
    ),
    /inside the sync folder/,
  );
});

test("a half-copied, empty or foreign file in the folder is reported, and tried again", async (t) => {
  const [here, there] = [new Computer(t), new Computer(t)];
  there.run("add", "late", "--sync-dir", "folder");
  const [name] = readdirSync(there.path("folder"));
  const whole = readFileSync(there.path("folder", name));
  mkdirSync(here.path("folder"));
  writeFileSync(here.path("folder", name), whole.subarray(0, whole.length / 2));
  writeFileSync(here.path("folder/empty.sqlite"), "");
  here.sql("CREATE TABLE changes (a)", here.path("folder/foreign.sqlite"));
  writeFileSync(here.path("folder/readme.txt"), "not ours");
  assert.equal(
    here.run("sync", "--sync-dir", "folder").match(/^not merged yet/gm).length,
    3,
  );
  const claude = await here.mcp();
  await eventually(async () =>
    assert.match(
      await claude.call("get_tasks"),
      /^0 open[^]*pending: empty.sqlite/,
    ),
  );
  writeFileSync(here.path("folder", name), whole);
  for (const bad of ["empty", "foreign"])
    rmSync(here.path(`folder/${bad}.sqlite`));
  await eventually(async () =>
    assert.match(await claude.call("get_tasks"), /#\d late$/),
  );
});

test("an export saved over another of the same size in the folder is merged again", (t) => {
  const computer = new Computer(t);
  for (const count of [1, 2]) {
    computer.run("add", "a");
    computer.run("export", "folder/copy.sqlite");
    assert.match(
      computer.run("list", "--db", "other.sqlite", "--sync-dir", "folder"),
      new RegExp(`^${count} open`),
    );
  }
});

test("a folder of many files is gathered into one, and a new device still gets everything", (t) => {
  const computer = new Computer(t);
  for (let task = 0; task < 205; task++)
    computer.run("add", `t${task}`, "--sync-dir", "folder");
  assert.ok(readdirSync(computer.path("folder")).length < 10);
  assert.match(
    computer.run("list", "--db", "new.sqlite", "--sync-dir", "folder"),
    /^205 open/,
  );
});

test("backups rotate, and one is taken before caches from another version are rebuilt", (t) => {
  const computer = new Computer(t);
  const backups = `${computer.db}.local/backups`;
  mkdirSync(backups, { recursive: true });
  for (let old = 10; old < 30; old++)
    writeFileSync(join(backups, `daily-2020-01-${old}.sqlite`), "");
  computer.run("add", "a");
  assert.equal(readdirSync(backups).length, 14);
  computer.sql("UPDATE cache_head SET version = 0; DELETE FROM cache_state");
  assert.match(computer.run("list"), /#1 a/);
  assert.match(
    computer.run(
      "import",
      join(backups, readdirSync(backups)[0]),
      "--db",
      "new.sqlite",
    ),
    /^merged 1 change/,
  );
});

test("what format 1 stored still opens whole", async (t) => {
  const expected = formatOneExport();
  const exported = (computer) => (
    computer.run("export", "all.json"),
    JSON.parse(readFileSync(computer.path("all.json")))
  );
  const [native, paired] = [new Computer(t), new Computer(t)];
  mkdirSync(native.path(".handler"));
  copyFileSync(fixture("format-1.sqlite"), native.db);
  assert.deepEqual(exported(native), expected);

  const { url } = await paired.open();
  const page = await visit(t, (await host(t)).url);
  await page.goto(new URL("/sw.js", url).href);
  await page.evaluate(
    async ({ version, stores }) => {
      const request = indexedDB.open("handler", version);
      const revived = (value) =>
        value.base64
          ? Uint8Array.from(atob(value.base64), (char) => char.charCodeAt(0))
          : value;
      request.onupgradeneeded = () => {
        for (const [name, records] of Object.entries(stores)) {
          const store = request.result.createObjectStore(name);
          records.forEach(([key, value]) => store.put(revived(value), key));
        }
      };
      await new Promise((resolve) => (request.onsuccess = resolve));
      request.result.close();
    },
    JSON.parse(readFileSync(fixture("format-1.indexeddb.json"))),
  );
  await page.goto(url);
  await eventually(() => assert.deepEqual(exported(paired), expected));
  await page.goto(new URL("/#/search?q=パスポート", url).href);
  await sees(page, ["パスポートを更新する"]);
});
