// Which Rust modules of a crate use which, read from their source.
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";

const USE = /(pub(?:\([\w ]+\))? )?\buse ([^;]+);/g;
const PATH = /(?<![$\w:])\w+(?:::\w+)+/g;

/** Each module's source, by its path. The root is `crate`. */
export function readSources(folder) {
  const modules = new Map();
  for (const file of readdirSync(folder, { recursive: true })) {
    if (!file.endsWith(".rs")) continue;
    const name = file.replace(/(^(lib|main)|[/\\]mod)?\.rs$/, "");
    const path = ["crate", ...name.split(/[/\\]/).filter(Boolean)].join("::");
    modules.set(path, readFileSync(join(folder, file), "utf8"));
  }
  return modules;
}

/** The same without comments, strings and tests. */
export function readCrate(folder) {
  const bare = (source) =>
    source
      .replace(/\/\/.*|'\\?.'|r#"[^]*?"#|"(?:\\[^]|[^"\\])*"/g, "")
      .replace(/#\[cfg\(test\)\]\s*mod tests \{[^]*/, "");
  const sources = [...readSources(folder)];
  return new Map(sources.map(([path, source]) => [path, bare(source)]));
}

/** `a::{b, c::{d, e}}` as `a::b`, `a::c::d` and `a::c::e`. */
function expand(tree) {
  const innermost = /([\w:]*)\{([^{}]*)\}/;
  let flat = tree;
  while (innermost.test(flat))
    flat = flat.replace(innermost, (_, prefix, members) =>
      split(members)
        .map((member) => prefix + member)
        .join(","),
    );
  return split(flat).map((path) => path.replace(/::self\b/, ""));
}

const split = (list) =>
  list
    .split(",")
    .map((member) => member.trim())
    .filter(Boolean);

function imports(code) {
  return [...code.matchAll(USE)].flatMap(([, visibility, tree]) =>
    expand(tree).map((item) => {
      const [path, alias] = item.split(" as ");
      const name = alias ?? path.split("::").at(-1);
      return { path, name, isExport: Boolean(visibility) };
    }),
  );
}

/** The module that defines what a path names, through any re-exports. Nothing for another crate's. */
function definer(modules, from, path) {
  let module = from;
  for (const [place, name] of path.split("::").entries()) {
    if (name === "crate") module = "crate";
    else if (name === "super") module = module.replace(/::\w+$/, "");
    else if (modules.has(`${module}::${name}`)) module += `::${name}`;
    else if (place === 0) return undefined;
    else {
      const known = imports(modules.get(module));
      const passedOn = known.find((item) => item.name === name);
      return passedOn ? definer(modules, module, passedOn.path) : module;
    }
  }
  return module;
}

/** Every use of one module by another. A re-export is none. */
export function uses(modules) {
  const found = [];
  for (const [user, code] of modules) {
    const body = code.replace(USE, "");
    const used = imports(code).filter((item) => !item.isExport);
    const paths = used.map((item) => item.path).concat(body.match(PATH) ?? []);
    for (const path of paths) {
      const target = definer(modules, user, path);
      if (target && target !== user) found.push({ user, target });
    }
  }
  return found;
}

/** A use between the two modules at which the paths part, so that a folder counts as one. */
export function betweenSiblings({ user, target }) {
  const from = user.split("::");
  const to = target.split("::");
  let shared = 0;
  while (from[shared] === to[shared]) shared++;
  return {
    user: from.slice(0, shared + 1).join("::"),
    target: to.slice(0, shared + 1).join("::"),
  };
}

/** The uses from which a chain of others leads back. */
export function inCycles(edges) {
  const reaches = (from, goal, seen = new Set()) => {
    if (from === goal) return true;
    if (seen.has(from)) return false;
    seen.add(from);
    const next = edges.filter(({ user }) => user === from);
    return next.some(({ target }) => reaches(target, goal, seen));
  };
  const cyclic = edges.filter(({ user, target }) => reaches(target, user));
  return [...new Set(cyclic.map(({ user, target }) => `${user} → ${target}`))];
}
