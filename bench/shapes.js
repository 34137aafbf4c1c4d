// Stores whose shape, more than their size, could make a tool slow.
import { createHash, randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import { day } from "../tests/support/program.js";
import { timed } from "./measure.js";
import { writeChanges } from "../tests/support/log.js";

const DAY = 86_400_000;
const edit = (id, kind, edits) => [{ kind, id, edits }];
const fields = (values) =>
  Object.entries(values).map(([field, to]) => ({ field, to }));

function* dailyRepeats(days) {
  const repeat = `daily; due ${day(-days)}`;
  const series = createHash("sha256").update(repeat).digest("hex").slice(0, 8);
  for (let number = 1; number <= 10; number++) {
    const id = randomUUID();
    const born = { number: `${number}`, title: `Chore ${number}`, repeat };
    yield {
      at: Date.now() - (days + 1) * DAY,
      op: "add_task",
      entities: edit(id, "task", fields(born)),
    };
    for (let ago = days; ago > 0; ago--) {
      const at = Date.now() - ago * DAY;
      const done = {
        [`done:${day(-ago)}`]: `${at} ${day(1 - ago)} ${days - ago + 1} ${series}`,
      };
      yield {
        at,
        op: "complete_task",
        entities: edit(id, "task", fields(done)),
      };
    }
  }
}

function* dependencies(count) {
  const ids = [];
  for (let place = 0; place < count; place++) {
    const values = { number: `${place + 1}`, title: `Step ${place + 1}` };
    for (const back of [1 + (place % 3), 4 + (place % 4), 8 + (place % 3)])
      if (back <= place) values[`after:${ids[place - back]}`] = "yes";
    ids.push(randomUUID());
    yield {
      at: Date.now() - count + place,
      op: "add_task",
      entities: edit(ids[place], "task", fields(values)),
    };
  }
}

function* appends(count) {
  const task = randomUUID();
  yield {
    at: Date.now() - count - 1,
    op: "add_task",
    entities: edit(task, "task", fields({ number: "1", title: "Log" })),
  };
  for (let place = 0, at = 0, base; place < count; place++) {
    const [id, put] = [randomUUID(), `Line ${place} of a long running log\n`];
    const text = {
      field: "text",
      base,
      patch: [{ at, cut: "", put }],
      replaces: base && [base],
    };
    yield {
      id,
      at: Date.now() - count + place,
      op: "update_task",
      entities: edit(task, "task", [text]),
    };
    [at, base] = [at + put.length, id];
  }
}

export const SHAPES = {
  "Ten daily repeats over ten years": (share) => dailyRepeats(3650 * share),
  "5,000 tasks, each after 3 of the previous 10": (share) =>
    dependencies(5000 * share),
  "20,000 appends in one fold window": (share) => appends(20_000 * share),
};

const CALLS = {
  status_report: { days: 3650 },
  get_trends: { days: 3650 },
  get_tasks: { status: "ready" },
  get_task_by_id: { id: 1 },
  get_history: { id: 1 },
  search_tasks: { query: "1" },
  set_priority: { id: 1, priority: 2 },
};

/** Each tool has a server of its own, so that its peak of memory is its own. It is read from Linux's /proc. */
export async function measureShape(computer, changes, share) {
  writeChanges(computer, changes(share), () => ["claude", "ai"]);
  const times = {};
  let megabytes = 0;
  for (const [tool, args] of Object.entries(CALLS)) {
    const claude = await computer.mcp();
    times[tool] = await timed(5, () => claude.call(tool, args));
    const status = readFileSync(`/proc/${claude.pid}/status`, "utf8");
    megabytes = Math.max(megabytes, status.match(/VmHWM:\s*(\d+)/)[1] / 1024);
    await claude.client.close();
  }
  return { times, megabytes };
}
