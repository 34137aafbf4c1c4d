// `./dev bench`: Handler beside Backlog.md, then how Handler grows. `./dev bench peer`, `growth`, `shapes`, `lines` or `remote` runs one part.
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { Computer, WITH_APPS, sleep } from "../tests/support/program.js";
import { STORAGES } from "../tests/support/storages.js";
import { fill, task } from "../tests/support/workload.js";
import { medianOf, once, timed } from "./measure.js";
import {
  crossing,
  firstLoad,
  firstSync,
  firstVisit,
  peerPage,
  profile,
  responsiveness,
  warmStart,
} from "./pages.js";
import { measureRemote } from "./remote.js";
import { SHAPES, measureShape } from "./shapes.js";
import { FIRST_DUE, writePeer, writeStore } from "./stores.js";

const cleanUps = [];
const scope = { after: (cleanUp) => cleanUps.push(cleanUp) };
const cleanUp = async () => {
  for (const step of cleanUps.splice(0).reverse()) await step();
};
const ms = (time) => `${time.toFixed(time < 20 ? 1 : 0)} ms`;
const row = (...cells) => console.log(`| ${cells.join(" | ")} |`);
function header(...cells) {
  console.log();
  row(...cells);
  row(...cells.map(() => "---"));
}
const versus = (name, ours, theirs, target) =>
  row(
    name,
    ms(ours),
    ms(theirs),
    `${(theirs / ours).toFixed(1)}× faster`,
    `${target}× faster`,
  );

const startUp = (computer, args = []) =>
  medianOf(11, async () => {
    let server;
    const time = await once(async () =>
      (server = await computer.mcp(args)).client.listTools(),
    );
    await server.client.close();
    return time;
  });

const write = (claude) =>
  timed(200, (run) =>
    claude.call("update_task", { id: 45, title: `Rename ${run}` }),
  );

/** One row in a transaction of its own, with the same journal and sync, in the same folder. */
async function bareCommit(computer) {
  const run = (commits) =>
    once(() =>
      execFileSync("sqlite3", [computer.path(".handler/bare.sqlite")], {
        input: `PRAGMA synchronous = EXTRA; CREATE TABLE IF NOT EXISTS t (a);${"INSERT INTO t VALUES (randomblob(250));\n".repeat(commits)}`,
      }),
    );
  return medianOf(3, async () => ((await run(200)) - (await run(0))) / 200);
}

async function besideThePeer() {
  const peer = new Computer(scope, process.env.BACKLOG);
  const small = new Computer(scope);
  const large = new Computer(scope);
  const peerArgs = ["start", "--cwd", peer.home];
  writePeer(peer, 1000);
  writeStore(large, 10_000, 10);
  const thousand = await small.mcp();
  await fill(thousand, 1000, FIRST_DUE);

  header("Measure", "Handler", "Backlog.md, 1,000 tasks", "Ratio", "Target");
  const peerStart = await startUp(peer, peerArgs);
  versus(
    "Start to the tool list, 1,000 tasks",
    await startUp(small),
    peerStart,
    10,
  );
  versus("Start to the tool list, large", await startUp(large), peerStart, 10);
  const backlog = await peer.mcp(peerArgs);
  const peerList = await timed(11, () =>
    backlog.call("task_list", { limit: 1000 }),
  );
  await backlog.client.close();
  const listAll = async (offset = 0) => {
    const next = (
      await thousand.call("get_tasks", { limit: 1000, offset })
    ).match(/offset=(\d+)$/);
    if (next) await listAll(Number(next[1]));
  };
  versus(
    "List 1,000 tasks, all pages",
    await timed(31, () => listAll()),
    peerList,
    20,
  );
  const claude = await large.mcp();
  const reads = {
    status_report: {},
    search_tasks: { query: "tax return" },
    get_history: { id: 5000 },
  };
  for (const [tool, args] of Object.entries(reads))
    versus(
      `\`${tool}\`, large`,
      await timed(31, () => claude.call(tool, args)),
      peerList,
      5,
    );
  for (const [name, server, computer] of [
    ["1,000 tasks", thousand, small],
    ["large", claude, large],
  ]) {
    const ours = await write(server);
    const bare = await bareCommit(computer);
    row(
      `One write, ${name}`,
      ms(ours),
      `(bare commit: ${ms(bare)})`,
      `${(ours / bare).toFixed(1)}× a bare commit`,
      "2×",
    );
  }
  row(
    "Memory of `handler mcp`, large",
    `${(execFileSync("ps", ["-o", "rss=", "-p", `${claude.pid}`]) / 1024).toFixed(0)} MB`,
    "",
    "",
    "40 MB",
  );

  const chat = await large.mcp([], WITH_APPS);
  const draws = [];
  for (const view of ["today", "list", "schedule", "gantt"])
    draws.push(
      await timed(11, () => chat.call("view_draw", { show: { view } })),
    );
  await chat.client.close();
  row(
    "Drawing the slowest view for a chat, large",
    ms(Math.max(...draws)),
    "",
    "",
    "",
  );

  const theirUrl = await peerPage(peer, scope.after);
  const theirs = await profile(peer);
  const theirLoad = await firstLoad(theirs, theirUrl);
  const theirStart = await warmStart(theirs, theirUrl);
  await theirs.context().close();
  const fresh = await profile(small);
  const ourUrl = (await small.open()).url;
  const load = await firstLoad(fresh, ourUrl);
  await fresh.context().close();
  row(
    "The page's first load, gzipped",
    `${load.toFixed(0)} KB`,
    `${theirLoad.toFixed(0)} KB`,
    `${(theirLoad / load).toFixed(1)}× smaller`,
    "650 KB",
  );

  versus(
    "A first visit at 4 Mbit/s",
    await firstVisit(ourUrl, { selector: "#quick-add", text: "" }),
    await firstVisit(theirUrl, { selector: "button", text: "New Task" }),
    2.5,
  );

  const { url } = await large.open();
  const page = await profile(large);
  scope.after(() => page.context().close());
  await firstSync(page, url);
  versus(
    "The page's warm start, large",
    await warmStart(page, url.split("#")[0]),
    theirStart,
    4,
  );
  for (const [name, time] of Object.entries(await responsiveness(page)))
    row(`A ${name}, large`, ms(time), "", "", "33 ms");
  const { toPage, toProgram } = await crossing(page, claude);
  row("An edit crossing to the page, large", ms(toPage), "", "", "250 ms");
  row(
    "An edit crossing to the program, large",
    ms(toProgram),
    "",
    "",
    "250 ms",
  );
}

async function growth() {
  header(
    "Tasks",
    "Start-up",
    "A write",
    "The report",
    "First sync",
    "The page's start",
    "CSV import",
    "Its memory",
  );
  for (const tasks of [1000, 10_000, 100_000]) {
    const computer = new Computer(scope);
    writeStore(computer, tasks, 2);
    const start = await startUp(computer);
    const claude = await computer.mcp();
    const figures = [
      start,
      await write(claude),
      await timed(11, () => claude.call("status_report")),
    ];
    const { url } = await computer.open();
    const page = await profile(computer);
    figures.push(
      await firstSync(page, url),
      await warmStart(page, url.split("#")[0], 3),
    );
    await page.context().close();
    const rows = Array.from({ length: tasks }, (_, i) =>
      Object.values(task(i, FIRST_DUE)).join(),
    );
    writeFileSync(
      computer.path("tasks.csv"),
      ["title,project,priority,status,due", ...rows].join("\n"),
    );
    await sleep(500);
    const args = ["import", "tasks.csv", "--db", "imported.sqlite"];
    const before = ["time", "--format=%M", "--output=peak.txt"];
    figures.push(
      await once(async () => {
        const { status, text } = await computer.attempt(args, { before });
        if (status !== 0) throw new Error(text);
      }),
    );
    const kilobytes = readFileSync(computer.path("peak.txt"), "utf8");
    row(
      tasks.toLocaleString("en"),
      ...figures.map(ms),
      `${Math.round(kilobytes / 1024)} MB`,
    );
    await cleanUp();
  }
}

async function shapes() {
  header(
    "Store",
    "Slowest tool",
    "Its time",
    "With half the data",
    "Most memory",
    "Target",
  );
  for (const [name, write] of Object.entries(SHAPES)) {
    const half = await measureShape(new Computer(scope), write, 0.5);
    const { times, megabytes } = await measureShape(
      new Computer(scope),
      write,
      1,
    );
    const [tool, time] = Object.entries(times).sort((a, b) => b[1] - a[1])[0];
    const share = `${ms(half.times[tool])} (${(time / half.times[tool]).toFixed(1)}×)`;
    row(
      name,
      `\`${tool}\``,
      ms(time),
      share,
      `${megabytes.toFixed(0)} MB`,
      "2×, 100 MB",
    );
    await cleanUp();
  }
}

/** Lines that give the date grammar the most to try. Starting the program is taken off. */
async function lines() {
  const LINES = 40;
  const computer = new Computer(scope);
  const read = (text) =>
    timed(5, () => computer.run("quick", "--dry-run", text));
  const start = await read("a");
  header("A line of", "250 characters", "500", "1,000");
  for (const words of ["call the bank ", "mon, ", "1 ", "明日の", "1日と"]) {
    const figures = [];
    for (const length of [250, 500, 1000]) {
      const line = `${words.repeat(length).slice(0, length)}\n`;
      figures.push(((await read(line.repeat(LINES))) - start) / LINES);
    }
    row(`\`${words.trim()}\``, ...figures.map(ms));
  }
}

async function remote() {
  const figures = [];
  for (const start of [STORAGES.seaweed, STORAGES.rcloneWebDav]) {
    figures.push(await measureRemote(scope, (await start(scope.after))()));
    await cleanUp();
  }
  const seconds = (time) => `${(time / 1000).toFixed(1)} s`;
  const size = (unit, name) => (bytes) =>
    `${(bytes / unit).toFixed(1)} ${name}`;
  header("Measure", "S3", "WebDAV", "Target");
  for (const [name, key, show, target] of [
    ["An edit reaching a page, from its focus", "toFocusedPage", ms, "3 s"],
    [
      "All that one edit uploads, with headers",
      "editBytes",
      size(1e3, "KB"),
      "4 KB",
    ],
    ["A new page taking the store", "newPage", seconds, "15 s"],
    ["A new program taking the store", "newProgram", seconds, "15 s"],
    ["The first upload", "firstUpload", seconds, ""],
    ["Its size in the storage", "storedBytes", size(1e6, "MB"), ""],
    [
      "Requests a minute from an idle device",
      "idleRequests",
      (count) => count.toFixed(1),
      "1",
    ],
  ])
    row(name, ...figures.map((own) => show(own[key])), target);
}

for (const [name, part] of Object.entries({
  peer: besideThePeer,
  growth,
  shapes,
  lines,
  remote,
})) {
  if ([name, undefined].includes(process.argv[2]))
    await part().finally(cleanUp);
}
