// A person at Firefox or WebKit.
import assert from "node:assert/strict";
import { Computer, eventually } from "./program.js";

/** Without a `url`, the page is linked to a program. */
export async function sitAt(t, launch, width, url) {
  const computer = new Computer(t);
  const browser = await launch(t, computer);
  await browser.resize(width, 800);
  const texts = (selector) =>
    browser.run(
      (selector) =>
        [...document.querySelectorAll(selector)].map((own) =>
          own.textContent.trim(),
        ),
      selector,
    );
  // Where it is, once nothing else would take a click there.
  const point = (selector, text = "") =>
    eventually(() =>
      browser.run(
        (selector, text) => {
          const all = [...document.querySelectorAll(selector)];
          const element = all.find((own) =>
            (own.ariaLabel ?? own.textContent).includes(text),
          );
          element?.scrollIntoView({ block: "nearest" });
          const { x, y, width, height } =
            element?.getBoundingClientRect() ?? {};
          const at = { x: x + width / 2, y: y + height / 2 };
          return (
            Boolean(width) &&
            element.contains(document.elementFromPoint(at.x, at.y)) &&
            at
          );
        },
        selector,
        text,
      ),
    );
  const person = {
    ...browser,
    computer,
    point,
    click: async (selector, text) =>
      browser.stroke(await point(selector, text)),
    reads: (selector, expected) =>
      eventually(async () => {
        const found = await texts(selector);
        if (Array.isArray(expected)) assert.deepEqual(found, expected);
        else assert.match(found.join(), expected);
      }),
    async add(line, title) {
      await person.click("#quick-add");
      await browser.type(line);
      await browser.press("Enter");
      await person.reads(".toast", new RegExp(`Added “${title}”`));
    },
    stores: (query, expected) =>
      eventually(() => assert.equal(computer.sql(query), expected)),
  };
  await browser.goto(url ?? (await computer.open()).url);
  await point("#quick-add");
  return person;
}
