// Packs target/release/handler as an archive and as a Claude Desktop bundle, into packages/ or the folder named.
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { manifest, programName } from "./manifest.js";

const root = fileURLToPath(new URL("..", import.meta.url));
const out = resolve(process.argv[2] ?? join(root, "packages"));
const program = programName(process.platform);
const built = join(root, "target/release", program);
const version = execFileSync(built, ["--version"], { encoding: "utf8" })
  .trim()
  .split(" ")[1];
// The release workflow joins both of macOS's into one program.
const arch = process.env.HANDLER_ARCH ?? process.arch;
const name = `handler-${version}-${process.platform}-${arch}`;
const staging = join(out, name);
const mcpb = (...args) =>
  execFileSync(
    process.execPath,
    [
      join(root, "tests/node_modules/@anthropic-ai/mcpb/dist/cli/cli.js"),
      ...args,
    ],
    { stdio: "inherit" },
  );

rmSync(staging, { recursive: true, force: true });
mkdirSync(staging, { recursive: true });
copyFileSync(built, join(staging, program));
for (const file of [
  "README.md",
  "README.ja.md",
  "LICENSE-MIT",
  "LICENSE-APACHE",
])
  copyFileSync(join(root, file), join(staging, file));
execFileSync("tar", ["-czf", `${name}.tar.gz`, name], { cwd: out });

copyFileSync(join(root, "web/static/icon.png"), join(staging, "icon.png"));
writeFileSync(
  join(staging, "manifest.json"),
  JSON.stringify(manifest(process.platform, version), null, 2),
);
mcpb("validate", join(staging, "manifest.json"));
mcpb("pack", staging, join(out, `${name}.mcpb`));
rmSync(staging, { recursive: true });
console.log(`${join(out, name)}.tar.gz and .mcpb`);
