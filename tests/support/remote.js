// Computers on a remote, and its objects read as docs/format.md describes them.
import assert from "node:assert/strict";
import { inflateSync } from "node:zlib";
import { xchacha20poly1305 } from "@noble/ciphers/chacha";
import { Computer } from "./program.js";
import { proxy } from "./proxy.js";
import { SECRET, USER } from "./storages.js";

export const CREDENTIALS = {
  HANDLER_REMOTE_USER: USER,
  HANDLER_REMOTE_SECRET: SECRET,
};

export const setting = ({ address, endpoint }) => [
  ...["remote", "set", address],
  ...(endpoint ? ["--endpoint", endpoint] : []),
];

/** A computer that has set up a place, through a network that the test controls. */
export async function founder(t, place) {
  const network = await proxy(t, place.port);
  const computer = new Computer(t);
  const args = setting(place.at(network.port));
  const { status, text } = await computer.attempt(args, { env: CREDENTIALS });
  assert.equal(status, 0, text);
  return { computer, network };
}

export async function invitation(computer, page) {
  const args = ["remote", "invite", ...(page ? ["--url", page] : [])];
  return (await computer.attempt(args)).stdout.split("\n")[0];
}

export async function guest(t, host) {
  const computer = new Computer(t);
  const input = await invitation(host);
  const joined = await computer.attempt(["remote", "join"], { input });
  assert.equal(joined.status, 0, joined.text);
  return computer;
}

export const sealedIn = async (place) =>
  (await place.names()).filter((name) => name.endsWith(".sealed"));

/** The bodies of every object's changes. */
export async function decrypted(place, key) {
  const bytes = Buffer.from(key.replaceAll("-", ""), "hex");
  const bodies = [];
  for (const name of await sealedIn(place)) {
    const object = await place.read(name);
    const nonce = object.subarray(0, 24);
    const cipher = xchacha20poly1305(bytes, nonce, Buffer.from(name));
    const plain = cipher.decrypt(object.subarray(24));
    assert.equal(plain[0], 1);
    bodies.push(...JSON.parse(inflateSync(plain.subarray(1))));
  }
  return bodies;
}

export const numberOf = (computer, title) =>
  computer.sql(`SELECT number FROM tasks WHERE title = '${title}'`);

export const changeIds = (computer) =>
  computer.sql("SELECT body ->> 'id' FROM changes ORDER BY 1").split("\n");
