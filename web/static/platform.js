// The browser calls that web-sys lacks, or that are much shorter here. `platform.rs` declares them.

const alarm = new EventTarget();
const tabs = new BroadcastChannel("handler");

export const random = () => crypto.getRandomValues(new Uint8Array(16));
export const offsetAt = (at) => -60 * new Date(at).getTimezoneOffset();
export const tellTabs = () => tabs.postMessage(null);
export const onTabs = (listener) => tabs.addEventListener("message", listener);
export const replaceHash = (hash) => history.replaceState(null, "", hash);
export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** Ends every `nap`, and every `post` that is only waiting. */
export const wake = () => void alarm.dispatchEvent(new Event("wake"));

export function nap(ms) {
  return new Promise((resolve) => {
    const end = () => {
      alarm.removeEventListener("wake", end);
      resolve();
    };
    alarm.addEventListener("wake", end);
    setTimeout(end, ms);
  });
}

/** Resolves to the response's text. It rejects with that of a refusal, or with "" where nothing answers. */
export async function post(url, secret, body, isOnlyWaiting) {
  const controller = new AbortController();
  const stop = () => controller.abort();
  if (isOnlyWaiting) alarm.addEventListener("wake", stop);
  const timer = setTimeout(stop, secret ? 120_000 : 5_000);
  try {
    const headers = secret ? { authorization: `Bearer ${secret}` } : {};
    const response = await fetch(url, {
      method: "POST",
      headers,
      body,
      signal: controller.signal,
      redirect: "error",
    });
    const text = await response.text();
    return response.ok ? text : Promise.reject(text || response.statusText);
  } catch {
    return isOnlyWaiting && controller.signal.aborted ? "" : Promise.reject("");
  } finally {
    clearTimeout(timer);
    alarm.removeEventListener("wake", stop);
  }
}

/** By the name of its module: a worker, and the jobs that it has yet to answer. */
const workers = new Map();
let jobsGiven = 0;

function startWorker(name) {
  const url = new URL("worker.js", import.meta.url);
  const worker = new Worker(url, { type: "module", name });
  const jobs = new Map();
  const drop = (cause) => {
    worker.terminate();
    workers.delete(name);
    jobs.forEach((job) => job.reject(cause));
  };
  worker.onerror = (event) =>
    drop(new Error(event.message ?? "worker.js did not load"));
  worker.onmessage = ({ data: { id, progress, result, error, isBroken } }) => {
    if (isBroken) return drop(new Error(error));
    if (progress) return jobs.get(id).onProgress?.(progress);
    jobs.get(id)[error ? "reject" : "resolve"](error ?? result);
    jobs.delete(id);
  };
  workers.set(name, { worker, jobs });
}

export function work(module, job, args, onProgress) {
  if (!workers.has(module)) startWorker(module);
  const { worker, jobs } = workers.get(module);
  return new Promise((resolve, reject) => {
    jobs.set(++jobsGiven, { resolve, reject, onProgress });
    worker.postMessage({ id: jobsGiven, job, args });
  });
}

/** Resolves to the function that ends the turn. A phone may suspend the tab that has it, so it waits only so long. */
export function takeTurn(name, patience) {
  return new Promise((begin) => {
    const goAnyway = () => begin(() => {});
    if (!navigator.locks) return goAnyway();
    const signal = AbortSignal.timeout(patience);
    const hold = () => new Promise((end) => begin(end));
    navigator.locks.request(name, { signal }, hold).catch(goAnyway);
  });
}

/** Hears the page come into view, get the focus or come online. */
export function onAttention(listener) {
  for (const type of ["focus", "online", "pageshow"])
    addEventListener(type, listener);
  document.addEventListener(
    "visibilitychange",
    () => document.hidden || listener(),
  );
}

/** Takes a pasted text that has `mark` in it away from whatever has the focus. */
export function onPasteOf(mark, listener) {
  const take = (event) => {
    const text = event.clipboardData.getData("text/plain");
    if (!text.includes(mark)) return;
    event.preventDefault();
    event.stopPropagation();
    listener(text);
  };
  addEventListener("paste", take, true);
}

export const copy = (text) => navigator.clipboard.writeText(text);
/** Only iOS has this flag. An app on its home screen shares no storage with the browser. */
export const isBesideItsApp = () => navigator.standalone === false;

export const bytesOf = async (file) => new Uint8Array(await file.arrayBuffer());

export function download(name, bytes) {
  const href = URL.createObjectURL(new Blob([bytes]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export const canPickFolder = () => "showDirectoryPicker" in window;

export async function pickFolder() {
  try {
    return await window.showDirectoryPicker({
      id: "handler",
      mode: "readwrite",
    });
  } catch (error) {
    if (error.name !== "AbortError") throw error;
  }
}

export async function mayUseFolder(folder, ask) {
  return (
    (await folder[ask ? "requestPermission" : "queryPermission"]({
      mode: "readwrite",
    })) === "granted"
  );
}

/** As the core's `Listed`. */
export async function listFolder(folder) {
  const files = [];
  for await (const entry of folder.values()) {
    const file =
      entry.kind === "file" && (await entry.getFile().catch(() => null));
    if (file)
      files.push({
        name: file.name,
        size: file.size,
        version: file.lastModified,
      });
  }
  return files;
}

export const fileIn = async (folder, name) =>
  (await folder.getFileHandle(name)).getFile();
export const removeFrom = (folder, name) => folder.removeEntry(name);

/** The browser writes aside and renames on `close`, so until then the file is empty. */
export async function writeTo(folder, name, bytes) {
  try {
    const stream = await (
      await folder.getFileHandle(name, { create: true })
    ).createWritable();
    await stream.write(bytes);
    await stream.close();
  } catch (error) {
    await folder.removeEntry(name).catch(() => {});
    throw error;
  }
}

export const keepStorage = async (ask) =>
  (await navigator.storage?.[ask ? "persist" : "persisted"]()) ?? false;

/** Resolves once a new version is waiting. */
export async function nextVersion() {
  const registration = await navigator.serviceWorker.register("sw.js", {
    updateViaCache: "none",
  });
  document.addEventListener("visibilitychange", () =>
    registration.update().catch(() => {}),
  );
  await new Promise((resolve) => {
    const check = () =>
      registration.waiting && registration.active && resolve();
    const watch = () =>
      registration.installing?.addEventListener("statechange", check);
    registration.addEventListener("updatefound", watch);
    watch();
    check();
  });
}

export async function takeNextVersion() {
  const { waiting } = await navigator.serviceWorker.getRegistration();
  if (!waiting) return location.reload();
  navigator.serviceWorker.addEventListener("controllerchange", () =>
    location.reload(),
  );
  waiting.postMessage(null);
}

/** Hears every scrolling element, and changes of size. */
export function onScroll(listener) {
  addEventListener("scroll", listener, { capture: true, passive: true });
  addEventListener("resize", listener);
}

/** "granted", "denied" or "default", which is also the answer where there are no notifications. */
export const mayNotify = () => globalThis.Notification?.permission ?? "default";
export const askToNotify = async () =>
  void (await globalThis.Notification?.requestPermission());

/** Only a service worker's notification can have buttons. `actions` are each one's name and then its label. */
export async function notify(title, body, tag, actions) {
  const registration = await navigator.serviceWorker?.getRegistration();
  if (!registration?.active) return void new Notification(title, { body, tag });
  const buttons = [];
  for (let at = 0; at < actions.length; at += 2)
    buttons.push({ action: actions[at], title: actions[at + 1] });
  await registration.showNotification(title, {
    body,
    tag,
    actions: buttons,
    requireInteraction: true,
  });
}

/** Hears which button of which notification was pressed. */
export const onNotificationAction = (listener) =>
  new BroadcastChannel("handler reminders").addEventListener(
    "message",
    ({ data: { action, tag } }) => listener(action, tag),
  );

/** Whether the browser's locale puts the month first, and whether it has am and pm. */
export function dateConventions() {
  const format = (options) =>
    new Intl.DateTimeFormat(navigator.language, options);
  const [first] = format({ month: "numeric", day: "numeric" }).formatToParts();
  const { hour12 } = format({ hour: "numeric" }).resolvedOptions();
  return Uint8Array.of(first.type !== "day", hour12);
}

export const hasSelection = () => !getSelection().isCollapsed;
let touched = false;
let release = Promise.resolve();
for (const type of ["pointerdown", "keydown"])
  addEventListener(
    type,
    ({ pointerType }) => (touched = pointerType === "touch"),
    true,
  );
addEventListener(
  "mousedown",
  () => {
    release = new Promise((resolve) =>
      addEventListener("mouseup", () => setTimeout(resolve), { once: true }),
    );
  },
  true,
);

/** Whether the last input was a finger. A tablet may have a keyboard, and a laptop a touch screen. */
export const wasTouched = () => touched;
/** Resolves once a press that is under way has become a click. */
export const pressEnded = () => release;

/** A listener on the window is passive unless it says otherwise, and could then not stop a scroll. */
export function onTouchMove(listener) {
  addEventListener("touchmove", listener, { passive: false });
  addEventListener("contextmenu", listener);
}

/** The release of a drag would also click whatever it is on. */
export function swallowClick() {
  const swallow = (event) => {
    event.preventDefault();
    event.stopPropagation();
  };
  addEventListener("click", swallow, true);
  setTimeout(() => removeEventListener("click", swallow, true));
}

/** Scrolls whatever a point is at the edge of, and gives how far down that went. */
export function scrollAtEdges(x, y) {
  const EDGE = 36;
  const FASTEST = 18;
  const depth = (inside) => Math.min(Math.max(EDGE - inside, 0), EDGE) / EDGE;
  let down = 0;
  for (const area of document.querySelectorAll("main, main [data-scrolls]")) {
    const { left, right, top, bottom } = area.getBoundingClientRect();
    const before = area.scrollTop;
    if (top <= y && y <= bottom)
      area.scrollLeft += FASTEST * (depth(right - x) - depth(x - left));
    if (left <= x && x <= right)
      area.scrollTop += FASTEST * (depth(bottom - y) - depth(y - top));
    down += area.scrollTop - before;
  }
  return down;
}

/** Browsers have asked for this permission under two names, and most know neither. */
export async function isLoopbackDenied() {
  const asked = ["loopback-network", "local-network-access"].map((name) =>
    navigator.permissions.query({ name }),
  );
  const answers = await Promise.allSettled(asked);
  return answers.some(({ value }) => value?.state === "denied");
}

/** A part of what another app shared, as the manifest has it sent. */
export const shared = (part) =>
  new URLSearchParams(location.search).get(part) ?? "";
export const forgetShared = () =>
  history.replaceState(null, "", location.pathname + location.hash);
