import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import {
  chmodSync,
  mkdirSync,
  readFileSync,
  readdirSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { test } from "node:test";
import { Computer, day } from "./support/program.js";

// It has no modes.
const IS_WINDOWS = process.platform === "win32";

test("with no flags it makes its database in the home folder, for its owner alone", async (t) => {
  const computer = new Computer(t);
  const claude = await computer.mcp();
  assert.match(
    await claude.call("add_task", {
      title: "Renew passport",
      priority: "high",
    }),
    /^added #1 Renew passport \| P1 \[r:\w{6}\]$/,
  );
  if (!IS_WINDOWS) assert.equal(statSync(computer.db).mode & 0o777, 0o600);
  assert.equal(
    computer.sql(
      "PRAGMA journal_mode; PRAGMA user_version; SELECT number, title, priority FROM tasks",
    ),
    "delete\n1\n1|Renew passport|1",
  );
  await claude.client.close();
  assert.match(
    await (await computer.mcp()).call("get_tasks"),
    /#1 Renew passport/,
  );
});

test("four processes add 50 tasks each to one new file at once", async (t) => {
  const computer = new Computer(t);
  const work = async (worker) => {
    const claude = await computer.mcp();
    const replies = [];
    for (let task = 0; task < 50; task++)
      replies.push(
        await claude.call("add_task", {
          title: `task ${worker}-${task}`,
          project: "Shared",
        }),
      );
    return replies.map((reply) => reply.match(/^added #(\d+) /)[1]);
  };
  const numbers = (await Promise.all([1, 2, 3, 4].map(work))).flat();
  assert.equal(new Set(numbers).size, 200);
  assert.equal(
    computer.sql(
      "SELECT count(*), count(DISTINCT number), count(DISTINCT project_id) FROM tasks",
    ),
    "200|200|1",
  );
});

test("the report's counts are those that the test works out", async (t) => {
  const claude = await new Computer(t).mcp();
  const tasks = Array.from({ length: 90 }, (_, i) => ({
    id: i + 1,
    project: ["A", "B", "C"][i % 3],
    offset: ((i * 7) % 23) - 8,
    doing: i % 4 === 1,
    done: i % 5 === 0,
  }));
  await claude.call("add_task", {
    each: tasks.map(({ id, project, offset, doing }) => ({
      title: `t${id}`,
      project,
      due: day(offset),
      status: doing ? "doing" : null,
    })),
  });
  await claude.call("complete_task", {
    id: tasks.filter((task) => task.done).map((task) => task.id),
  });
  const report = await claude.call("status_report");
  for (const project of ["A", "B", "C"]) {
    const own = tasks.filter((task) => task.project === project);
    const open = (test) =>
      own.filter((task) => !task.done && test(task)).length;
    const done = own.length - open(() => true);
    const counts = {
      doing: open((task) => task.doing),
      overdue: open((task) => task.offset < 0),
      "due today": open((task) => task.offset === 0),
      "due within 7d": open((task) => task.offset > 0 && task.offset <= 7),
    };
    const listed = Object.entries(counts)
      .filter(([, count]) => count)
      .map((count) => count.join(" "))
      .join(", ");
    const section = report
      .split("■ ")
      .find((section) => section.startsWith(project));
    assert.equal(
      section.split("\n")[0],
      `${project}  open ${own.length - done} (${listed})`,
    );
    assert.ok(
      section.includes(
        `Activity: ${own.length + done} changes (claude ${own.length + done}), new ${own.length}, done ${done}\n`,
      ),
      section,
    );
  }
});

test("bad input is an error, writes nothing, and the server goes on", async (t) => {
  const computer = new Computer(t);
  const claude = await computer.mcp();
  assert.match(await claude.refusal("add_task", { title: "" }), /^title:/);
  assert.match(
    await claude.refusal("add_task", { title: "a", due: "2027-02-30" }),
    /^due:/,
  );
  assert.match(
    await claude.refusal("add_task", { title: "a", due_date: "fri" }),
    /Did you mean due/,
  );
  assert.match(await claude.refusal("complete_task", { id: 7 }), /no task #7/);
  assert.equal(computer.sql("SELECT count(*) FROM changes"), "0");
  assert.match(await claude.call("get_tasks"), /^0 open tasks/);
});

test("a file that is not Handler's, or is from a newer version, is explained and left untouched", async (t) => {
  const computer = new Computer(t);
  writeFileSync(
    computer.path("notes.txt"),
    "my diary, long enough to be mistaken for something. ".repeat(20),
  );
  computer.sql("CREATE TABLE other (a)", computer.path("other.sqlite"));
  computer.run("add", "a", "--db", "newer.sqlite");
  computer.sql("PRAGMA user_version = 2", computer.path("newer.sqlite"));
  for (const [file, why] of [
    ["notes.txt", /not a Handler database/],
    ["other.sqlite", /not a Handler database/],
    ["newer.sqlite", /newer version/],
  ]) {
    const before = readFileSync(computer.path(file));
    assert.match(
      await (
        await computer.mcp(["--db", file])
      ).refusal("add_task", { title: "a" }),
      why,
    );
    assert.match(computer.refusal("mcp", "--db", file), why);
    assert.match(computer.refusal("import", file, "--format", "sqlite"), why);
    assert.match(computer.refusal("export", file, "--format", "sqlite"), why);
    assert.deepEqual(readFileSync(computer.path(file)), before);
  }
});

test("a read-only folder is named as the cause", { skip: IS_WINDOWS }, (t) => {
  const computer = new Computer(t);
  mkdirSync(computer.path("locked"), 0o555);
  chmodSync(computer.home, 0o755);
  writeFileSync(computer.path("handler"), readFileSync(computer.program), {
    mode: 0o755,
  });
  const nobody = process.getuid() === 0 ? { uid: 65534, gid: 65534 } : {};
  const { status, stderr } = spawnSync(
    computer.path("handler"),
    ["add", "a", "--db", computer.path("locked/a.sqlite")],
    { ...nobody, encoding: "utf8" },
  );
  assert.equal(status, 1);
  assert.match(stderr, /read-only.*choose another/);
  assert.deepEqual(readdirSync(computer.path("locked")), []);
});

test("actors and origins come from the client, and others' changes are told once", async (t) => {
  const computer = new Computer(t);
  const [claude, code] = [
    await computer.mcp(),
    await computer.mcp([], { name: "claude-code" }),
  ];
  await claude.call("add_task", { title: "a", quote: "remind me" });
  await code.call(
    "add_task",
    { title: "b" },
    { "claudecode/toolUseId": "toolu_1" },
  );
  await code.call(
    "add_task",
    { title: "c" },
    { "handler/origin": { conversation: "c7", message: 3 } },
  );
  assert.match(
    await claude.call("get_task_by_id", { id: 1 }),
    /gave no conversation id\nQuote \(.*reported by claude\):\n {2}remind me[^]*\n2 changes in Handler since you last looked \(code 2\)$/,
  );
  assert.match(
    await claude.call("get_task_by_id", { id: 2 }),
    /code, through claude-code; tool use toolu_1; folder [^]*\]$/,
  );
  assert.match(
    await claude.call("get_task_by_id", { id: 3 }),
    /conversation c7, message 3/,
  );
  computer.run("done", "1");
  assert.equal(
    computer.run("digest", "--actor", "claude"),
    "3 changes in Handler since you last looked (code 2, user 1)",
  );
  assert.equal(
    (await claude.call("get_history", { since: "last_look" })).split("\n")
      .length,
    4,
  );
});

test("schemas are flat, tools are annotated, and prompts carry the data", async (t) => {
  const claude = await new Computer(t).mcp(["--lang", "ja"]);
  const { tools } = await claude.client.listTools();
  assert.doesNotMatch(
    JSON.stringify(tools),
    /\$ref|oneOf|anyOf|"format":"|"type":\[/,
  );
  const named = (hint) =>
    tools.filter((tool) => tool.annotations[hint]).map((tool) => tool.name);
  const isAdditive = ({ annotations }) =>
    !annotations.readOnlyHint && !annotations.destructiveHint;
  assert.deepEqual(
    tools.filter(isAdditive).map((tool) => tool.name),
    ["add_task"],
  );
  assert.deepEqual(named("destructiveHint"), [
    "update_task",
    "complete_task",
    "undo_complete_task",
    "delete_task",
    "set_priority",
    "set_project",
    "set_milestone",
    "scratchpad",
    "undo",
  ]);
  assert.match(claude.client.getInstructions(), /tasks.*status_report/);
  await assert.rejects(claude.call("get_task"), {
    code: -32602,
    message: /get_tasks/,
  });
  assert.deepEqual(named("readOnlyHint"), [
    "status_report",
    "get_tasks",
    "get_schedule",
    "get_task_by_id",
    "search_tasks",
    "get_history",
    "get_trends",
    "show",
  ]);
  assert.match(
    await claude.call("add_task", { title: "年賀状", due: "今日" }),
    /^追加 #1 年賀状 \| 期限/,
  );
  const { prompts } = await claude.client.listPrompts();
  assert.deepEqual(
    prompts.map((prompt) => prompt.name),
    ["daily_plan", "weekly_review", "format_todo"],
  );
  for (const { name } of prompts)
    assert.match(
      (await claude.client.getPrompt({ name })).messages[0].content.text,
      /#1 年賀状/,
    );
});

test("--single-tool does everything, and --read-only writes nothing", async (t) => {
  const computer = new Computer(t);
  const single = await computer.mcp(["--single-tool"]);
  assert.deepEqual(
    (await single.client.listTools()).tools.map((tool) => tool.name),
    ["handler_action"],
  );
  assert.match(
    await single.call("handler_action", {
      action: "add_task",
      args: { title: "a" },
    }),
    /^added #1/,
  );
  assert.equal(await single.call("handler_action", { action: "chat" }), "");
  assert.match(
    await single.call("handler_action", {
      action: "help",
      args: { action: "undo" },
    }),
    /receipt:/,
  );
  const reader = await computer.mcp(["--read-only"]);
  assert.ok(
    (await reader.client.listTools()).tools.every(
      (tool) => tool.annotations.readOnlyHint,
    ),
  );
  assert.match(await reader.refusal("delete_task", { id: 1 }), /read-only/);
  assert.match(
    await reader.refusal("scratchpad", { append: "x" }),
    /read-only/,
  );
  assert.match(await reader.call("get_tasks"), /#1 a/);
});

test("every tool is a command, with completions", (t) => {
  const computer = new Computer(t);
  computer.run("add", "Buy", "oat", "milk", "--due", day(5), "--tags", "a,b");
  assert.match(
    computer.run(
      "update",
      "1",
      "--due",
      "-2d",
      "--tags",
      "-a",
      "--waiting-on",
      "payday",
    ),
    /^updated #1 Buy oat milk \| due .*tags −a/,
  );
  const receipt = computer
    .run("priority", "1", "high", "--actor", "script")
    .match(/r:(\w+)/)[1];
  assert.equal(
    computer.run("history", "--actor", "script").match(/^\d.* script /gm)
      .length,
    1,
  );
  assert.match(computer.run("undo", receipt), /priority P1→P3/);
  assert.match(computer.run("settings", "--lang", "ja"), /言語/);
  assert.match(computer.run("list"), /^未完了 1件/);
  assert.match(computer.run("completions", "bash"), /--done-when/);
});
