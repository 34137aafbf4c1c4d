import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { delimiter, dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { json } from "node:stream/consumers";
import { test } from "node:test";
import { Computer, ROOT } from "./support/program.js";

/** What the stand-in for the model calls, and then says. */
const SCRIPT = {
  "add milk": [{ action: "add_task", args: { title: "milk" } }, "Added."],
  hello: [{ action: "chat" }, "Hello!"],
  "finish milk": [{ action: "chat" }, "done!"],
};

test("the example host verifies each turn, and asks the judge only about chat", async (t) => {
  // Before the computer's own clean-up, which fails while the host's server still writes there.
  let stop = () => {};
  t.after(() => stop());
  const computer = new Computer(t);
  const seen = { judged: 0, openings: [] };
  const model = createServer(async (request, response) => {
    const { messages, tools, tool_choice } = await json(request);
    const said = messages.findLast(
      (message) => typeof message.content === "string",
    ).content;
    let content;
    if (!tools) {
      seen.judged++;
      content = { type: "text", text: said.includes("> done!") ? "YES" : "NO" };
    } else if (tool_choice.type === "any") {
      seen.openings.push(said);
      content = {
        type: "tool_use",
        id: "1",
        name: tools[0].name,
        input: SCRIPT[said.split("\n")[0]][0],
      };
    } else {
      content = { type: "text", text: SCRIPT[said.split("\n")[0]][1] };
    }
    response.end(JSON.stringify({ content: [content] }));
  }).listen(0, "127.0.0.1");
  await once(model, "listening");
  const env = {
    ...computer.env,
    PATH: dirname(computer.program) + delimiter + computer.env.PATH,
    MODEL_URL: `http://127.0.0.1:${model.address().port}`,
  };
  const chat = spawn(process.execPath, [join(ROOT, "docs/chat-host.mjs")], {
    env,
    stdio: ["pipe", "pipe", "inherit"],
  });
  const closed = once(chat, "close");
  stop = async () => {
    model.close().closeAllConnections();
    chat.stdin.end();
    await closed;
  };
  const replies = createInterface(chat.stdout)[Symbol.asyncIterator]();
  const say = async (line) => (
    chat.stdin.write(`${line}\n`),
    [(await replies.next()).value, seen.judged]
  );

  assert.deepEqual(await say("add milk"), ["Added.", 0]);
  computer.run("add", "eggs");
  assert.deepEqual(await say("hello"), ["Hello!", 1]);
  assert.equal(
    seen.openings[1],
    "hello\n\n1 change in Handler since you last looked (user 1)",
  );
  assert.deepEqual(await say("finish milk"), [
    "[REJECT: the reply claims work on tasks, but no tool did any]",
    2,
  ]);
  assert.match(
    computer.run("show", "1"),
    /^#1 milk\nOrigin: .* chat, through chat-host; conversation \d+, message 0/,
  );
});

test("verify's exit codes", (t) => {
  const computer = new Computer(t);
  const verify = (turn, ...flags) =>
    computer.try(["verify", ...flags], { input: JSON.stringify(turn) });
  const result = computer.run("add", "a");
  const outcomes = [
    verify({ calls: [{ action: "add_task", result }] }),
    verify({ calls: [{ action: "delete_task", result }] }),
    verify("nonsense"),
    verify({ reply: "$(touch x)" }),
    verify({}, "--judge", "echo perhaps"),
  ];
  assert.deepEqual(
    outcomes.map(
      ({ status, stdout }) => `${status} ${stdout.split(/[:\n]/)[0]}`,
    ),
    ["0 ACCEPT", "1 REJECT", "2 ", "3 UNJUDGED", "3 UNJUDGED"],
  );
});
