// What the first release stored. Its fixtures are never regenerated.
import { readFileSync } from "node:fs";
import { join } from "node:path";

import { ROOT } from "./program.js";

export const fixture = (name) => join(ROOT, "tests/fixtures", name);

/** Its own export, with what it stored but left out of that: the day from which the rent was moved. */
export function formatOneExport() {
  const exported = JSON.parse(readFileSync(fixture("format-1.json")));
  const rent = exported.tasks.find((task) => task.title === "Pay the rent");
  rent.exceptions = "2027-01-31 > 2027-02-01";
  return exported;
}
