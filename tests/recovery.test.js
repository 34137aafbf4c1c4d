// Damage is found, contained and mended, and no advice or rotation loses data.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import {
  cpSync,
  existsSync,
  readFileSync,
  readdirSync,
  renameSync,
  rmSync,
  statSync,
  truncateSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { Computer, day, eventually, seeded } from "./support/program.js";
import { fixture, formatOneExport } from "./support/released.js";

const backups = (computer) => `${computer.db}.local/backups`;
const doctor = (computer) => computer.try(["doctor"]);

/** Makes today's backup an earlier day's, so that the next command takes another. */
function endDay(computer, date) {
  renameSync(
    join(backups(computer), `daily-${day(0)}.sqlite`),
    join(backups(computer), `daily-${date}.sqlite`),
  );
}

/** Changes bytes as a disk would: the file's size and time stay. */
function spoil(path, from, to) {
  const { atime, mtime } = statSync(path);
  const bytes = readFileSync(path);
  assert.ok(bytes.includes(from));
  for (let at; (at = bytes.indexOf(from)) >= 0;) bytes.write(to, at);
  writeFileSync(path, bytes);
  utimesSync(path, atime, mtime);
}

/** A `sqlite3` shell in the middle of a transaction. */
async function midWrite(t, computer, sql) {
  const shell = spawn("sqlite3", [computer.db]);
  t.after(() => shell.kill("SIGKILL"));
  shell.stdin.write(`${sql}; SELECT 'begun';\n`);
  await once(shell.stdout, "data");
  return shell;
}

test("random flips and cuts leave a database right, or reported and then repaired", (t) => {
  const computer = new Computer(t);
  for (let task = 1; task <= 12; task++) {
    const notes = `メモ ${task} `.repeat(task === 3 ? 900 : 3);
    computer.run(
      "add",
      `task ${task}`,
      "--due",
      `2027-01-${10 + task}`,
      "--project",
      `P${task % 2}`,
      "--description",
      notes,
    );
  }
  computer.run("done", "2,5");
  computer.run("update", "4", "--after", "1", "--tags", "x");
  // A cut is mended from the backup. A flip must be mended without one.
  rmSync(backups(computer), { recursive: true });
  computer.run("list");
  const [live, sound] = [computer.path(".handler"), computer.path("sound")];
  cpSync(live, sound, { recursive: true });
  const readings = () =>
    [
      ["list"],
      ["list", "--status", "done"],
      ["show", "4"],
      ["history"],
      ["search", "メモ 7"],
    ].map((args) => computer.run(...args));
  const log = () => computer.sql("SELECT body FROM changes ORDER BY id");
  const expected = [readings(), log()];
  const used = [...readFileSync(computer.db).entries()]
    .filter(([, byte]) => byte)
    .map(([at]) => at);

  const random = seeded(11);
  let reported = 0;
  for (let round = 0; round < 120; round++) {
    rmSync(live, { recursive: true });
    cpSync(sound, live, { recursive: true });
    const at = used[random(used.length)];
    if (round % 6 === 0) truncateSync(computer.db, at);
    else {
      const bytes = readFileSync(computer.db);
      bytes[at] ^= 1 << random(8);
      writeFileSync(computer.db, bytes);
      rmSync(backups(computer), { recursive: true });
    }
    const { status, stdout } = doctor(computer);
    if (status !== 0) {
      reported++;
      assert.match(stdout, /handler repair/, `round ${round}`);
      computer.run("repair");
      assert.equal(doctor(computer).status, 0, `round ${round}`);
    }
    assert.deepEqual([readings(), log()], expected, `round ${round}`);
  }
  assert.ok(reported > 60, `${reported}`);
});

test("after a kill in the middle of a write, doctor rolls it back and says intact", async (t) => {
  const computer = new Computer(t);
  computer.run("add", "kept");
  const shell = await midWrite(
    t,
    computer,
    "PRAGMA cache_size = 1; BEGIN; UPDATE changes SET body = randomblob(900000)",
  );
  shell.kill("SIGKILL");
  await once(shell, "close");
  assert.ok(existsSync(`${computer.db}-journal`));
  assert.match(computer.run("doctor"), /is intact, with 1 change/);
  assert.match(computer.run("repair"), /^unchanged/);
});

test("a locked database is waited for aloud, is no damage, and holds up no handshake", async (t) => {
  const computer = new Computer(t);
  computer.run("add", "a");
  await midWrite(t, computer, "BEGIN EXCLUSIVE");
  const claude = await computer.mcp();
  assert.ok((await claude.client.listTools()).tools.length > 0);
  const { stdout, stderr } = doctor(computer);
  assert.match(stderr, /^Waiting for another program/);
  assert.match(stdout, /keeps the database locked/);
  assert.doesNotMatch(stdout, /damaged|repair/);
});

test("a damaged change is reported at once, spoils no backup, and comes back from one", (t) => {
  const computer = new Computer(t);
  computer.run("add", "Renew passport");
  endDay(computer, day(-40));
  spoil(computer.db, "Renew passport", "Renew PASSPORT");
  for (let ago = 20; ago > 0; ago--) {
    assert.match(
      computer.run("add", `day ${ago}`),
      /1 damaged change.*handler repair/,
    );
    endDay(computer, day(-ago));
  }
  assert.match(computer.run("export", "all.sqlite"), /exported 20 changes/);
  assert.match(doctor(computer).stdout, /FAULT.*1 damaged change/);
  const report = computer.run("repair");
  assert.match(
    report,
    /came back from backups: 1.*\nnothing was lost\nset aside: /,
  );
  assert.ok(existsSync(report.match(/set aside: (.*)/)[1]));
  assert.match(
    computer.run("search", "renew"),
    /^1 match.*\n#1\w* Renew passport$/,
  );
});

test("repair says which change no copy had", (t) => {
  const computer = new Computer(t);
  computer.run("add", "first");
  const receipt = computer.run("add", "only here").match(/\[r:\w+\]/)[0];
  spoil(computer.db, "only here", "ONLY HERE");
  const report = computer.run("repair");
  assert.match(report, /did not come back: 1/);
  assert.ok(report.includes(`${receipt} ${day(0)}`), report);
  assert.match(computer.run("list"), /^1 open.*\n.*\n#1 first$/);
});

for (const [name, lose] of Object.entries({
  emptied: truncateSync,
  deleted: rmSync,
})) {
  test(`a database that is ${name} says that its backups hold more, and they stay`, (t) => {
    const computer = new Computer(t);
    computer.run("add", "precious");
    endDay(computer, day(-30));
    lose(computer.db);
    assert.match(doctor(computer).stdout, /FAULT.*backups hold more/);
    for (let ago = 20; ago > 0; ago--) {
      assert.match(computer.run("add", "since"), /backups hold more/);
      endDay(computer, day(-ago));
    }
    assert.match(computer.run("repair"), /may not have come back/);
    assert.match(computer.run("list"), /^21 open[^]*precious/);
    assert.doesNotMatch(computer.run("list"), /warning/);
  });
}

test("the day's backup comes before its first write, and backups rank by what they hold", (t) => {
  const computer = new Computer(t);
  computer.run("add", "a");
  endDay(computer, "2099-01-01");
  computer.run("add", "b");
  endDay(computer, day(-1));
  computer.run("delete", "1");
  const todays = join(backups(computer), `daily-${day(0)}.sqlite`);
  assert.match(
    computer.run("doctor"),
    new RegExp(`latest backup: daily-${day(0)}`),
  );
  computer.run("import", todays, "--db", "restored.sqlite");
  assert.match(computer.run("list", "--db", "restored.sqlite"), /^2 open/);
});

test("one bad change in a file is skipped and reported, and the rest is merged", (t) => {
  const computer = new Computer(t);
  computer.run("add", "spoilt");
  computer.run("add", "whole");
  computer.run("export", "copy.sqlite");
  spoil(computer.path("copy.sqlite"), "spoilt", "SPOILT");
  assert.match(
    computer.run("import", "copy.sqlite", "--db", "new.sqlite"),
    /^merged 1 change[^]*skipped: 1/,
  );
});

for (const [name, date] of [
  ["one bit", "2027-01-14"],
  ["several", "2031-11-11"],
]) {
  test(`a folder file with ${name} flipped is noticed, and both devices end up right`, (t) => {
    const [here, there] = [new Computer(t), new Computer(t)];
    const folder = here.path("folder");
    here.run("add", "a", "--due", "2027-01-15", "--sync-dir", folder);
    spoil(join(folder, readdirSync(folder)[0]), "2027-01-15", date);
    assert.match(there.run("sync", "--sync-dir", folder), /damaged/);
    for (const computer of [here, there]) computer.run("sync");
    for (const computer of [here, there]) {
      assert.equal(computer.sql("SELECT due FROM tasks"), "2027-01-15");
      assert.equal(doctor(computer).status, 0);
    }
  });
}

test("gathering a folder's files into one loses nothing to a damaged database", (t) => {
  const computer = new Computer(t);
  computer.run("add", "the first", "--sync-dir", "folder");
  computer.run("done", "2");
  // Nothing reads this change again until the files are gathered.
  computer.sql(
    "UPDATE changes SET body = replace(body, 'the first', 'THE FIRST'); DELETE FROM cache_events WHERE place < 2 << 24",
  );
  for (let task = 0; task < 203; task++) computer.run("add", `t${task}`);
  assert.ok(readdirSync(computer.path("folder")).length < 10);
  computer.run("sync", "--db", "new.sqlite", "--sync-dir", "folder");
  const titles = computer.titles(computer.path("new.sqlite"));
  assert.deepEqual([titles.length, titles.at(-1)], [204, "the first"]);
});

test("what a killed writer left behind is cleared or ignored", async (t) => {
  const computer = new Computer(t);
  computer.run("add", "a", "--sync-dir", "folder");
  const parts = [
    computer.path("folder/.handler-x.part"),
    join(backups(computer), ".handler-y.part"),
  ];
  for (const part of parts) {
    writeFileSync(part, "half");
    utimesSync(part, 0, 0);
  }
  writeFileSync(
    computer.path(`folder/handler-${crypto.randomUUID()}.sqlite`),
    "",
  );
  endDay(computer, day(-1));
  assert.equal(computer.try(["add", "b"]).stderr, "");
  assert.deepEqual(parts.filter(existsSync), []);
  const claude = await computer.mcp();
  await eventually(async () =>
    assert.doesNotMatch(await claude.call("get_tasks"), /pending/),
  );
});

for (const signal of ["SIGINT", "SIGTERM"]) {
  test(`a write just before ${signal} reaches the sync folder`, async (t) => {
    const computer = new Computer(t);
    const claude = await computer.mcp(["--sync-dir", "folder"]);
    const closed = new Promise((resolve) => (claude.client.onclose = resolve));
    await claude.call("add_task", { title: "last words" });
    process.kill(claude.pid, signal);
    await closed;
    assert.match(
      computer.run("list", "--db", "other.sqlite", "--sync-dir", "folder"),
      /last words/,
    );
  });
}

test("a damaged body in a format 1 file is found, and mended from that file's cache", (t) => {
  const computer = new Computer(t);
  const db = computer.path("old.sqlite");
  cpSync(fixture("format-1.sqlite"), db);
  assert.match(computer.run("doctor", "--db", db), /is intact/);
  computer.sql(
    `UPDATE changes SET body = replace(body, '"field"', '"gield"') WHERE position = 2`,
    db,
  );
  assert.match(computer.try(["doctor", "--db", db]).stdout, /1 damaged change/);
  computer.run("export", "all.json", "--db", db);
  const read = (path) => JSON.parse(readFileSync(path));
  assert.deepEqual(read(computer.path("all.json")), formatOneExport());
});

test("a line that is no JSON is answered at once, under its id where that can be read", async (t) => {
  const computer = new Computer(t);
  const server = spawn(computer.program, ["mcp"], { env: computer.env });
  const answers = createInterface(server.stdout)[Symbol.asyncIterator]();
  const halfAnEmoji = {
    jsonrpc: "2.0",
    id: 7,
    method: "tools/call",
    params: { name: "add_task", arguments: { title: "\ud83d" } },
  };
  for (const [line, id] of [
    [JSON.stringify(halfAnEmoji), 7],
    ['{"id":8,"method', null],
  ]) {
    server.stdin.write(`${line}\n`);
    const answer = JSON.parse((await answers.next()).value);
    assert.deepEqual([answer.id, answer.error.code], [id, -32700]);
  }
  server.stdin.end();
  await once(server, "close");
});

test("a bare undo takes back its own conversation's write", async (t) => {
  const claude = await new Computer(t).mcp();
  const from = (conversation, message) => ({
    "handler/origin": { conversation, message },
  });
  await claude.call("add_task", { title: "mine" }, from("a", 1));
  await claude.call("add_task", { title: "theirs" }, from("b", 1));
  assert.match(
    await claude.refusal("undo", {}, from("c", 1)),
    /Recent receipts/,
  );
  assert.match(await claude.call("undo", {}, from("a", 2)), /^undone #1 mine/);
});
