import assert from "node:assert/strict";
import { test } from "node:test";
import { getEncoding } from "js-tiktoken";
import { Computer, WITH_APPS, day } from "./support/program.js";
import { PROJECTS, fill, task } from "./support/workload.js";

const encoding = getEncoding("o200k_base");
// A receipt is random, so it is counted as the dearest that it can be.
const tokens = (text) =>
  encoding.encode(text.replace(/\[r:\w{6}\]/, "[r:1a2b3c]")).length;

for (const [flags, listBudget, conversationBudget] of [
  [[], 1600, 2550],
  [["--single-tool"], 400, 1350],
]) {
  test(`a conversation is within its budget ${flags}`, async (t) => {
    const claude = await new Computer(t).mcp(flags);
    await fill(claude, 50, day(10));
    const { tools } = await claude.client.listTools();
    const costs = {
      tools: [
        JSON.stringify(
          tools.map(({ name, description, inputSchema }) => ({
            name,
            description,
            inputSchema,
          })),
        ) + claude.client.getInstructions(),
        listBudget,
      ],
      list: [await claude.call("get_tasks"), 900],
      add: [await claude.call("add_task", task(0, day(10))), 40],
      update: [await claude.call("update_task", { id: 7, due: "+1w" }), 40],
    };
    let total = 0;
    for (const [name, [text, budget]] of Object.entries(costs)) {
      t.diagnostic(`${name} ${tokens(text)}`);
      assert.ok(tokens(text) <= budget, `${name}: ${tokens(text)} tokens`);
      total += tokens(text);
    }
    assert.ok(total <= conversationBudget, `${total} tokens`);
  });
}

for (const [size, lang] of [50, 200, 1000, 3000].flatMap((size) => [
  [size, "en"],
  [size, "ja"],
])) {
  test(`the report of five busy projects is within 1,000 tokens with ${size} tasks, ${lang}`, async (t) => {
    const computer = new Computer(t);
    const claude = await computer.mcp(["--lang", lang]);
    await fill(claude, size, day(-10));
    for (const [place, project] of PROJECTS.entries()) {
      await claude.call("set_milestone", {
        name: `${project} review`,
        project,
        due: day(30),
      });
      await claude.call("update_task", {
        id: 2 * place + 1,
        waiting_on: "a reply from the bank",
        milestone: `${project} review`,
      });
    }
    computer.run("update", "5", "--append", "Half of it is sent");
    const cost = tokens(await claude.call("status_report"));
    t.diagnostic(`report ${cost}`);
    assert.ok(cost <= 1000, `${cost} tokens`);
  });
}

for (const lang of ["en", "ja"])
  test(`a view costs under 60 tokens, whatever is in it, ${lang}`, async (t) => {
    const computer = new Computer(t);
    const claude = await computer.mcp(["--lang", lang], WITH_APPS);
    const project = "引っ越しの準備と手続き".repeat(8);
    await claude.call("add_task", {
      title: "a\n".repeat(1000),
      project,
      due: day(-3),
    });
    // There is a change notice to give.
    computer.run("add", "b");
    const costs = [];
    for (const view of ["today", "list", "schedule", "gantt"])
      for (const period of [undefined, "next week", `${day(400)}..${day(700)}`])
        costs.push(
          tokens(await claude.call("show", { view, project, period })),
        );
    t.diagnostic(`show ${Math.min(...costs)} to ${Math.max(...costs)}`);
    assert.ok(Math.max(...costs) < 60, String(costs));
    assert.match(await claude.call("get_tasks", { limit: 1 }), /\buser 1/);
  });
