// Finds the system's browsers. As a program, it succeeds if the named one is there.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

const NAMES = {
  chromium: [
    "chromium",
    "chromium-browser",
    "google-chrome",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
  ],
  firefox: [
    "firefox-esr",
    "firefox",
    "/Applications/Firefox.app/Contents/MacOS/firefox",
  ],
  webkit: ["WebKitWebDriver"],
};

/** The environment variables CHROMIUM, FIREFOX and WEBKIT name others. */
export function findBrowser(kind) {
  const places = (name) =>
    name.startsWith("/")
      ? [name]
      : process.env.PATH.split(delimiter).map((folder) => join(folder, name));
  return (
    process.env[kind.toUpperCase()] ??
    NAMES[kind].flatMap(places).find(existsSync)
  );
}

if (process.argv[1] === fileURLToPath(import.meta.url))
  process.exitCode = findBrowser(process.argv[2]) ? 0 : 1;
