// Real storage servers on loopback, each with its data in a folder of its own.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import {
  chmodSync,
  closeSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  openSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { AwsClient } from "aws4fetch";
import { eventually, freePort } from "./program.js";

export const USER = "handleruser";
export const SECRET = "s3cret/with+signs";
const BUCKET = "tasks";

/** Runs a server until `after` says, and waits until `isReady`. */
async function serve(after, prepare, isReady) {
  const folder = mkdtempSync(join(tmpdir(), "handler-storage-"));
  const [command, ...args] = await prepare(folder);
  const env = { PATH: process.env.PATH, HOME: folder };
  const log = join(folder, "server.log");
  const output = openSync(log, "w");
  const stdio = ["ignore", output, output];
  const child = spawn(command, args, { env, stdio, detached: true });
  closeSync(output);
  const closed = once(child, "close");
  after(async () => {
    if (child.exitCode === null) process.kill(-child.pid, "SIGKILL");
    await closed;
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  });
  const hasStopped = await Promise.race([
    eventually(isReady, 60_000).then(() => false),
    closed.then(() => true),
  ]);
  if (hasStopped)
    assert.fail(
      `${command} stopped: ${readFileSync(log, "utf8").slice(-2000)}`,
    );
}

const bytesOf = async (response) => Buffer.from(await response.arrayBuffer());

async function succeeding(request) {
  const response = await request;
  assert.ok(response.ok, `${response.url}: ${response.status}`);
  return response;
}

/** One folder or prefix, reached without Handler's own client. `at` gives its address, through a proxy or not. */
function place(port, send, path, listing, at) {
  const url = (name) => `http://127.0.0.1:${port}/${path}/${name}`;
  return {
    port,
    at: (through = port) => at(`http://127.0.0.1:${through}`),
    names: async () => [...new Set(await listing())].sort(),
    read: async (name) => bytesOf(await succeeding(send(url(name)))),
    write: (name, body) => succeeding(send(url(name), { method: "PUT", body })),
    remove: (name) => succeeding(send(url(name), { method: "DELETE" })),
  };
}

const signer = new AwsClient({
  accessKeyId: USER,
  secretAccessKey: SECRET,
  service: "s3",
  region: "us-east-1",
  retries: 0,
});
const signed = (url, options) => signer.fetch(url, options);

function bucketAt(port) {
  let places = 0;
  return () => {
    const prefix = `person ${++places}/予定`;
    const listing = async () => {
      const query = `list-type=2&max-keys=1000&prefix=${encodeURIComponent(`${prefix}/`)}`;
      const url = `http://127.0.0.1:${port}/${BUCKET}?${query}`;
      const text = await (await succeeding(signed(url))).text();
      const keys = text.matchAll(/<Key>[^<]*\/([^/<]+)<\/Key>/g);
      return [...keys].map(([, name]) => name);
    };
    const at = (endpoint) => ({
      address: `s3://${BUCKET}/${prefix}`,
      endpoint,
    });
    return place(port, signed, `${BUCKET}/${prefix}`, listing, at);
  };
}

function folderAt(port) {
  const authorization = `Basic ${btoa(`${USER}:${SECRET}`)}`;
  const send = (url, options, headers) =>
    fetch(url, { ...options, headers: { authorization, ...headers } });
  let places = 0;
  return () => {
    const path = `person ${++places}/予定`;
    const listing = async () => {
      const url = `http://127.0.0.1:${port}/${path}/`;
      const response = await succeeding(
        send(url, { method: "PROPFIND" }, { depth: "1" }),
      );
      const hrefs = (await response.text()).matchAll(/\/([^/<]+)<\/D:href>/g);
      return [...hrefs].map(([, name]) => name);
    };
    const at = (server) => ({ address: `${server}/${path}` });
    return place(port, send, path, listing, at);
  };
}

const answers = (port) => () => fetch(`http://127.0.0.1:${port}/`);

async function seaweed(after) {
  const port = await freePort();
  const prepare = async (folder) => {
    const identities = [
      {
        name: "person",
        credentials: [{ accessKey: USER, secretKey: SECRET }],
        actions: ["Admin", "Read", "Write", "List"],
      },
      {
        name: "reader",
        credentials: [{ accessKey: "reader", secretKey: SECRET }],
        actions: ["Read", "List"],
      },
    ];
    writeFileSync(join(folder, "s3.json"), JSON.stringify({ identities }));
    const ports = [`-s3.port=${port}`, "-s3.port.iceberg=0"];
    for (const part of ["master", "volume", "filer"])
      ports.push(`-${part}.port=${await freePort()}`);
    for (const part of ["master", "volume", "filer", "s3"])
      ports.push(`-${part}.port.grpc=${await freePort()}`);
    return [
      ...["weed", "server", "-s3", "-ip=127.0.0.1", "-ip.bind=127.0.0.1"],
      ...[`-dir=${folder}`, `-s3.config=${join(folder, "s3.json")}`],
      ...["-master.telemetry=false", "-master.volumeSizeLimitMB=64"],
      ...["-master.electionTimeout=1s", "-volume.max=50"],
      `-filer.localSocket=${join(folder, "filer.sock")}`,
      `-s3.localSocket=${join(folder, "s3.sock")}`,
      ...ports,
    ];
  };
  const bucket = `http://127.0.0.1:${port}/${BUCKET}`;
  await serve(after, prepare, async () => {
    await signed(bucket, { method: "PUT" });
    // One of its first writes waits for volumes, longer than Handler would.
    for (const name of ["first", "second/write"])
      await succeeding(
        signed(`${bucket}/${name}`, { method: "PUT", body: name }),
      );
  });
  return bucketAt(port);
}

export async function rclone(after, protocol, options) {
  const port = await freePort();
  const prepare = (folder) => {
    mkdirSync(join(folder, "data", BUCKET), { recursive: true });
    const addr = `--addr=127.0.0.1:${port}`;
    return [
      "rclone",
      "serve",
      protocol,
      join(folder, "data"),
      addr,
      ...options,
    ];
  };
  await serve(after, prepare, answers(port));
  return port;
}

const APACHES = [
  ["/usr/sbin/apache2", "/usr/lib/apache2/modules"],
  ["/usr/sbin/httpd", "/usr/lib64/httpd/modules"],
  ["/usr/sbin/httpd", "/usr/libexec/apache2"],
];
const MODULES = `mpm_prefork unixd authn_core authn_file authz_core authz_user
  auth_basic dav dav_fs headers rewrite`.split(/\s+/);

/** `rules` are further lines of its configuration. */
async function apache(after, rules = "") {
  const port = await freePort();
  const [program, modules] = APACHES.find((paths) => paths.every(existsSync));
  const prepare = (folder) => {
    // Started by root, it serves as another user.
    chmodSync(folder, 0o777);
    mkdirSync(join(folder, "data"));
    chmodSync(join(folder, "data"), 0o777);
    const hash = createHash("sha1").update(SECRET).digest("base64");
    writeFileSync(join(folder, "users"), `${USER}:{SHA}${hash}\n`);
    const loads = MODULES.map((name) => [name, `${modules}/mod_${name}.so`])
      .filter(([, file]) => existsSync(file))
      .map(([name, file]) => `LoadModule ${name}_module ${file}`);
    const config = `${loads.join("\n")}
      ServerRoot ${folder}
      ServerName 127.0.0.1
      Listen 127.0.0.1:${port}
      PidFile pid
      ErrorLog errors
      ${process.getuid() === 0 ? "User #65534\nGroup #65534" : ""}
      DocumentRoot data
      DavLockDB locks
      <Location />
        Dav On
        AuthType Basic
        AuthName tasks
        AuthUserFile users
        Require valid-user
      </Location>
      ${rules}\n`;
    writeFileSync(join(folder, "httpd.conf"), config);
    return [program, "-DFOREGROUND", "-f", join(folder, "httpd.conf")];
  };
  await serve(after, prepare, answers(port));
  return folderAt(port);
}

/** Each starts a server, and gives the function that names a new, empty place on it. */
export const STORAGES = {
  seaweed,
  rcloneS3: async (after) =>
    bucketAt(await rclone(after, "s3", [`--auth-key=${USER},${SECRET}`])),
  rcloneWebDav: async (after) =>
    folderAt(
      await rclone(after, "webdav", [
        ...[`--user=${USER}`, `--pass=${SECRET}`],
        "--allow-origin=*",
      ]),
    ),
  apache,
};
