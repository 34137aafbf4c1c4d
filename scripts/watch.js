// `./dev watch`: serves a debug page, and builds and reloads it after each edit.
import { spawnSync } from "node:child_process";
import { watch } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { basename, extname, join } from "node:path";

const PORT = Number(process.argv[2] ?? 47815);
const SITE = "target/debug-page";
/** An editor's save is several events. */
const SETTLE_MS = 100;
const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".wasm": "application/wasm",
  ".svg": "image/svg+xml",
};
const RELOADER =
  'new EventSource("built").onmessage = () => location.reload();';

const tabs = new Set();

function build() {
  const began = performance.now();
  const { status } = spawnSync("./dev", ["debug-page"], { stdio: "inherit" });
  if (status !== 0) return;
  const seconds = ((performance.now() - began) / 1000).toFixed(1);
  console.log(`Built in ${seconds} s: http://127.0.0.1:${PORT}/`);
  for (const tab of tabs) tab.write("data:\n\n");
}

async function content(name) {
  if (name === "reloader.js") return RELOADER;
  const bytes = await readFile(join(SITE, name)).catch(() => undefined);
  if (name !== "index.html" || !bytes) return bytes;
  return `${bytes}<script src="reloader.js"></script>`;
}

async function respond(request, response) {
  const name = basename(request.url.split("?")[0]) || "index.html";
  if (name === "built") {
    response.writeHead(200, { "content-type": "text/event-stream" });
    tabs.add(response);
    response.on("close", () => tabs.delete(response));
    return;
  }
  const body = await content(name);
  response.writeHead(body ? 200 : 404, {
    "content-type": TYPES[extname(name)] ?? "application/octet-stream",
    "cache-control": "no-store",
  });
  response.end(body);
}

let pending;
function buildSoon() {
  clearTimeout(pending);
  pending = setTimeout(build, SETTLE_MS);
}

// Editors often save by renaming, which a watch on a single file would not survive.
for (const folder of ["core", "web"])
  watch(folder, { recursive: true }, buildSoon);
watch(".", (_, name) => name === "index.html" && buildSoon());
createServer(respond).listen(PORT, "127.0.0.1", build);
