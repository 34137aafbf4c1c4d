// The page with a remote at another origin, in Chromium and WebKit.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import axe from "axe-core";
import jsQR from "jsqr";
import { webkit } from "./support/drivers.js";
import {
  PHONE,
  add,
  button,
  changesIn,
  dialog,
  enter,
  go,
  holds,
  host,
  openDetail,
  openTab,
  paste,
  row,
  sees,
  shows,
  toast,
  useBrowser,
} from "./support/page.js";
import { sitAt } from "./support/person.js";
import { Computer, day, eventually, sleep } from "./support/program.js";
import {
  CREDENTIALS,
  decrypted,
  founder,
  guest,
  invitation,
  numberOf,
  sealedIn,
  setting,
} from "./support/remote.js";
import { SECRET, STORAGES, USER } from "./support/storages.js";

const visit = useBrowser(after);
const closedToPages = await STORAGES.apache(after);

/** The rule for Apache, as `handler remote set` prints it. */
async function printedRule() {
  const computer = new Computer({ after });
  const args = setting(closedToPages().at());
  const { text } = await computer.attempt(args, { env: CREDENTIALS });
  return text.match(/^(Header|Rewrite).*\n/gm).join("");
}

const SERVERS = {
  rclone: STORAGES.rcloneWebDav(after),
  Apache: STORAGES.apache(after, await printedRule()),
  SeaweedFS: STORAGES.seaweed(after),
};
const newPlace = async (name = "rclone") => (await SERVERS[name])();
const remoteSection = (page) => page.locator("#remote");
const comeBack = () => dispatchEvent(new Event("focus"));

async function accept(page) {
  await button(dialog(page), "Sync with it").click();
  await dialog(page).waitFor({ state: "detached" });
}

/** A phone that has taken a computer's invitation. */
async function phoneOf(t, computer, prepare) {
  const link = await invitation(computer, (await host(t)).url);
  const page = await visit(t, link, PHONE, prepare);
  await accept(page);
  await go(page, "Sync");
  await shows(remoteSection(page), /Last worked/);
  await go(page, "All tasks");
  return page;
}

async function setUp(page, { address, endpoint }, secret = SECRET) {
  const box = (name) => remoteSection(page).getByLabel(name, { exact: true });
  await box("Address").fill(address);
  if (endpoint) await box("Endpoint").fill(endpoint);
  await box(endpoint ? "Access key id" : "User").fill(USER);
  await box(endpoint ? "Secret access key" : "Password").fill(secret);
  await button(page, "Try it and start syncing").click();
}

async function atTheForm(t) {
  const page = await visit(t, `${(await host(t)).url}#/sync`);
  await page.getByText("Or set up the storage").click();
  return page;
}

/** An assistant reads the task that a phone added, and moves it to another day. */
async function reschedule(computer, title) {
  const claude = await computer.mcp();
  await eventually(async () =>
    (await claude.call("get_tasks")).includes(title),
  );
  await claude.call("update_task", {
    id: numberOf(computer, title),
    due: day(1),
  });
}

for (const name of Object.keys(SERVERS)) {
  test(`through ${name}, a phone adds a task offline, an assistant elsewhere reschedules it, and the phone shows that`, async (t) => {
    const place = await newPlace(name);
    const { computer } = await founder(t, place);
    await computer.do("add", "Book the movers");
    const phone = await phoneOf(t, computer);
    await sees(phone, ["Book the movers"]);
    const modules = phone.workers().map((own) => own.evaluate(() => self.name));
    assert.deepEqual(await Promise.all(modules), ["courier"]);

    const before = await sealedIn(place);
    await phone.context().setOffline(true);
    await add(phone, "牛乳を買う");
    await go(phone, "Sync");
    await shows(remoteSection(phone), /Changes since: 1[^]*may be offline/);
    assert.deepEqual(await sealedIn(place), before);
    await go(phone, "All tasks");
    await phone.context().setOffline(false);

    await reschedule(computer, "牛乳を買う");
    await eventually(
      async () => (await sealedIn(place)).length > before.length + 1,
    );
    await phone.evaluate(comeBack);
    await shows(row(phone, "牛乳を買う"), /Tomorrow/);
  });

  test(
    `through ${name}, the same in WebKit`,
    { skip: process.platform !== "linux" },
    async (t) => {
      const place = await newPlace(name);
      const { computer, network } = await founder(t, place);
      const link = await invitation(computer, (await host(t)).url);
      const phone = await sitAt(t, webkit, 400, link);
      await phone.click("dialog button", "Sync with it");
      await eventually(async () => (await sealedIn(place)).length === 2);

      network.fate = () => ({ mishap: "drop" });
      network.seen.length = 0;
      await phone.add("Buy milk", "Buy milk");
      await eventually(() => network.seen.length > 0);
      network.fate = () => ({});
      await phone.run(() => dispatchEvent(new Event("online")));

      await reschedule(computer, "Buy milk");
      await eventually(async () => (await sealedIn(place)).length === 4);
      await phone.run(() => void (location.hash = "#/tasks"));
      await phone.run(() => dispatchEvent(new Event("focus")));
      await phone.reads("main [data-task]", /Buy milk.*Tomorrow/);
    },
  );
}

test("an invitation names its storage, leaves the address, and sends nothing unless it is accepted", async (t) => {
  const { computer, network } = await founder(t, await newPlace());
  const link = await invitation(computer, (await host(t)).url);
  network.seen.length = 0;
  const page = await visit(t, link, PHONE);
  await shows(
    dialog(page),
    new RegExp(`http://127.0.0.1:${network.port}/person`),
  );
  assert.doesNotMatch(page.url(), /join/);
  await button(dialog(page), "Cancel").click();
  await add(page, "Private");
  await page.evaluate(comeBack);
  await sleep(1_500);
  assert.deepEqual(network.seen, []);
  assert.equal(
    await page.evaluate(() => localStorage["handler.remote"]),
    undefined,
  );
});

test("an installed app takes an invitation that is pasted, typed or shared, and none becomes a task", async (t) => {
  const { computer } = await founder(t, await newPlace());
  await computer.do("add", "From the computer");
  const site = await host(t);
  const link = await invitation(computer, site.url);
  const inSafari = (context) =>
    context.addInitScript(() => (navigator.standalone = false));
  const safari = await visit(
    t,
    link,
    { ...PHONE, permissions: ["clipboard-read", "clipboard-write"] },
    inSafari,
  );
  await button(dialog(safari), "Copy the invitation").click();
  await shows(dialog(safari), /Copied/);
  const copied = await safari.evaluate(() => navigator.clipboard.readText());
  assert.equal(copied, link);

  const app = await visit(
    t,
    `${site.url}?text=${encodeURIComponent(link)}`,
    PHONE,
  );
  await button(dialog(app), "Cancel").click();
  await paste(app.locator("#quick-add"), copied);
  await button(dialog(app), "Cancel").click();
  await app.locator("#quick-add").fill(copied);
  await app.keyboard.press("Enter");
  await shows(app.locator("body"), /Not saved: that is an invitation/);
  const kept = () => JSON.stringify([localStorage, sessionStorage]);
  assert.doesNotMatch(await app.evaluate(kept), /hdlr1/);
  await app.locator("#quick-add").fill("");

  await go(app, "Sync");
  await app.getByLabel("Paste an invitation").fill(copied);
  await accept(app);
  await go(app, "All tasks");
  await sees(app, ["From the computer"]);
  assert.doesNotMatch(JSON.stringify(await changesIn(app)), /hdlr1/);
});

test("the form names wrong credentials, plain HTTP and a missing CORS rule, with the rule", async (t) => {
  const page = await atTheForm(t);
  const alert = remoteSection(page).getByRole("alert");
  await setUp(page, { address: "http://dav.example/tasks" });
  await shows(alert, /^Plain http/);
  await setUp(page, closedToPages().at());
  const origin = new URL(page.url()).origin;
  await shows(alert, new RegExp(`no CORS rule[^]*Allow-Origin "${origin}"`));
  await setUp(page, (await newPlace("Apache")).at(), "wrong");
  await shows(alert, /^The credentials are refused/);
  const bucket = await newPlace("SeaweedFS");
  await setUp(page, bucket.at(), "wrong");
  await shows(alert, /the secret is not that of this access key/);
  await setUp(page, (await STORAGES.rcloneS3((end) => t.after(end)))().at());
  await shows(alert, /no CORS rule[^]*"AllowedOrigins"/);
  await shows(remoteSection(page), /Remote: off/);
});

test("a page sets a remote up, invites a computer, erases, and comes back by its key", async (t) => {
  const place = await newPlace("Apache");
  const page = await atTheForm(t);
  await add(page, "hunter2", "Kept");
  await setUp(page, place.at());
  await shows(page.locator("main"), /Every change here had reached a copy/);

  await page.getByText("Invite another device").click();
  const pixels = await page.locator(".qr-code svg").evaluate(async (svg) => {
    const canvas = new OffscreenCanvas(600, 600).getContext("2d");
    canvas.scale(...Array(2).fill(600 / svg.viewBox.baseVal.width));
    canvas.fillStyle = "white";
    canvas.fillRect(0, 0, 1e4, 1e4);
    canvas.fillStyle = "black";
    canvas.fill(new Path2D(svg.lastElementChild.getAttribute("d")));
    return [...canvas.getImageData(0, 0, 600, 600).data].join();
  });
  const input = jsQR(Uint8ClampedArray.from(pixels.split(",")), 600, 600).data;
  const computer = new Computer(t);
  await computer.attempt(["remote", "join"], { input });
  assert.deepEqual(computer.titles(), ["Kept", "hunter2"]);
  await page.getByText("Show the key", { exact: true }).click();
  const key = await page.locator(".secret").innerText();
  assert.equal(key, computer.run("remote", "key"));

  await go(page, "All tasks");
  await openDetail(page, "hunter2");
  await button(page, "Erase for good…").click();
  await button(page, "Erase for good").click();
  await shows(toast(page), /^Erased #\d+ for good/);
  await eventually(async () =>
    assert.doesNotMatch((await decrypted(place, key)).join(), /hunter2/),
  );

  const other = await atTheForm(t);
  await setUp(other, place.at());
  await other.getByLabel("Key", { exact: true }).fill(key);
  await other.keyboard.press("Enter");
  await shows(toast(other), /syncing has begun/);
  await go(other, "All tasks");
  await sees(other, ["Kept"]);

  await go(other, "Sync");
  await button(other, "Stop syncing…").click();
  await button(other, "Stop syncing").click();
  await shows(remoteSection(other), /Remote: off/);
  assert.doesNotMatch(
    await other.evaluate(() => JSON.stringify(localStorage)),
    /hdlr1/,
  );
});

test("a refusal or a damaged object is on every view, until the password is mended", async (t) => {
  const place = await newPlace();
  const { computer, network } = await founder(t, place);
  const phone = await phoneOf(t, computer);
  await place.write("handler-1-a.sealed", "junk");
  await phone.evaluate(comeBack);
  await shows(phone.locator(".banner"), /A file on the remote has a problem/);
  await place.remove("handler-1-a.sealed");

  network.fate = ({ method }) => method !== "OPTIONS" && { status: 401 };
  await add(phone, "After the password changed");
  await shows(phone.locator(".banner"), /not syncing.*credentials are refused/);
  await go(phone, "Sync");
  await shows(phone.locator("main"), /It lacked 1 change made here/);
  await button(phone, "Stop syncing…").click();
  await shows(phone.getByRole("alertdialog"), /not reached the storage: 1/);
  await button(phone, "Cancel").click();
  network.fate = () => ({});
  await phone.getByText("Change the storage").click();
  await holds(phone.getByLabel("User", { exact: true }), USER);
  await enter(phone.getByLabel("Password", { exact: true }), SECRET);
  await shows(phone.locator("main"), /Every change here had reached a copy/);
});

test("a phone that syncs already moves to a new place by a pasted invitation, in views that are accessible", async (t) => {
  const { computer } = await founder(t, await newPlace());
  const phone = await phoneOf(t, computer);
  await add(phone, "Came along");
  await computer.attempt(setting((await newPlace()).at()), {
    env: CREDENTIALS,
  });
  await go(phone, "Sync");
  for (const fold of await remoteSection(phone).locator("summary").all())
    await fold.click();
  await phone.locator(".qr-code").waitFor();
  await phone.evaluate(axe.source);
  const faults = async () => {
    await phone.waitForFunction(() => !document.getAnimations().length);
    const { violations } = await phone.evaluate(() => window.axe.run());
    const serious = violations.filter(({ impact }) =>
      /serious|critical/.test(impact),
    );
    return serious.map(({ id, nodes }) => `${id} ${nodes[0].html}`);
  };
  assert.deepEqual(await faults(), []);
  assert.ok(
    await phone
      .locator("main")
      .evaluate((main) => main.scrollWidth <= main.clientWidth),
  );

  await phone
    .getByLabel("Paste an invitation")
    .fill(await invitation(computer));
  await shows(dialog(phone), /It takes the place of http/);
  assert.deepEqual(await faults(), []);
  await accept(phone);
  await eventually(async () => {
    await computer.do("sync");
    assert.deepEqual(computer.titles(), ["Came along"]);
  });
});

test("two tabs ask no more than one, and write a change once", async (t) => {
  const { computer, network } = await founder(t, await newPlace());
  const phone = await phoneOf(t, computer);
  const tab = await openTab(phone.context(), phone.url());
  await add(tab, "Once");
  await eventually(async () => /merged 1/.test(await computer.do("sync")));
  await sleep(2_000);
  const isAnObject = ({ method, url }) =>
    method === "PUT" && url.endsWith(".sealed");
  // The other two are the joins.
  assert.equal(network.seen.filter(isAnObject).length, 3);
  network.seen.length = 0;
  await sleep(4_000);
  assert.deepEqual(network.seen, []);

  for (const page of [phone, tab]) await page.evaluate(comeBack);
  await eventually(() => network.seen.some(({ answer }) => answer));
  assert.equal(network.seen[0].method, "PROPFIND");
});

test("a phone, a linked page and a program that are apart give out different numbers", async (t) => {
  const { computer, network } = await founder(t, await newPlace());
  const phone = await phoneOf(t, computer);
  await computer.do("sync");
  const desk = await visit(t, (await computer.open()).url);
  await eventually(async () => (await changesIn(desk)).length === 2);
  network.fate = () => ({ mishap: "drop" });
  await add(phone, "Phone 1", "Phone 2", "Phone 3");
  await add(desk, "Desk 1", "Desk 2", "Desk 3");
  await computer.do("add", "Program 1\nProgram 2");
  network.fate = () => ({});
  await phone.evaluate(comeBack);
  await eventually(async () => {
    await computer.do("sync");
    assert.equal(computer.sql("SELECT count(DISTINCT number) FROM tasks"), "8");
  });
});

test("the page packs a crowded remote, and a new device finds everything", async (t) => {
  const place = await newPlace();
  const { computer } = await founder(t, place);
  for (let i = 0; i < 64; i++) await computer.do("add", `Task ${i}`);
  await phoneOf(t, computer);
  await eventually(async () => (await place.names()).length === 1);
  assert.equal((await guest(t, computer)).titles().length, 64);
});
