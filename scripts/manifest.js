// What Claude Desktop is told of the bundle, for each of Node's platforms.

export const programName = (platform) =>
  platform === "win32" ? "handler.exe" : "handler";

/** A bundle may be unpacked without the run bit. The path is an argument, so the shell never reads it. */
function launch(platform) {
  const program = `\${__dirname}/${programName(platform)}`;
  if (platform === "win32") return { command: program, args: ["mcp"] };
  const script = '[ -x "$0" ] || /bin/chmod +x "$0"; exec "$0" "$@"';
  return { command: "/bin/sh", args: ["-c", script, program, "mcp"] };
}

export const manifest = (platform, version) => ({
  manifest_version: "0.3",
  name: "handler",
  display_name: "Handler",
  version,
  description:
    "A task and schedule manager whose data is written for an AI to read.",
  author: { name: "The Handler developers" },
  license: "MIT OR Apache-2.0",
  icon: "icon.png",
  server: {
    type: "binary",
    entry_point: programName(platform),
    mcp_config: {
      ...launch(platform),
      env: {
        HANDLER_LANG: "${user_config.language}",
        HANDLER_SYNC_DIR: "${user_config.sync_folder}",
      },
    },
  },
  user_config: {
    language: {
      type: "string",
      title: "Language / 言語",
      description:
        "en, ja, or auto to follow Handler's own setting. / en、ja、または auto（Handlerの設定に従う）",
      default: "auto",
      required: false,
    },
    sync_folder: {
      type: "directory",
      title: "Sync folder / 同期フォルダ",
      description:
        "A folder that your computers share, to sync tasks through. Handler remembers it. / 複数のパソコンで共有しているフォルダ。タスクの同期に使い、Handlerが記憶します。",
      required: false,
    },
  },
  tools_generated: true,
  prompts_generated: true,
  compatibility: { platforms: [platform] },
});
