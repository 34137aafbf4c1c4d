// `show` and the view's tools, without a browser. The workflow runs this on Windows and macOS too.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Computer, WITH_APPS, day } from "./support/program.js";

const URI = "ui://handler/view.html";
const listed = async ({ client }) => (await client.listTools()).tools;
const hidden = async (server) =>
  (await listed(server))
    .filter(({ _meta }) => _meta?.ui.visibility)
    .map(({ name, _meta }) => [name, ..._meta.ui.visibility]);

test("a client without MCP Apps gets each view in words, and nothing of the view", async (t) => {
  const computer = new Computer(t);
  const otherType = {
    extensions: { "io.modelcontextprotocol/ui": { mimeTypes: ["text/other"] } },
  };
  for (const capabilities of [undefined, otherType]) {
    const other = await computer.mcp([], { capabilities });
    assert.doesNotMatch(JSON.stringify(await listed(other)), /_meta|view_/);
    assert.deepEqual((await other.client.listResources()).resources, []);
    await assert.rejects(
      other.call("view_edit", { edit: { kind: "add", text: "a" } }),
      { code: -32602 },
    );
  }
  const claude = await computer.mcp();
  await claude.call("add_task", {
    each: [
      { title: "now", due: "today", project: "Home" },
      { title: "later", start: day(20), due: day(22) },
      { title: "undated" },
    ],
  });
  for (const [args, has, lacks] of [
    [{}, /Due today: #1 now/, /later/],
    [{ view: "list" }, /^3 open[^]*#3 undated/, /Showing/],
    [{ view: "list", project: "home" }, /#1 now/, /undated/],
    [{ view: "schedule" }, /^Schedule[^]*#1 now/, /later/],
    [{ view: "today", period: day(22) }, /^Schedule[^]*#2 later/, /#1 now/],
    [
      { view: "Gantt" },
      /#1 now[^]*#2 later \| start[^]*1 with no date/,
      /undated/,
    ],
    [{ view: "gantt", period: day(21) }, /#2 later[^]*1 earlier/, /#1 now/],
  ]) {
    const text = await claude.call("show", args);
    assert.match(text, has);
    assert.doesNotMatch(text, lacks);
  }
  assert.match(
    await claude.refusal("show", { view: "board" }),
    /^view: .*gantt or page/,
  );
  assert.match(
    await claude.refusal("show", {
      view: "gantt",
      period: "2020-01-01..9999-01-01",
    }),
    /^period: .*366/,
  );
  assert.match(computer.run("view", "gantt"), /#2 later/);
  assert.match(computer.run("show", "1"), /^#1 now/);
});

test("a client with MCP Apps is given the view, and its model none of the data", async (t) => {
  const claude = await new Computer(t).mcp([], WITH_APPS);
  await claude.call("add_task", { title: "Renew passport", due: day(-1) });
  const show = (await listed(claude)).find(({ name }) => name === "show");
  assert.deepEqual(show._meta, {
    ui: { resourceUri: URI },
    "ui/resourceUri": URI,
  });
  assert.deepEqual(await hidden(claude), [
    ["view_draw", "app"],
    ["view_edit", "app"],
  ]);
  const [view] = (await claude.client.readResource({ uri: URI })).contents;
  assert.equal(view.mimeType, "text/html;profile=mcp-app");
  assert.doesNotMatch(view.text, /passport|https?:|WebAssembly/);
  const result = await claude.client.callTool({
    name: "show",
    arguments: { view: "list" },
  });
  assert.doesNotMatch(JSON.stringify(result), /passport|structuredContent/);
  assert.match(
    result.content[0].text,
    /^Showing list.* 1 open, 1 overdue.*get_tasks/,
  );
  assert.match(await claude.refusal("show", { project: "Hom" }), /^project:/);
});

test("--read-only holds in the view and for the page, and the single tool draws none", async (t) => {
  const computer = new Computer(t);
  computer.run("add", "a");
  const reader = await computer.mcp(["--read-only"], WITH_APPS);
  assert.deepEqual(await hidden(reader), [["view_draw", "app"]]);
  const edit = { kind: "add", text: "b" };
  assert.match(await reader.refusal("view_edit", { edit }), /read-only/);
  assert.match(await reader.refusal("view_draw", { edit }), /Nothing was done/);
  assert.match(await reader.refusal("show", { view: "page" }), /read-only/);
  assert.doesNotMatch(
    await reader.call("view_draw", {}),
    /data-edit|data-open|placeholder/,
  );
  assert.deepEqual(computer.titles(), ["a"]);

  const single = await computer.mcp(["--single-tool"], WITH_APPS);
  assert.doesNotMatch(JSON.stringify(await listed(single)), /_meta|view_/);
  assert.match(
    await single.call("handler_action", { action: "show", view: "list" }),
    /#1 a/,
  );
});

test("--project keeps every other project out of each export", (t) => {
  const computer = new Computer(t);
  for (const project of ["Shared", "Private"]) {
    computer.run("project", project, "--goal", `${project} goal`);
    computer.run(
      "milestone",
      `${project} end`,
      "--project",
      project,
      "--due",
      day(9),
    );
    computer.run(
      "add",
      `${project} task`,
      "--project",
      project,
      "--due",
      day(2),
    );
  }
  computer.run("update", "2", "--after", "4", "--milestone", "3");
  computer.run("settings", "--day-off", `${day(5)}=Private surgery`);
  computer.run("scratchpad", "--append", "Private note");
  for (const args of [
    ["a.html", "--with", "notes,waits,history"],
    ["a.json"],
    ["a.csv"],
    ["a.md"],
    ["a.txt"],
    ["a.ics"],
    ["b.ics", "--format", "events"],
  ]) {
    computer.run("export", ...args, "--project", "shared");
    const text = readFileSync(computer.path(args[0]), "utf8");
    assert.match(text, /Shared task/, args[0]);
    assert.doesNotMatch(text, /Private/, args[0]);
  }
  assert.match(
    computer.refusal("export", "a.sqlite", "--project", "Shared"),
    /^--project/,
  );
  assert.match(
    computer.refusal("export", "a.csv", "--with", "notes"),
    /^--with/,
  );
  assert.match(
    computer.refusal("export", "c.html", "--project", "Share"),
    /Did you mean: Shared/,
  );
});
