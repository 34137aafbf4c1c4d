// Changes with times of their own, written straight in the log's documented format.
import { execFileSync } from "node:child_process";
import { randomUUID } from "node:crypto";

const eitherWriter = (place) =>
  place % 3 ? ["user", "page"] : ["claude", "ai"];

/** Adds them to the computer's database, and has the program build its caches. */
export function writeChanges(computer, changes, writer = eitherWriter) {
  const rows = [...changes]
    .sort((a, b) => a.at - b.at)
    .map(({ id = randomUUID(), at, op, entities }, place) => {
      const [actor, via] = writer(place);
      const body = JSON.stringify({ v: 1, id, at, actor, via, op, entities });
      return `INSERT INTO changes (id, body) VALUES ('${id}', '${body.replaceAll("'", "''")}');`;
    });
  computer.run("list");
  execFileSync("sqlite3", [computer.db], {
    input: `BEGIN;\n${rows.join("\n")}\nCOMMIT;`,
  });
  computer.run("list");
}
