// Firefox and WebKit behind the few verbs that a story needs.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import puppeteer from "puppeteer-core";
import { findBrowser } from "./browsers.js";
import { startDisplay } from "./desktop.js";
import { eventually, freePort } from "./program.js";

export async function firefox(t) {
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: findBrowser("firefox"),
  });
  t.after(() => browser.close());
  const page = await browser.newPage();
  return {
    resize: (width, height) => page.setViewport({ width, height }),
    goto: (url) => page.goto(url),
    reload: () => page.reload(),
    run: (script, ...args) => page.evaluate(script, ...args),
    type: (text) => page.keyboard.type(text),
    press: (key) => page.keyboard.press(key),
    async stroke(from, ...path) {
      await page.mouse.move(from.x, from.y);
      await page.mouse.down();
      for (const { x, y } of path) await page.mouse.move(x, y);
      await page.mouse.up();
    },
  };
}

// As the WebDriver specification numbers them.
const KEYS = {
  Enter: "\uE007",
  Escape: "\uE00C",
  Delete: "\uE017",
  ArrowDown: "\uE015",
};

export async function webkit(t, computer) {
  const port = await freePort();
  const env = {
    ...computer.env,
    DISPLAY: await startDisplay(t),
    WEBKIT_DISABLE_COMPOSITING_MODE: "1",
  };
  const driver = spawn(findBrowser("webkit"), [`--port=${port}`], {
    env,
    stdio: "ignore",
    detached: true,
  });
  const closed = once(driver, "close");
  t.after(() => process.kill(-driver.pid) && closed);
  async function post(path, body = {}) {
    const response = await fetch(`http://127.0.0.1:${port}${path}`, {
      method: "POST",
      body: JSON.stringify(body),
    });
    const { value } = await response.json();
    assert.ok(response.ok, value?.message);
    return value;
  }
  await eventually(() => fetch(`http://127.0.0.1:${port}/status`));
  const { sessionId } = await post("/session", { capabilities: {} });
  const ask = (path, body) => post(`/session/${sessionId}${path}`, body);
  const act = (type, actions) =>
    ask("/actions", { actions: [{ type, id: type, actions }] });
  const keys = (values) =>
    act(
      "key",
      values.flatMap((value) =>
        ["keyDown", "keyUp"].map((type) => ({ type, value })),
      ),
    );
  const moveTo = ({ x, y }) => ({
    type: "pointerMove",
    x: Math.round(x),
    y: Math.round(y),
  });
  return {
    resize: (width, height) => ask("/window/rect", { width, height }),
    goto: (url) => ask("/url", { url }),
    reload: () => ask("/refresh"),
    run: (script, ...args) =>
      ask("/execute/sync", {
        script: `return (${script})(...arguments)`,
        args,
      }),
    type: (text) => keys([...text]),
    press: (key) => keys([KEYS[key] ?? key]),
    stroke: (from, ...path) =>
      act("pointer", [
        moveTo(from),
        { type: "pointerDown", button: 0 },
        ...path.map(moveTo),
        { type: "pointerUp", button: 0 },
      ]),
  };
}
