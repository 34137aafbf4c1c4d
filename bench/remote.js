// A remote behind 100 ms of delay for each request.
import { host } from "../tests/support/page.js";
import { Computer, eventually, sleep } from "../tests/support/program.js";
import { proxy } from "../tests/support/proxy.js";
import {
  CREDENTIALS,
  guest,
  invitation,
  setting,
} from "../tests/support/remote.js";
import { medianOf, once } from "./measure.js";
import { profile } from "./pages.js";
import { writeStore } from "./stores.js";

const DELAY = 100;
const IDLE_MINUTES = 3;

const bytesOf = ({ method, url, headers, body }) =>
  `${method} ${url}`.length + JSON.stringify(headers).length + body.length;
const sum = (numbers) => numbers.reduce((total, own) => total + own, 0);

/** Times are in milliseconds. All is with the large store. */
export async function measureRemote(scope, place) {
  const network = await proxy(scope, place.port);
  network.fate = () => ({ delay: DELAY });
  const computer = new Computer(scope);
  writeStore(computer, 10_000, 10);
  const firstUpload = await once(() =>
    computer.attempt(setting(place.at(network.port)), { env: CREDENTIALS }),
  );
  const storedBytes = sum(network.seen.map(({ body }) => body.length));
  const newProgram = await once(() => guest(scope, computer));

  const page = await profile(computer);
  scope.after(() => page.context().close());
  await page.goto(await invitation(computer, (await host(scope)).url));
  const accept = page.getByRole("button", { name: "Sync with it" });
  await accept.click({ trial: true });
  const newPage = await once(async () => {
    await accept.click();
    await page.getByRole("link", { name: "Remote on" }).waitFor();
  });

  await page.evaluate(() => (location.hash = "#/search?q=Errand"));
  let editBytes;
  const toFocusedPage = await medianOf(5, async (run) => {
    await computer.do("sync");
    network.seen.length = 0;
    await computer.do("add", `Errand ${run}`);
    editBytes = sum(network.seen.map(bytesOf));
    await sleep(1_000);
    return once(async () => {
      await page.evaluate(() => dispatchEvent(new Event("focus")));
      const row = page.getByRole("link", { name: `Errand ${run}` });
      await eventually(() => row.isVisible());
    });
  });

  await computer.mcp();
  await computer.mcp();
  await sleep(5_000);
  network.seen.length = 0;
  await sleep(IDLE_MINUTES * 60_000);
  const idleRequests = network.seen.length / IDLE_MINUTES / 2;
  return {
    firstUpload,
    storedBytes,
    newProgram,
    newPage,
    editBytes,
    toFocusedPage,
    idleRequests,
  };
}
