// Stores with years of history, written straight in the log's documented format.
import { execFileSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { writeChanges } from "../tests/support/log.js";
import { PROJECTS, task } from "../tests/support/workload.js";

export const FIRST_DUE = "2027-01-04";
const THREE_YEARS = 3 * 365 * 86_400_000;

/** One task in five stays open. Each is added, edited, and perhaps finished within two weeks. */
function* changes(tasks, changesPerTask) {
  const projects = Object.fromEntries(
    PROJECTS.map((name) => [name, randomUUID()]),
  );
  const start = Date.now() - THREE_YEARS;
  yield {
    at: start,
    op: "set_project",
    entities: PROJECTS.map((name) => ({
      kind: "project",
      id: projects[name],
      edits: [{ field: "name", to: name }],
    })),
  };
  for (let i = 0; i < tasks; i++) {
    const [id, latest, { title, project, priority, status, due }] = [
      randomUUID(),
      {},
      task(i, FIRST_DUE),
    ];
    const born = start + Math.floor((i / tasks) * THREE_YEARS);
    for (let step = 0; step < changesPerTask; step++) {
      const at = Math.floor(
        born +
          (step / changesPerTask) *
            Math.min(14 * 86_400_000, Date.now() - born),
      );
      const staysOpen = Math.floor(i / 50) % 5 === 4;
      let fields = [
        { due: task(i + step, FIRST_DUE).due },
        { waiting_on: `reply ${step}` },
        { waiting_on: undefined },
        { [`tag:t${step}`]: "yes" },
      ][(step - 1) % 4];
      if (step === 0)
        fields = {
          number: `${i + 1}`,
          title,
          project: projects[project],
          priority: { high: "1", low: "5" }[priority],
        };
      if (step === changesPerTask - 1)
        fields = staysOpen
          ? { due, status: status === "doing" ? status : undefined }
          : { status: "done", closed: `${at}` };
      const change = randomUUID();
      const edits = Object.entries(fields).map(([field, to]) => {
        const edit = {
          field,
          to,
          was: latest[field]?.to,
          replaces: latest[field] && [latest[field].change],
        };
        latest[field] = { to, change };
        return edit;
      });
      yield {
        id: change,
        at,
        op: step ? "update_task" : "add_task",
        entities: [{ kind: "task", id, edits }],
      };
    }
  }
}

/** Writes the computer's database, and has the program build its caches. */
export const writeStore = (computer, tasks, changesPerTask) =>
  writeChanges(computer, changes(tasks, changesPerTask));

/** A Backlog.md project with the same tasks, as the Markdown files that it keeps. */
export function writePeer(peer, count) {
  execFileSync(
    peer.program,
    [
      "init",
      "Personal",
      "--no-git",
      "--defaults",
      "--integration-mode",
      "none",
    ],
    { cwd: peer.home, env: peer.env },
  );
  for (let i = 0; i < count; i++) {
    const { title, project, priority, status, due } = task(i, FIRST_DUE);
    const path = join(
      peer.home,
      `backlog/tasks/task-${i + 1} - ${title.replaceAll(" ", "-")}.md`,
    );
    const fields = {
      id: `TASK-${i + 1}`,
      title,
      status: status === "doing" ? "In Progress" : "To Do",
      assignee: "[]",
      created_date: "'2026-12-01'",
      due_date: `'${due}'`,
      labels: `[${project}]`,
      dependencies: "[]",
      priority,
    };
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(
      path,
      `---\n${Object.entries(fields)
        .map((field) => field.join(": "))
        .join("\n")}\n---\n`,
    );
  }
}
