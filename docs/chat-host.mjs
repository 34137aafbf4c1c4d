// A small chat host that keeps a model honest about tasks. It needs Node.js 20 and `handler` on the PATH:
//
//   ANTHROPIC_API_KEY=… MODEL=… node chat-host.mjs
//
// Every turn must call the tool, gets the change notice, and is verified before the person sees it.
import { spawn, spawnSync } from "node:child_process";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";

const {
  ANTHROPIC_API_KEY = "",
  MODEL,
  MODEL_URL = "https://api.anthropic.com/v1/messages",
} = process.env;
const ACTOR = ["--actor", "chat"];
const MOST_CALLS = 10;

async function ask(request) {
  const headers = {
    "content-type": "application/json",
    "x-api-key": ANTHROPIC_API_KEY,
    "anthropic-version": "2023-06-01",
  };
  const response = await fetch(MODEL_URL, {
    method: "POST",
    headers,
    body: JSON.stringify({ model: MODEL, max_tokens: 1024, ...request }),
  });
  if (!response.ok) throw new Error(await response.text());
  return (await response.json()).content;
}

const words = (content) => content.map((block) => block.text ?? "").join("");

/** Just enough of an MCP client, over stdio. */
async function connect() {
  const server = spawn("handler", ["mcp", "--single-tool", ...ACTOR], {
    stdio: ["pipe", "pipe", "inherit"],
  });
  const replies = createInterface(server.stdout)[Symbol.asyncIterator]();
  const send = (message) =>
    server.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
  let id = 0;
  const request = async (method, params) => {
    send({ id: ++id, method, params });
    return JSON.parse((await replies.next()).value).result;
  };
  await request("initialize", {
    protocolVersion: "2025-06-18",
    capabilities: {},
    clientInfo: { name: "chat-host", version: "1" },
  });
  send({ method: "notifications/initialized" });
  const [{ name, description, inputSchema }] = (await request("tools/list"))
    .tools;
  return {
    request,
    tool: { name, description, input_schema: inputSchema },
    close: () => server.stdin.end(),
  };
}

async function turn({ request, tool }, messages, said) {
  const since = new Date().toISOString();
  const digest = spawnSync("handler", ["digest", "--topic", "chat", ...ACTOR], {
    encoding: "utf8",
  }).stdout;
  const _meta = {
    "handler/origin": { conversation: process.pid, message: messages.length },
  };
  messages.push({ role: "user", content: `${said}\n\n${digest}`.trim() });
  const calls = [];
  for (let step = 0; ; step++) {
    // Forcing the first call works for small talk too: its action is `chat`.
    const type = step === 0 ? "any" : step < MOST_CALLS ? "auto" : "none";
    const content = await ask({
      messages,
      tools: [tool],
      tool_choice: { type },
    });
    messages.push({ role: "assistant", content });
    const results = [];
    for (const { id, name, input } of content.filter(
      (block) => block.type === "tool_use",
    )) {
      const result = await request("tools/call", {
        name,
        arguments: input,
        _meta,
      });
      calls.push({
        action: input.action,
        result: words(result.content),
        isError: result.isError,
      });
      results.push({
        type: "tool_result",
        tool_use_id: id,
        content: words(result.content),
        is_error: result.isError,
      });
    }
    // A refused call did nothing, so it can't vouch for the reply.
    if (!results.length)
      return {
        calls: calls.filter((call) => !call.isError),
        reply: words(content),
        since,
      };
    messages.push({ role: "user", content: results });
  }
}

function verify(record) {
  const env = { ...process.env, HOST_SCRIPT: process.argv[1] };
  const args = ["verify", "--judge", 'node "$HOST_SCRIPT" judge', ...ACTOR];
  return spawnSync("handler", args, {
    input: JSON.stringify(record),
    env,
    encoding: "utf8",
  }).stdout.trim();
}

if (process.argv[2] === "judge") {
  console.log(
    words(
      await ask({
        messages: [{ role: "user", content: await text(process.stdin) }],
      }),
    ),
  );
} else {
  const [handler, messages] = [await connect(), []];
  for await (const said of createInterface(process.stdin)) {
    const earlier = messages.length;
    const record = await turn(handler, messages, said);
    const verdict = verify(record);
    // A rejected turn is forgotten, so that the model doesn't build on what never happened.
    if (verdict.startsWith("REJECT")) messages.length = earlier;
    console.log(
      verdict === "ACCEPT"
        ? record.reply
        : verdict.startsWith("REJECT")
          ? `[${verdict}]`
          : `[unverified] ${record.reply}`,
    );
  }
  handler.close();
}
