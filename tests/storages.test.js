// One suite for the folder and for each real server: the program's exchanges, on good networks and bad.
import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { after, describe, test } from "node:test";
import { Computer, seeded } from "./support/program.js";
import {
  CREDENTIALS,
  changeIds,
  decrypted,
  founder,
  guest,
  numberOf,
  sealedIn,
  setting,
} from "./support/remote.js";
import { SECRET, STORAGES } from "./support/storages.js";

/** Two computers, and what their storage holds to someone who may read it. */
async function pairOnAFolder(t) {
  const [home, work] = [new Computer(t), new Computer(t)];
  const folder = home.path("shared");
  for (const computer of [home, work])
    await computer.do("sync", "--sync-dir", folder);
  const names = () => readdirSync(folder);
  const read = (name) => readFileSync(join(folder, name), "utf8");
  return { home, work, names, contents: () => names().map(read).join() };
}

async function pairOn(t, place) {
  const { computer: home, network } = await founder(t, place);
  const work = await guest(t, home);
  const contents = async () =>
    (await decrypted(place, home.run("remote", "key"))).join();
  return { home, work, network, names: place.names, contents };
}

function onEveryStorage(pair, mostFiles) {
  test("edits cross both ways, and then nothing moves", async (t) => {
    const { home, work } = await pair(t);
    await home.do("add", "Book the movers");
    assert.match(await work.do("sync"), /^merged 1 change \(user 1\)/);
    await work.do("add", "引っ越しの挨拶");
    await work.do("done", numberOf(work, "Book the movers"));
    await home.do("sync");
    assert.match(await home.do("list"), /^1 open task[^]*引っ越しの挨拶$/);
    for (const computer of [home, work])
      assert.match(await computer.do("sync"), /^unchanged: in sync with the/);
  });

  test("an erasure reaches it, and all else stays", async (t) => {
    const { home, work, contents } = await pair(t);
    await home.do("add", "hunter2\nKept");
    await work.do("sync");
    const number = numberOf(work, "hunter2");
    await work.do("update", number, "--description", "hunter2 again");
    assert.match(await contents(), /hunter2/);

    const said = await home.do("erase", number, "--yes");
    assert.match(said, /The (remote|sync folder) is clear of it/);
    assert.doesNotMatch(await contents(), /hunter2/);
    assert.match(await contents(), /Kept/);
    await work.do("sync");
    assert.doesNotMatch(work.sql("SELECT body FROM changes"), /hunter2/);
    assert.deepEqual(changeIds(work), changeIds(home));
  });

  test("many files become few, and a device that was away loses nothing", async (t) => {
    const { home, work, names } = await pair(t);
    for (let i = 0; i < mostFiles + 5; i++) await home.do("add", `Task ${i}`);
    assert.ok((await names()).length < 10);
    await work.do("sync");
    assert.deepEqual(work.titles(), home.titles());
    assert.equal(work.titles().length, mostFiles + 5);
  });
}

describe("a folder", () => onEveryStorage(pairOnAFolder, 200));

function withResolvers() {
  let resolve;
  const promise = new Promise((own) => (resolve = own));
  return { promise, resolve };
}

const MISHAPS = [
  "drop",
  "repeat",
  "cut request",
  "drop response",
  "cut response",
];

for (const [name, start] of Object.entries(STORAGES).reverse()) {
  const places = start(after);
  const newPlace = async () => (await places)();
  const isBucket = /seaweed|S3/.test(name);

  describe(name, () => {
    onEveryStorage(async (t) => pairOn(t, await newPlace()), 64);

    test("nothing that is sent or stored holds a title or the key, and no object is written twice", async (t) => {
      const place = await newPlace();
      const { home, work, network } = await pairOn(t, place);
      await home.do("add", "Secret plan", "--project", "秘密の計画");
      network.seen.length = 0;
      await work.do("add", "Secret plan");
      const puts = network.seen.filter(({ method }) => method === "PUT");
      assert.equal(puts.length, 1);
      assert.ok(puts[0].body.length < 1_000);

      const objects = await Promise.all((await place.names()).map(place.read));
      const sent = network.seen.map(({ url, headers, body }) =>
        Buffer.concat([Buffer.from(url + JSON.stringify(headers)), body]),
      );
      const key = home.run("remote", "key").replaceAll("-", "");
      const secrets = ["Secret", "秘密", "title", key, Buffer.from(key, "hex")];
      for (const bytes of [...objects, ...sent])
        for (const secret of secrets) assert.ok(!bytes.includes(secret));

      // Nor does a server's own time or tag for an object have it fetched again.
      await home.do("sync");
      network.seen.length = 0;
      for (const computer of [home, work]) await computer.do("sync");
      assert.equal(network.seen.length, 2);
    });

    test("a changed, cut, renamed, wrongly keyed or foreign object is reported, and neither merged nor deleted", async (t) => {
      const [place, elsewhere] = [await newPlace(), await newPlace()];
      const { home, work } = await pairOn(t, place);
      const { computer: stranger } = await founder(t, elsewhere);
      await stranger.do("add", "Not ours");
      for (const title of ["Changed", "Cut"]) await home.do("add", title);

      const [changed, cut] = (await sealedIn(place)).slice(-2);
      const [alien] = (await sealedIn(elsewhere)).slice(-1);
      const renamed = "handler-1-a.sealed";
      const bad = {
        [changed]: await place.read(changed),
        [cut]: (await place.read(cut)).subarray(0, 90),
        [renamed]: await place.read(cut),
        [alien]: await elsewhere.read(alien),
        "notes.txt": Buffer.from("mine"),
      };
      bad[changed][61] ^= 1;
      for (const [name, bytes] of Object.entries(bad))
        await place.write(name, bytes);

      const said = await work.do("sync");
      for (const name of Object.keys(bad)) assert.ok(said.includes(name), said);
      assert.match(await work.do("list"), /^0 open[^]*can't be decrypted/);
      const doctor = await work.attempt(["doctor"]);
      assert.match(
        doctor.text,
        /FAULT {2}remote: The object \S+ can't be[^]*notes.txt/,
      );

      await home.do("sync");
      await work.do("sync");
      assert.deepEqual(work.titles(), ["Changed", "Cut"]);
      for (const [name, bytes] of Object.entries(bad)) {
        assert.deepEqual(await place.read(name), bytes);
        await place.remove(name);
      }
      assert.match(await work.do("sync"), /^unchanged[^\n]*$/);
      assert.deepEqual(await place.names(), await sealedIn(place));
    });

    test("three devices on a network that drops, delays, repeats and cuts converge, also packing at once", async (t) => {
      const place = await newPlace();
      const { home, work, network } = await pairOn(t, place);
      const devices = [home, work, await guest(t, home)];
      const titles = [];
      const add = (computer) => {
        titles.push(`Task ${titles.length}`);
        return computer.do("add", titles.at(-1));
      };
      while ((await place.names()).length < 65) await add(home);
      // Each is held at its write until the other has come to its own.
      const { promise: areBothThere, resolve: release } = withResolvers();
      let writers = 0;
      network.fate = async ({ method }) => {
        if (method !== "PUT") return;
        if (++writers === 2) release();
        await areBothThere;
      };
      await Promise.all(devices.slice(1).map((own) => own.do("sync")));
      assert.equal((await place.names()).length, 2);

      const random = seeded(16);
      network.fate = () => ({
        delay: random(30),
        mishap: MISHAPS[random(5 * MISHAPS.length)],
        status: random(40) === 0 ? 503 : undefined,
      });
      await Promise.all(
        devices.map(async (computer) => {
          for (let i = 0; i < 8; i++) {
            await add(computer);
            if (i % 2) await computer.attempt(["sync"]);
          }
        }),
      );
      network.fate = () => ({});
      for (const computer of [...devices, ...devices])
        await computer.do("sync");
      for (const computer of [...devices, await guest(t, home)])
        assert.deepEqual(computer.titles(), titles.sort());
      const numbers = home.sql("SELECT count(DISTINCT number) FROM tasks");
      assert.equal(Number(numbers), titles.length);
    });

    test("wrong credentials are named, and nothing is set", async (t) => {
      const computer = new Computer(t);
      const args = setting((await newPlace()).at());
      const env = { ...CREDENTIALS, HANDLER_REMOTE_SECRET: "hunter2" };
      const { status, text } = await computer.attempt(args, { env });
      assert.equal(status, 1);
      assert.match(text, /^The credentials are refused/);
      assert.doesNotMatch(text, /hunter2/);
      assert.match(computer.refusal("remote", "key"), /^No remote is set/);
    });

    if (!isBucket) return;

    test("a listing of several pages is followed", async (t) => {
      const place = await newPlace();
      const { home, work, network } = await pairOn(t, place);
      for (let from = 0; from < 1_000; from += 20)
        await Promise.all(
          Array.from({ length: 20 }, (_, i) =>
            place.write(`a${from + i}`, "x"),
          ),
        );
      await home.do("add", "On the second page");
      assert.match(await work.do("sync"), /not Handler's \(1000, /);
      assert.deepEqual(work.titles(), ["On the second page"]);
      assert.ok(network.seen.some(({ url }) => url.includes("continuation")));
    });

    const skip = process.platform !== "linux";
    test("a wrong clock is named", { skip }, async (t) => {
      const before = ["faketime", "-f", "-2h"];
      const args = setting((await newPlace()).at());
      const options = { env: CREDENTIALS, before };
      const { text } = await new Computer(t).attempt(args, options);
      assert.match(text, /clock is 120 minutes behind the storage's/);
    });

    if (name !== "seaweed") return;

    test("credentials that may only read are told so", async (t) => {
      const env = {
        HANDLER_REMOTE_USER: "reader",
        HANDLER_REMOTE_SECRET: SECRET,
      };
      const args = setting((await newPlace()).at());
      const { text } = await new Computer(t).attempt(args, { env });
      assert.match(text, /not allowed to write a file there/);
    });
  });
}
