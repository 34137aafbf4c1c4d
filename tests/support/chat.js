// A chat host with MCP Apps, in real Chromium, on the real program.
import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { fileURLToPath } from "node:url";
import { getToolUiResourceUri } from "@modelcontextprotocol/ext-apps/app-bridge";
import { buildSync } from "esbuild";
import { LAUNCH, chromium } from "./page.js";

/** What the specification has a host apply where a resource declares no policy. */
const DEFAULT_POLICY =
  "default-src 'none'; script-src 'self' 'unsafe-inline'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; media-src 'self' data:; connect-src 'none'";
const HOST = `<!doctype html><html lang="en"><title>Chat</title><body style="margin:0">
  <iframe title="Handler" sandbox="allow-scripts" hidden style="width:100%;border:0;vertical-align:top"></iframe>
  <script src="/bridge.js"></script>`;
const [{ text: BRIDGE }] = buildSync({
  entryPoints: [fileURLToPath(new URL("chat-page.js", import.meta.url))],
  bundle: true,
  write: false,
}).outputFiles;

async function serve(t, view) {
  const files = {
    "/": [{ "content-type": "text/html" }, HOST],
    "/bridge.js": [
      { "content-type": "text/javascript; charset=utf-8" },
      BRIDGE,
    ],
    "/view": [
      {
        "content-type": "text/html",
        "content-security-policy": DEFAULT_POLICY,
      },
      view,
    ],
  };
  const server = createServer(({ url }, response) => {
    const [headers, body] = files[url] ?? [];
    response.writeHead(200, headers).end(body);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  t.after(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}/`;
}

/**
 * One browser for a file's tests. `show` calls the tool as a model would, and draws its view; given a `result`, it
 * draws an old call again. A request, an error or a breach of the policy in the view fails the test.
 */
export function useChat(after) {
  const launched = chromium.launch(LAUNCH);
  after(async () => (await launched).close());
  return async function show(
    t,
    { client },
    input,
    { result, width = 720, ...context } = {},
  ) {
    const { tools } = await client.listTools();
    const uri = getToolUiResourceUri(tools.find(({ name }) => name === "show"));
    const [resource] = (await client.readResource({ uri })).contents;
    result ??= await client.callTool({ name: "show", arguments: input });

    const page = await (
      await launched
    ).newPage({ viewport: { width, height: 900 } });
    page.setDefaultTimeout(20_000);
    const [told, faults] = [[], []];
    page.on("pageerror", (error) => faults.push(error.stack));
    page.on(
      "console",
      (line) => line.type() === "error" && faults.push(line.text()),
    );
    page.on("request", (request) => {
      if (request.frame().parentFrame() && !request.isNavigationRequest())
        faults.push(request.url());
    });
    t.after(async () => {
      await page.close();
      assert.deepEqual(faults, []);
    });
    await page.exposeFunction("callTool", (params) => client.callTool(params));
    await page.exposeFunction("tellModel", (params) => told.push(params));
    await page.goto(await serve(t, resource.text));
    const hostContext = { theme: "light", locale: "en-US", ...context };
    await page.evaluate((call) => globalThis.mount(call), {
      hostContext,
      input,
      result,
    });
    const view = page.frameLocator("iframe");
    await view.locator("nav").waitFor();
    const changeContext = (change) =>
      page.evaluate(
        (change) => globalThis.bridge.sendHostContextChange(change),
        change,
      );
    return { page, view, result, told, changeContext };
  };
}
