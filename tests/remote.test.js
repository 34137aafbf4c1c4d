// The program with a remote: its commands, its secrets, and keeping up without holding anything up.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import {
  chmodSync,
  readFileSync,
  readdirSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import jsQR from "jsqr";
import { Computer, eventually, sleep } from "./support/program.js";
import {
  CREDENTIALS,
  changeIds,
  founder,
  guest,
  invitation,
  sealedIn,
  setting,
} from "./support/remote.js";
import { SECRET, STORAGES, USER, rclone } from "./support/storages.js";

const newPlace = await STORAGES.rcloneWebDav(after);
const STALE = /The remote is stale/;

/** What a camera makes of block characters, which have two modules each. */
function scan(lines) {
  const SCALE = 4;
  const [width, height] = [lines[0].length * SCALE, lines.length * 2 * SCALE];
  const pixels = new Uint8ClampedArray(width * height * 4).fill(255);
  for (let y = 0; y < height; y++)
    for (let x = 0; x < width; x++) {
      const row = Math.floor(y / SCALE);
      const block = lines[row >> 1][Math.floor(x / SCALE)];
      const at = 4 * (y * width + x);
      if ((row % 2 ? "█▄" : "█▀").includes(block)) pixels.fill(0, at, at + 3);
    }
  return jsQR(pixels, width, height)?.data;
}

test("an invitation has its secrets in the fragment, and its QR code scans to it", async (t) => {
  const { computer } = await founder(t, newPlace());
  const page = "https://pages.example/handler/";
  const said = await computer.attempt(["remote", "invite", "--url", page]);
  const [link, ...code] = said.stdout.replace(/\n$/, "").split("\n");
  assert.equal(link.split("#")[0], page);
  assert.equal(scan(code), link);
  assert.equal(await invitation(computer), link);
  const plain = ["remote", "invite", "--url", "http://pages.example/"];
  assert.match(computer.refusal(...plain), /^--url: Plain http/);

  const other = new Computer(t);
  const input = link.slice(0, -9);
  const cut = await other.attempt(["remote", "join"], { input });
  assert.match(cut.text, /^The invitation is cut short/);
  const whole = await other.attempt(["remote", "join"], { input: said.text });
  assert.equal(whole.status, 0, whole.text);
});

test("the key and the credentials are in one owner-only file, and in no log, export, backup or reply", async (t) => {
  const { computer } = await founder(t, newPlace());
  const link = await invitation(computer);
  const claude = await computer.mcp();
  const replies = [
    await claude.call("add_task", { title: "A task" }),
    await claude.refusal("add_task", { title: link }),
    await claude.refusal("update_task", { id: 2, description: link }),
    await claude.call("status_report"),
    (await computer.attempt(["quick", link])).text,
    await computer.do("sync"),
    await computer.do("doctor"),
    await claude.refusal("add_task", {
      title: `Key: ${computer.run("remote", "key")}.`,
    }),
    computer.refusal("remote", "join", link),
    computer.refusal("remote", "set", link),
  ];
  for (const at of [1, 2, 4])
    assert.match(replies[at], /Not saved: that is an invitation/);
  assert.match(replies[3], /Remote last synced/);
  assert.match(replies[6], /ok {5}remote: http.*readable objects: 2/);
  for (const name of ["all.sqlite", "all.json"])
    await computer.do("export", name);

  const key = computer.run("remote", "key");
  const secrets = [SECRET, key, key.replaceAll("-", ""), link.slice(-60)];
  const holdsOne = (bytes) => secrets.some((own) => bytes.includes(own));
  assert.deepEqual(replies.filter(holdsOne), []);
  const files = readdirSync(computer.home, { recursive: true })
    .map((name) => computer.path(name))
    .filter((path) => statSync(path, { throwIfNoEntry: false })?.isFile());
  assert.ok(files.some((path) => path.includes("backups")));
  const kept = join(`${computer.db}.local`, "remote.json");
  assert.deepEqual(
    files.filter((own) => holdsOne(readFileSync(own))),
    [kept],
  );
  assert.equal(statSync(kept).mode & 0o777, 0o600);
  chmodSync(kept, 0o644);
  assert.match((await computer.attempt(["doctor"])).text, /chmod 600/);

  assert.match(await computer.do("remote", "forget"), /is forgotten/);
  assert.equal(statSync(kept, { throwIfNoEntry: false }), undefined);
  assert.doesNotMatch(await claude.call("status_report"), /remote/i);
  assert.match(computer.refusal("sync"), /no remote is set/);
});

test("with every device lost, the key and the storage bring everything back", async (t) => {
  const place = newPlace();
  const { computer: lost } = await founder(t, place);
  await lost.do("add", "Renew passport");
  const key = lost.run("remote", "key");
  const before = await place.names();

  const computer = new Computer(t);
  const set = async (HANDLER_REMOTE_KEY) => {
    const options = {
      env: { HANDLER_REMOTE_KEY },
      input: `${USER}\n${SECRET}\n`,
    };
    return (await computer.attempt(setting(place.at()), options)).text;
  };
  assert.match(await set(""), /^That place holds Handler's encrypted tasks/);
  assert.match(await set("0".repeat(64)), /^The key opens none/);
  assert.deepEqual(await place.names(), before);
  assert.match(await set(key.toUpperCase()), /merged 1 change/);
  assert.deepEqual(computer.titles(), ["Renew passport"]);
  // New credentials for the same place need no key.
  assert.match(await set(""), /unchanged: in sync/);
  assert.equal(computer.run("remote", "key"), key);
});

test("a lost device is shut out by a new place, which gets a new key and every task", async (t) => {
  const { computer } = await founder(t, newPlace());
  await computer.do("add", "Before");
  const lost = await guest(t, computer);
  const args = setting(newPlace().at());
  const { text } = await computer.attempt(args, { env: CREDENTIALS });
  assert.match(text, /It replaces http[^]*has a new key[^]*Invite them again/);
  assert.notEqual(computer.run("remote", "key"), lost.run("remote", "key"));
  await computer.do("add", "After");
  await lost.do("sync");
  assert.deepEqual(lost.titles(), ["Before"]);
  assert.deepEqual((await guest(t, computer)).titles(), ["After", "Before"]);
});

test("a slip in the address costs no key, and a key with nothing to open is refused", async (t) => {
  const place = newPlace();
  const { computer, network } = await founder(t, place);
  const key = computer.run("remote", "key");
  const set = async (at, env) =>
    (await computer.attempt(setting(at), { env: { ...CREDENTIALS, ...env } }))
      .text;
  assert.match(
    await set(newPlace().at(), { HANDLER_REMOTE_KEY: key }),
    /^You gave a key, but no tasks/,
  );
  for (let slips = 0; slips < 2; slips++)
    assert.match(await set(newPlace().at()), /has a new key/);
  await set(place.at(network.port));
  assert.equal(computer.run("remote", "key"), key);
});

test("an erasure and forgetting say what they did not reach", async (t) => {
  const place = newPlace();
  const { computer, network } = await founder(t, place);
  await computer.do("add", "PIN 4821");
  const [name] = (await sealedIn(place)).slice(-1);
  await place.write(`copy of ${name}`, await place.read(name));
  const said = await computer.do("erase", "2", "--yes");
  assert.match(said, /copy of handler-.*may still hold the text/);
  assert.doesNotMatch(said, /remote is clear/);

  network.fate = () => ({ mishap: "drop" });
  await computer.do("add", "Unsent");
  assert.match(
    await computer.do("remote", "forget"),
    /1 change made here had not/,
  );
});

test("a lost database comes back from the remote, and an emptied remote from the database", async (t) => {
  const place = newPlace();
  const { computer, network } = await founder(t, place);
  for (const title of ["One", "Two"]) await computer.do("add", title);
  const ids = changeIds(computer);
  rmSync(computer.db);
  assert.match(await computer.do("repair"), /with the remote: merged/);
  assert.deepEqual(changeIds(computer), ids);

  for (const name of await place.names()) await place.remove(name);
  const key = computer.run("remote", "key");
  const again = await computer.attempt(setting(place.at(network.port)), {
    env: CREDENTIALS,
  });
  assert.match(again.text, /wrote 2 changes to the remote/);
  assert.equal(computer.run("remote", "key"), key);
  assert.deepEqual((await guest(t, computer)).titles(), ["One", "Two"]);
});

test("an assistant's server sends and fetches by itself, and two of them ask no more than one", async (t) => {
  const { computer, network } = await founder(t, newPlace());
  const other = await guest(t, computer);
  await other.do("add", "Before the start");
  const [claude] = [await computer.mcp(), await computer.mcp()];
  await eventually(() => computer.titles().includes("Before the start"));
  await claude.call("add_task", { title: "From Claude" });
  await eventually(async () => /merged 1/.test(await other.do("sync")));

  await other.do("add", "Meanwhile");
  await eventually(async () =>
    /Meanwhile/.test(await claude.call("get_tasks")),
  );
  // The last call earns one more round.
  await sleep(6_000);
  network.seen.length = 0;
  await sleep(6_000);
  assert.deepEqual(network.seen, []);
});

test("a remote that never answers holds up no reply, and a failing one is told of until it is back", async (t) => {
  const { computer, network } = await founder(t, newPlace());
  const other = await guest(t, computer);
  let answer;
  const held = new Promise((resolve) => (answer = resolve));
  network.fate = () => held;
  network.seen.length = 0;
  const claude = await computer.mcp();
  await eventually(() => network.seen.length > 0);
  assert.match(await claude.call("add_task", { title: "Offline" }), /^added/);
  assert.equal(network.seen.length, 1);

  answer({ mishap: "drop" });
  await eventually(async () => STALE.test(await claude.call("get_tasks")));
  assert.match(await claude.refusal("get_task_by_id", { id: 4 }), STALE);
  const reader = await computer.mcp(["--read-only", "--lang", "ja"]);
  assert.match(await reader.call("get_tasks"), /リモートとの同期が遅れて/);

  network.fate = () => ({});
  await eventually(async () => !STALE.test(await claude.call("get_tasks")));
  await other.do("sync");
  assert.deepEqual(other.titles(), ["Offline"]);
});

test("a command answers first, and then says what the remote brought or that it is stale", async (t) => {
  const { computer, network } = await founder(t, newPlace());
  await (await guest(t, computer)).do("add", "From elsewhere");
  const added = await computer.attempt(["add", "From here"]);
  assert.match(added.stdout, /^added.*\nThe remote then brought 1 change/);

  network.fate = () => ({ mishap: "hang" });
  assert.match(
    await computer.do("add", "Later"),
    /^added[^]*stale.*are saved, and are sent later.*handler sync/,
  );
  const { stdout, stderr } = await computer.attempt(["list", "--json"]);
  assert.ok(JSON.parse(stdout));
  assert.match(stderr, STALE);
});

test("a busy storage is left alone for as long as it asks", async (t) => {
  const { computer, network } = await founder(t, newPlace());
  const refusals = [
    { status: 503 },
    { status: 429, headers: { "retry-after": "2" } },
  ];
  network.fate = () => refusals.pop();
  network.seen.length = 0;
  assert.match(await computer.do("sync"), /^unchanged/);
  const [first, second, third] = network.seen.map(({ at }) => at);
  assert.ok(second - first >= 2_000 && third - second >= 1_000);

  network.fate = () => ({ status: 429, headers: { "retry-after": "600" } });
  network.seen.length = 0;
  const claude = await computer.mcp();
  for (let i = 0; i < 10; i++) {
    await claude.call("add_task", { title: `Task ${i}` });
    await sleep(300);
  }
  await eventually(async () =>
    /busy.*429/.test(await claude.call("get_tasks")),
  );
  assert.equal(network.seen.length, 1);
});

test("what a server wrote just before it ended is sent", async (t) => {
  const place = newPlace();
  const { computer } = await founder(t, place);
  const claude = await computer.mcp();
  await claude.call("add_task", { title: "Last words" });
  await claude.client.close();
  await eventually(async () => (await sealedIn(place)).length === 2);
});

test("a computer carries changes between a folder and the remote", async (t) => {
  const { computer } = await founder(t, newPlace());
  const [phone, desk] = [await guest(t, computer), new Computer(t)];
  const folder = ["--sync-dir", computer.path("shared")];
  await desk.do("add", "From the desk", ...folder);
  await phone.do("add", "From the phone");
  await computer.do("sync", ...folder);
  for (const device of [phone, desk]) {
    await device.do("sync");
    assert.deepEqual(device.titles(), ["From the desk", "From the phone"]);
  }
});

test(
  "HTTPS needs a certificate that the system trusts, and a proxy never sees plain HTTP",
  { skip: process.platform !== "linux" },
  async (t) => {
    const computer = new Computer(t);
    const [key, cert] = ["key.pem", "cert.pem"].map((own) =>
      computer.path(own),
    );
    const request = `req -x509 -newkey rsa:2048 -nodes -days 1 -subj /CN=localhost
    -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:FALSE`;
    execFileSync(
      "openssl",
      [...request.split(/\s+/), "-keyout", key, "-out", cert],
      { stdio: "ignore" },
    );
    const options = [`--cert=${cert}`, `--key=${key}`];
    const port = await rclone((end) => t.after(end), "webdav", options);
    const args = setting({ address: `https://127.0.0.1:${port}/tasks` });
    assert.match((await computer.attempt(args)).text, /^No secure connection/);
    const trusted = await computer.attempt(args, {
      env: { SSL_CERT_FILE: cert },
    });
    assert.equal(trusted.status, 0, trusted.text);

    const env = { ...CREDENTIALS, ALL_PROXY: `http://127.0.0.1:${port}` };
    const direct = await computer.attempt(setting(newPlace().at()), { env });
    assert.equal(direct.status, 0, direct.text);
  },
);

test("a damaged file of secrets is named, and an invitation mends it", async (t) => {
  const { computer } = await founder(t, newPlace());
  const input = await invitation(computer);
  writeFileSync(join(`${computer.db}.local`, "remote.json"), "{");
  assert.match(
    await computer.do("add", "Kept"),
    /stale.*remote.json is damaged/,
  );
  const { text } = await computer.attempt(["remote", "join"], { input });
  assert.match(text, /wrote 1 change to the remote/);
});
