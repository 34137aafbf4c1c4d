// A finger on a page in Chromium. Each event carries its own time, so a busy machine can't turn a swipe into a hold.
import { centre } from "./page.js";
import { sleep } from "./program.js";

const STEPS = 8;

export async function fingerOn(page) {
  const session = await page.context().newCDPSession(page);
  let [now, at] = [0, undefined];
  const send = async (type, ...touchPoints) => {
    // Chromium doesn't scroll for an event whose time is still to come.
    await sleep(Math.max(0, now * 1000 - Date.now()));
    await session.send("Input.dispatchTouchEvent", {
      type,
      touchPoints,
      timestamp: now,
    });
  };
  const finger = {
    async down(locator) {
      await page.waitForFunction(() => !document.getAnimations().length);
      at = await centre(locator);
      now = Math.max(now + 0.6, Date.now() / 1000);
      await send("touchStart", at);
    },
    async rest() {
      now += 0.6;
      await sleep(600);
    },
    async moveTo({ x = at.x, y = at.y }) {
      const from = at;
      for (let step = 1; step <= STEPS; step++) {
        now += 0.02;
        const between = (a, b) => a + ((b - a) * step) / STEPS;
        at = { x: between(from.x, x), y: between(from.y, y) };
        await send("touchMove", at);
      }
    },
    /** It stops first, so that nothing is flung. */
    async up() {
      now += 0.2;
      await send("touchEnd");
    },
    async swipe(locator, right, down) {
      await finger.down(locator);
      await finger.moveTo({ x: at.x + right, y: at.y + down });
      await finger.up();
    },
  };
  return finger;
}
