import assert from "node:assert/strict";
import { after, test } from "node:test";

import { desktop } from "./support/desktop.js";
import {
  add,
  button,
  clockAt,
  set,
  host,
  linked,
  openDetail,
  row,
  shows,
  useBrowser,
} from "./support/page.js";
import { Computer, eventually, sleep } from "./support/program.js";

const visit = useBrowser(after);
const onLinux = { skip: process.platform !== "linux" };
// Longer than a program waits before it gives a reminder.
const SETTLED_MS = 8_000;

const minutesFromNow = (minutes) =>
  new Date(Date.now() + minutes * 60_000).toISOString().slice(0, 16);
const banner = (page) => page.locator(".reminders");

test(
  "a reminder rings on the desktop at its time, once however many programs run",
  onLinux,
  async (t) => {
    const computer = new Computer(t);
    const screen = await desktop(t, computer);
    const claude = await computer.mcp();
    await computer.mcp(["--read-only"]);
    await computer.open();
    const at = minutesFromNow(1.2);
    await claude.call("add_task", { title: "Call <b>Sam</b>", remind: at });
    await eventually(() => screen.shown().length > 0, 100_000);
    assert.ok(Date.now() >= Date.parse(`${at}Z`), "it rang early");
    await sleep(SETTLED_MS);
    assert.deepEqual(screen.shown(), [`Call <b>Sam</b>\n${at.slice(11)} #2`]);
  },
);

test(
  "those missed while nothing ran come as one, and never again",
  onLinux,
  async (t) => {
    const computer = new Computer(t);
    computer.run("add", "Tom & <i>Jerry</i>", "--remind", minutesFromNow(-90));
    computer.run("add", "Pills", "--remind", minutesFromNow(-30));
    computer.run(
      "add",
      "Done already",
      "--remind",
      minutesFromNow(-20),
      "--status",
      "done",
    );
    // With no desktop to show them on, they are kept.
    const unheard = await computer.mcp();
    await sleep(4_000);
    assert.match(await unheard.call("status_report"), /Missed reminder: #1 /);
    await unheard.client.close();

    const screen = await desktop(t, computer);
    const first = await computer.mcp();
    await eventually(() => screen.shown().length > 0);
    await first.client.close();
    await computer.mcp();
    await sleep(SETTLED_MS);
    assert.equal(screen.shown().length, 1);
    assert.match(
      screen.shown()[0],
      /^2 missed reminders\n.*#1 Tom &amp; &lt;i&gt;Jerry&lt;\/i&gt;\n.*#2 Pills$/,
    );
  },
);

test(
  "a linked page takes the reminder from the program, until it closes",
  onLinux,
  async (t) => {
    const computer = new Computer(t);
    const screen = await desktop(t, computer);
    const page = await visit(t, (await computer.open()).url);
    await linked(page);
    computer.run("add", "Stretch", "--remind", minutesFromNow(-1));
    await shows(banner(page), /Stretch/);
    await sleep(SETTLED_MS);
    assert.deepEqual(screen.shown(), []);
    await button(banner(page), "Done").click();
    await eventually(() => /\| done/.test(computer.run("show", "2")));

    await page.close();
    computer.run("add", "Drink", "--remind", minutesFromNow(-1));
    await eventually(() => /^Drink/.test(screen.shown().join()));
  },
);

test("the page rings by itself, snoozes, and marks what went unanswered", async (t) => {
  const page = await visit(
    t,
    (await host(t)).url,
    { permissions: ["notifications"] },
    async (context) => {
      await clockAt()(context);
      await context.addInitScript(() => {
        globalThis.notified = [];
        // The blank page before the first has none.
        if (!globalThis.ServiceWorkerRegistration) return;
        ServiceWorkerRegistration.prototype.showNotification = async (
          title,
          { actions, tag },
        ) =>
          globalThis.notified.push({
            title,
            tag,
            actions: actions.map(({ title }) => title),
          });
      });
    },
  );
  const passTo = (time) =>
    page.context().clock.setSystemTime(new Date(`2026-12-25T${time}Z`));
  await add(page, "Remind me at 3 to call Sam", "Dentist today 4-5pm");
  await openDetail(page, "Dentist");
  await set(page, "Remind", "15m before");
  await page.evaluate(() => navigator.serviceWorker.ready);

  await passTo("15:00");
  await shows(banner(page), /Reminder · 3 pm call Sam/);
  const [notification] = await eventually(() =>
    page.evaluate(() => globalThis.notified.length > 0 && globalThis.notified),
  );
  assert.deepEqual(notification.actions, ["Done", "Snooze"]);
  await page.evaluate(
    ({ tag }) =>
      new BroadcastChannel("handler reminders").postMessage({
        action: "snooze",
        tag,
      }),
    notification,
  );
  await banner(page).waitFor({ state: "detached" });
  await shows(page.locator(".toast"), /Snoozed “call Sam”/);
  await passTo("15:11");
  await shows(banner(page), /call Sam/);
  await button(banner(page), "Dismiss").click();

  await passTo("16:30");
  await shows(banner(page), /^Missed reminder · 4–5 pm Dentist\s+Snooze\s+×$/);
  await shows(row(page, "call Sam"), /reminder missed/);
  await page.reload();
  await shows(banner(page), /Dentist/);
  await button(banner(page), "Dismiss").click();
  await page.reload();
  await sleep(2_500);
  assert.equal(await banner(page).count(), 0);
});
