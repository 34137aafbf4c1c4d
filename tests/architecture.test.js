// The invariants of docs/architecture.md that the compiler doesn't hold.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import {
  betweenSiblings,
  inCycles,
  readCrate,
  readSources,
  uses,
} from "./support/modules.js";
import { ROOT } from "./support/program.js";

const LAYERED = [
  "core/domain",
  "core/remote",
  "core/view",
  "mcp-native",
  "web/app",
];
const OTHERS = [
  "core/formats",
  "core/layout",
  "core/sqlite",
  "web/courier",
  "web/worker",
];

const read = (crate) => readCrate(join(ROOT, crate, "src"));
const cycles = (modules) => inCycles(uses(modules).map(betweenSiblings));

test("a cycle is found through a re-export and through a folder", () => {
  const modules = new Map([
    ["crate", "mod a; mod b; pub use b::Thing;"],
    ["crate::a", "use crate::{Thing, b};"],
    ["crate::b", "mod inner; pub use inner::Thing;"],
    ["crate::b::inner", "fn make() { crate::a::help() }"],
  ]);
  assert.deepEqual(cycles(modules), [
    "crate::a → crate::b",
    "crate::b → crate::a",
  ]);
});

for (const crate of [...LAYERED, ...OTHERS])
  test(`no two modules of ${crate} import each other`, () => {
    assert.deepEqual(cycles(read(crate)), []);
  });

for (const crate of LAYERED)
  test(`each layer of ${crate} uses only those declared before it`, () => {
    const modules = read(crate);
    const declared = [...modules.get("crate").matchAll(/\bmod (\w+);/g)];
    const order = declared.map(([, name]) => `crate::${name}`);
    const upward = uses(modules)
      .map(betweenSiblings)
      .filter(({ user }) => order.includes(user))
      .filter(
        ({ user, target }) => order.indexOf(target) > order.indexOf(user),
      );
    assert.deepEqual(upward, []);
  });

test("the core never calls its own facade", () => {
  const modules = [...read("core/domain")];
  const isFacade = ([path]) => path.startsWith("crate::facade");
  const facade = modules.filter(isFacade).map(([, code]) => code);
  const methods = [...facade.join("").matchAll(/pub fn (\w+)/g)].map(
    ([, name]) => name,
  );
  assert.ok(methods.includes("report"));
  const call = new RegExp(`\\bbook\\s*\\.(${methods.join("|")})\\(`);
  const callers = modules.filter(
    (module) => !isFacade(module) && call.test(module[1]),
  );
  assert.deepEqual(
    callers.map(([path]) => path),
    [],
  );
});

test("what is stored takes nothing from a label or a parser of people's words", () => {
  for (const [path, code] of read("core/domain"))
    if (path.startsWith("crate::log::stored"))
      assert.doesNotMatch(
        code,
        /\.(label|text|heading)\(|\btr!|(Rule|Status|Priority)::parse/,
        path,
      );
});

test("an error that names a tool, an argument or a flag has other words for a person", () => {
  const isJargon =
    /\b(?!shift_jis)[a-z]+_[a-z_]+\b(?![}:])|--[a-z]|run: handler/;
  const isBeyondThePage = /^crate::(tools|facade)/;
  const lacking = [];
  let found = 0;
  for (const crate of [
    "core/domain",
    "core/formats",
    "core/remote",
    "core/sqlite",
  ])
    for (const [path, code] of readSources(join(ROOT, crate, "src"))) {
      if (isBeyondThePage.test(path)) continue;
      const errors = code.matchAll(
        /(?:error|refuse)!\([^"]*"((?:[^"\\]|\\.)*)",\s*"(?:[^"\\]|\\.)*"[^";]*(;\s*")?/g,
      );
      for (const [, english, forAPerson] of errors) {
        if (!isJargon.test(english)) continue;
        found++;
        if (!forAPerson) lacking.push(`${path}: ${english}`);
      }
    }
  assert.ok(found > 10);
  assert.deepEqual(lacking, []);
});
