// Two coding conversations and the person, on one database.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Computer, day } from "./support/program.js";

async function conversation(computer, id) {
  computer.env = { ...computer.env, CLAUDE_CODE_SESSION_ID: id };
  return computer.mcp([], { name: "claude-code" });
}

test("one conversation sees what another has started, and its hand-over note", async (t) => {
  const computer = new Computer(t);
  computer.run("add", "Add rate limits", "--priority", "2");
  computer.run("add", "Write the changelog");
  computer.run("add", "Sign the contract", "--assignee", "me");
  const first = await conversation(computer, "first");
  const second = await conversation(computer, "second");
  const ready = () => second.call("get_tasks", { status: "ready" });
  assert.match(await ready(), /^2 ready tasks[^]*#1 [^]*#2 [^]*Left out: 1/);

  await first.call("update_task", { id: 1, status: "doing" });
  await first.call("update_task", { id: 1, append: "Tests are left" });
  assert.match(await ready(), /^1 ready task[^]*2 changes in Handler/);
  assert.match(
    await second.call("update_task", { id: 1, status: "doing" }),
    /someone else has #1 in progress, since .* code \(AI\) \[chat \w{6}\]/,
  );
  const news = (client) => client.call("get_history", { since: "last_look" });
  assert.match(await news(second), /todo→doing/);
  assert.match(await news(first), /No changes by others/);

  const fresh = await conversation(computer, "third");
  assert.match(
    await fresh.call("status_report"),
    /Doing: #1 .*\n +Note \S+ code .*: Tests are left/,
  );
});

test("removed words are found until they are erased", (t) => {
  const computer = new Computer(t);
  computer.run("add", "Gate", "--description", "The code is tulip");
  computer.run("update", "1", "--description", "Ask Sam");
  assert.match(computer.run("search", "tulips"), /removed .* code is tulip/);
  computer.run("erase", "1", "--yes");
  assert.match(computer.run("search", "tulip"), /^0 matches/);
  assert.equal(computer.sql("SELECT count(*) FROM cache_removed"), "0");
});

test("every reading command prints one JSON object, whatever the language", (t) => {
  const computer = new Computer(t);
  const read = (...args) =>
    JSON.parse(computer.run(...args, "--json", "--lang", "ja"));
  computer.run("add", 'Say "hi"', "--due", day(-1), "--project", "Home");
  computer.run("add", "Then this", "--after", "1", "--due", day(0));
  computer.run("update", "1", "--append", "A note", "--actor", "code");
  computer.run("scratchpad", "--append", "milk");

  const [first, second] = read("list").tasks;
  assert.deepEqual(
    [first.id, first.title, first.status, first.due, first.overdue],
    ["1", 'Say "hi"', "todo", day(-1), true],
  );
  assert.deepEqual(second.blocked_by, ["1"]);
  assert.equal(read("show", "1,2").tasks[0].notes[0].actor, "code");
  assert.equal(read("report").today.to_do[0].why, "overdue");
  assert.equal(read("agenda", "today").days[0].items[0].id, "2");
  assert.equal(read("search", "notes").total, 1);
  assert.equal(read("history").changes.length, 4);
  assert.equal(read("trends").actors[0].added, 2);
  assert.equal(read("scratchpad").text, "milk");
  assert.equal(read("digest").news, null);
  assert.equal(read("settings").lang, "ja");
  assert.match(
    computer.refusal("scratchpad", "--append", "x", "--json"),
    /nothing was written/,
  );
});
