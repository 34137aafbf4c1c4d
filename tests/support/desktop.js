// A real notification daemon, on a bus and a display of its own.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";

import { eventually } from "./program.js";

function start(t, command, args, env) {
  const stdio = ["ignore", "pipe", "ignore"];
  const child = spawn(command, args, { env, stdio });
  t.after(() => child.kill());
  return child;
}

const firstLine = async (child) =>
  (await once(createInterface(child.stdout), "line"))[0];

/** Gives what DISPLAY is to be. */
export async function startDisplay(t) {
  const args = [
    "-displayfd",
    "1",
    "-nolisten",
    "tcp",
    "-screen",
    "0",
    "1400x1000x24",
  ];
  return `:${await firstLine(start(t, "Xvfb", args))}`;
}

/** Starts one for a computer. `shown` gives each notification so far, oldest first, as its title and body. */
export async function desktop(t, computer) {
  const address = `--address=${computer.env.DBUS_SESSION_BUS_ADDRESS}`;
  await firstLine(
    start(
      t,
      "dbus-daemon",
      ["--session", "--nofork", "--print-address", address],
      computer.env,
    ),
  );
  const env = { ...computer.env, DISPLAY: await startDisplay(t) };
  start(t, "dunst", [], env);
  const control = (command) =>
    spawnSync("dunstctl", [command], { env, encoding: "utf8" });
  await eventually(() => control("is-paused").status === 0);
  return {
    shown() {
      control("close-all");
      const [history] = JSON.parse(control("history").stdout).data;
      history.sort((a, b) => a.id.data - b.id.data);
      return history.map(
        ({ summary, body }) => `${summary.data}\n${body.data}`,
      );
    },
  };
}
