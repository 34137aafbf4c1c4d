import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync, statSync } from "node:fs";
import { createServer } from "node:http";
import { after, test } from "node:test";
import {
  add,
  button,
  enter,
  field,
  go,
  has,
  holds,
  host,
  set,
  linked,
  openDetail,
  row,
  sees,
  shows,
  useBrowser,
} from "./support/page.js";
import {
  Computer,
  eventually,
  freePort,
  post,
  sleep,
} from "./support/program.js";

const visit = useBrowser(after);
const unlinked = (page) =>
  page.getByRole("link", { name: "Not linked" }).waitFor();

test("a task added by Claude appears in the page, and its new title goes back", async (t) => {
  const computer = new Computer(t);
  const page = await visit(t, (await computer.open()).url);
  const claude = await computer.mcp();
  await linked(page);
  assert.doesNotMatch(page.url(), /pair/);
  await claude.call("add_task", { title: "Renew pasport" });
  await page.locator(".row.fresh").waitFor();
  await openDetail(page, "Renew pasport");
  await enter(field(page, "Title"), "Renew passport");
  await eventually(async () =>
    assert.match(await claude.call("get_tasks"), /#2 Renew passport/),
  );

  const history = await claude.call("get_history", { id: 2 });
  assert.match(
    history,
    /^Recording since .*\n.* claude \(AI\) .*\n.* user \(page\) /,
  );
  assert.equal(await page.locator("details .prose").isVisible(), false);
  await page.getByText("What your assistant reads").click();
  const detail = await claude.call("get_task_by_id", { id: 2 });
  await eventually(async () =>
    assert.equal(await page.locator("details .prose").innerText(), detail),
  );
  assert.match(await claude.call("status_report"), /Page last synced/);
});

test("edits made apart, across restarts, both survive; one field set twice is a conflict on both sides", async (t) => {
  const computer = new Computer(t);
  const server = await computer.open();
  const page = await visit(t, server.url);
  await add(page, "Pack");
  await eventually(() => computer.titles()[0] === "Pack");
  await server.stop();
  await unlinked(page);

  await openDetail(page, "Pack");
  await enter(field(page, "Title"), "Pack the books");
  await set(page, "Done when", "the shelf is empty");
  await shows(page.locator(".toast"), /shelf/);
  computer.run("update", "1", "--priority", "1", "--done-when", "ten boxes");
  await computer.mcp();
  await page.reload();
  await has(page, "priority", "P1 High");
  await shows(
    page.locator(".conflict"),
    /"ten boxes" is shown; another device set "the shelf is empty"/,
  );
  await eventually(() =>
    assert.match(
      computer.run("show", "1"),
      /^#1 Pack the books \| P1[^]*Conflict in done when/,
    ),
  );
  await button(page, "Keep what is shown").click();
  await eventually(() =>
    assert.doesNotMatch(computer.run("show", "1"), /Conflict/),
  );
});

test("what an assistant changes never takes the focus or a half-typed edit", async (t) => {
  const computer = new Computer(t);
  const page = await visit(t, (await computer.open()).url);
  const claude = await computer.mcp();
  await claude.call("add_task", { title: "Plan" });
  await openDetail(page, "Plan");
  await field(page, "Title").fill("Plan the tr");
  await claude.call("update_task", { id: 2, title: "Planning", priority: 1 });
  await has(page, "priority", "P1 High");
  await page.keyboard.type("ip");
  await holds(field(page, "Title"), "Plan the trip");
  await page.keyboard.press("Enter");
  await shows(
    page.locator(".conflict"),
    /"Plan the trip" is shown; another device set "Planning"/,
  );
});

test("markup in a title or a description stays text", async (t) => {
  const computer = new Computer(t);
  const page = await visit(t, (await computer.open()).url);
  const claude = await computer.mcp();
  const title = "<img src=x onerror=alert(1)>";
  await claude.call("add_task", {
    title,
    description: `**bold** ${title} ![pic](https://other.example/a.png) [run](javascript:alert(1))`,
  });
  await openDetail(page, title);
  await page.locator(".markdown strong").waitFor();
  assert.equal(await page.locator("img, a[href^=javascript]").count(), 0);
  await shows(
    page.locator(".markdown"),
    /^bold <img src=x onerror=alert\(1\)> pic run$/,
  );
  await claude.call("update_task", { id: 2, title: "one\n#99 forged" });
  assert.doesNotMatch(await claude.call("get_tasks"), /^#99/m);
});

test("the link refuses a missing secret, a foreign Origin or Host, and bad or oversized bodies", async (t) => {
  const computer = new Computer(t);
  const secret = (await computer.open()).url.split("pair=")[1];
  const authorization = `Bearer ${secret}`;
  const cursor = { position: 0, digest: 0 };
  const change = {
    v: 1,
    id: "00000000-0000-4000-8000-000000000001",
    at: 1,
    actor: "a",
    via: "page",
    op: "x",
    entities: [],
  };
  const message = (...changes) =>
    JSON.stringify({
      peer: { sent: cursor, received: cursor, confirmed: cursor },
      changes,
    });
  const good = message(JSON.stringify(change));
  const refused = [
    [{}, good, 401],
    [{ authorization: "Bearer wrong" }, good, 401],
    [{ authorization, origin: "https://other.example" }, good, 403],
    [{ authorization, origin: "null" }, good, 403],
    [{ authorization, host: `other.example:${computer.port}` }, good, 403],
    [{ authorization }, message(JSON.stringify(change), "{broken"), 400],
    [{ authorization, "content-length": 300e6 }, "", 413],
    ...Array.from({ length: 40 }, (_, cut) => [
      { authorization },
      good.slice(0, cut * 5),
      400,
    ]),
  ];
  for (const [headers, body, status] of refused)
    assert.equal(
      (await post(computer.port, "/link/sync", headers, body)).status,
      status,
    );
  assert.equal(computer.sql("SELECT count(*) FROM changes"), "0");
  assert.equal(
    (await post(computer.port, "/link/sync", { authorization }, good)).status,
    200,
  );
  assert.equal(
    computer.sql("SELECT body FROM changes"),
    JSON.stringify(change),
  );
  assert.equal(readFileSync(computer.db).includes(secret), false);
  assert.equal(statSync(`${computer.db}.local/link.json`).mode & 0o777, 0o600);
});

test("a hosted page links too, another process takes over, and --unpair closes it", async (t) => {
  const [computer, site] = [new Computer(t), await host(t)];
  const server = await computer.open("--url", site.url);
  const page = await visit(t, server.url);
  await linked(page);
  assert.equal(
    computer.run("open", "--no-browser", "--url", site.url),
    server.url,
  );
  const claude = await computer.mcp();
  await server.stop();
  await claude.call("add_task", { title: "after the takeover" });
  await sees(page, ["after the takeover"]);
  computer.run("open", "--unpair");
  await unlinked(page);
  await add(page, "still works");
  await sleep(1500);
  assert.deepEqual(computer.titles(), ["after the takeover"]);
});

test("when another database holds the port, nothing is merged", async (t) => {
  const [mine, other] = [new Computer(t), new Computer(t)];
  const server = await mine.open();
  const page = await visit(t, server.url);
  await add(page, "mine");
  await server.stop();
  other.run("add", "theirs");
  other.port = mine.port;
  const intruder = await other.open();
  const sent = [];
  page.on("request", (request) => sent.push(new URL(request.url()).pathname));
  await add(page, "also mine");
  await go(page, "Sync");
  await shows(page.locator("main"), /Another database.*Nothing was sent/);
  assert.deepEqual(
    [...new Set(sent.filter((path) => path.startsWith("/link")))],
    ["/link/hello"],
  );
  assert.match(mine.refusal("open", "--no-browser"), /busy.*--port/);
  assert.deepEqual(other.titles(), ["theirs"]);
  await intruder.stop();
  await mine.open();
  await eventually(() =>
    assert.deepEqual(mine.titles(), ["also mine", "mine"]),
  );
});

test("any other holder of the port is an error", async (t) => {
  const port = await freePort();
  const squatter = createServer().listen(port, "127.0.0.1");
  await once(squatter, "listening");
  t.after(() => squatter.close());
  assert.match(
    new Computer(t).refusal("open", "--no-browser", "--port", String(port)),
    new RegExp(`Port ${port} is busy`),
  );
});

for (const years of [-10, 10]) {
  test(`a page whose clock is ${years} years off neither blocks nor freezes an edit`, async (t) => {
    const computer = new Computer(t);
    computer.run("add", "first");
    const page = await visit(t, (await computer.open()).url, {}, (context) =>
      context.clock.setSystemTime(Date.now() + years * 365 * 86_400_000),
    );
    await openDetail(page, "first");
    await enter(field(page, "Title"), "second");
    await eventually(() => computer.titles()[0] === "second");
    computer.run("update", "1", "--title", "third");
    await row(page, "third").waitFor();
    assert.equal(await page.locator(".conflict").count(), 0);
  });
}
