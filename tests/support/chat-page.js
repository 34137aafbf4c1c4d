// The host's side of a chat, in the browser: the official bridge, around a sandboxed frame.
import {
  AppBridge,
  PostMessageTransport,
} from "@modelcontextprotocol/ext-apps/app-bridge";

globalThis.mount = async ({ hostContext, input, result }) => {
  const frame = document.querySelector("iframe");
  const abilities = { serverTools: {}, updateModelContext: { text: {} } };
  const bridge = new AppBridge(
    null,
    { name: "test", version: "1" },
    abilities,
    { hostContext },
  );
  bridge.oncalltool = (params) => globalThis.callTool(params);
  bridge.onupdatemodelcontext = async (params) => (
    await globalThis.tellModel(params),
    {}
  );
  bridge.onsizechange = ({ height }) => (frame.style.height = `${height}px`);
  bridge.oninitialized = async () => {
    frame.hidden = false;
    await bridge.sendToolInput({ arguments: input });
    await bridge.sendToolResult(result);
  };
  await bridge.connect(
    new PostMessageTransport(frame.contentWindow, frame.contentWindow),
  );
  frame.src = "/view";
  globalThis.bridge = bridge;
};
