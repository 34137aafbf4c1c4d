// Speaks MCP Apps with the host. The program draws every part, and says what each press means.
const PROTOCOL = "2026-01-26";
// Rows stand still after a press and under a moving pointer, so that the next press lands where it was aimed.
const AFTER_PRESS_MS = 1_500;
const AFTER_MOVE_MS = 800;
const SETTLE_MS = 300;
const PATIENCE_MS = 30_000;
const REFRESH_MS = 20_000;
/** Our properties that give way to the host's. */
const HOST_STYLES = {
  "--page": "--color-background-primary",
  "--side": "--color-background-secondary",
  "--text": "--color-text-primary",
  "--muted": "--color-text-secondary",
  "--rule": "--color-border-tertiary",
  "font-family": "--font-sans",
};

const root = document.documentElement;
const [header, main, adding, said, notice, box, addButton] = [
  "header",
  "main",
  "#adding",
  "#said",
  "#notice",
  "#adding textarea",
  "#adding button",
].map((selector) => document.querySelector(selector));

/** What goes with every request. There is no `show` until the host has said what was asked for. */
const state = { locale: navigator.language };

// Messages.

const answers = new Map();
let lastId = 0;
const send = (message) =>
  parent.postMessage({ jsonrpc: "2.0", ...message }, "*");

function ask(method, params) {
  return new Promise((resolve, reject) => {
    answers.set(++lastId, { resolve, reject });
    send({ id: lastId, method, params });
    const message =
      root.lang === "ja"
        ? "Handlerから応答がありません。"
        : "Handler doesn't answer.";
    setTimeout(reject, PATIENCE_MS, { message });
  });
}

async function callTool(name, args) {
  const { content, isError } = await ask("tools/call", {
    name,
    arguments: args,
  });
  if (isError) throw new Error(content[0].text);
  return content[0].text;
}

addEventListener("message", ({ source, data }) => {
  if (source !== parent || data?.jsonrpc !== "2.0") return;
  const { id, method, params, result, error } = data;
  if (!method) {
    if (error) answers.get(id)?.reject(error);
    else answers.get(id)?.resolve(result);
    answers.delete(id);
  } else if (method === "ui/notifications/tool-input") {
    go({ show: params?.arguments ?? {} });
  } else if (/^ui\/notifications\/tool-(result|cancelled)$/.test(method)) {
    // A call may end without its input having come.
    if (!state.show) go({ show: {} });
  } else if (method === "ui/notifications/host-context-changed") {
    follow(params);
  } else if (method === "ping" || method === "ui/resource-teardown") {
    send({ id, result: {} });
  } else if (id !== undefined) {
    send({ id, error: { code: -32601, message: "Method not found" } });
  }
});

function follow({ theme, styles, locale, containerDimensions: room } = {}) {
  if (theme) root.dataset.theme = theme;
  if (styles?.variables)
    for (const [own, hosts] of Object.entries(HOST_STYLES))
      root.style.setProperty(own, styles.variables[hosts] ?? "");
  if (room) {
    const pixels = (length) => (length ? `${length}px` : "");
    document.body.style.height = pixels(room.height);
    document.body.style.maxHeight = pixels(room.maxHeight);
  }
  if (locale && locale !== state.locale) {
    state.locale = locale;
    refresh();
  }
}

// Drawing.

let turn = Promise.resolve();
let waiting = 0;
let pressesWaiting = 0;
let stillUntil = 0;
let swapping;
const drawn = new Map();

/** One request at a time, since each carries what the one before has left. */
function inTurn(work) {
  waiting++;
  turn = turn
    .then(work)
    .catch(({ message }) => say(message, "late"))
    .finally(() => {
      waiting--;
      refreshIfResized();
    });
}

/** It stands until the next drawing. */
function say(text, className = "") {
  Object.assign(notice, { textContent: text, className });
}

/** The focus stays with its task. It goes to whatever took that one's place only after the person's own press. */
function put(part, html) {
  if (drawn.get(part) === html) return false;
  const controls = () => [...part.querySelectorAll("button, input")];
  const focused = document.activeElement;
  const place = controls().indexOf(focused);
  part.innerHTML = html;
  drawn.set(part, html);
  if (place >= 0) {
    const { task } = focused.dataset;
    const isSame = (other) =>
      task && other.dataset.task === task && other.type === focused.type;
    const heir = controls()[place];
    const mayInherit = task ? focused.closest(".pressed") : !heir?.dataset.task;
    (controls().find(isSame) || (mayInherit && heir) || main).focus({
      preventScroll: true,
    });
  }
  return true;
}

function holdStill(ms) {
  stillUntil = Math.max(stillUntil, Date.now() + ms);
}

/** A press that is still on its way brings newer rows. */
function swapRows(html, isAskedFor) {
  clearTimeout(swapping);
  if (pressesWaiting > 0) return;
  const pause = isAskedFor ? 0 : stillUntil - Date.now();
  if (pause > 0) {
    swapping = setTimeout(swapRows, pause, html);
  } else if (put(main, html) && !isAskedFor) {
    main.classList.add("settling");
    setTimeout(() => main.classList.remove("settling"), SETTLE_MS);
  }
}
main.addEventListener("pointermove", () => holdStill(AFTER_MOVE_MS));

async function request(tool, edit, isAskedFor) {
  state.width = innerWidth;
  const drawing = JSON.parse(await callTool(tool, { ...state, edit }));
  say("");
  root.lang = drawing.lang;
  put(header, drawing.header);
  swapRows(drawing.main, isAskedFor);
  adding.hidden = !drawing.adding;
  box.placeholder = box.ariaLabel = drawing.adding?.placeholder ?? "";
  addButton.textContent = drawing.adding?.button;
  if (drawing.said) {
    drawn.delete(said);
    put(said, drawing.said);
  }
  state.past = drawing.past ?? state.past;
  // A host that takes no such line leaves it to the change notice.
  if (drawing.told) {
    const content = [{ type: "text", text: drawing.told }];
    ask("ui/update-model-context", { content }).catch(() => {});
  }
  return drawing;
}

function go(change) {
  inTurn(() => {
    Object.assign(state, { rows: undefined }, change);
    return request("view_draw", undefined, true);
  });
}

function refresh() {
  if (state.show) inTurn(() => request("view_draw"));
}

// Presses.

function edit(control) {
  const { dataset, checked } = control;
  const isTick = dataset.edit === "tick";
  const kind = isTick ? (checked ? "complete" : "reopen") : dataset.edit;
  const row = control.closest(".row");
  if (row) {
    row.classList.add("pressed");
    holdStill(AFTER_PRESS_MS);
  }
  pressesWaiting++;
  inTurn(async () => {
    pressesWaiting--;
    clearTimeout(swapping);
    drawn.delete(main);
    const { task, seen } = dataset;
    let drawing;
    try {
      drawing = await request("view_edit", { kind, task, seen }, !row);
    } finally {
      if (drawing?.past) delete dataset.seen;
      else if (isTick) control.checked = !checked;
    }
  });
}

function add() {
  const text = box.value;
  if (!text.trim()) return;
  box.value = "";
  inTurn(async () => {
    let drawing;
    try {
      drawing = await request("view_edit", { kind: "add", text }, true);
    } finally {
      if (!drawing?.past) box.value = [box.value, text].join("\n").trim();
    }
  });
}

addEventListener("click", (event) => {
  const control = event.target.closest("button, input");
  if (!control) return;
  const { dataset } = control;
  // Each click on Postpone is one more day, but a double click ticks or undoes once.
  const isRepeated =
    event.detail > 1 && ["tick", "undo"].includes(dataset.edit);
  if (isRepeated) event.preventDefault();
  else if (dataset.edit) edit(control);
  else if (dataset.go) go(JSON.parse(dataset.go));
  else if ("open" in dataset)
    inTurn(async () => say(await callTool("show", { view: "page" })));
  else if (control === addButton) add();
});

// A held Enter would go on to each control that gets the focus.
addEventListener("keydown", (event) => {
  if (event.repeat && event.key === "Enter") event.preventDefault();
});

box.addEventListener("keydown", (event) => {
  // The Enter that confirms Japanese input adds nothing.
  const isComposing = event.isComposing || event.keyCode === 229;
  if (event.key !== "Enter" || event.shiftKey || isComposing) return;
  event.preventDefault();
  add();
});

// Keeping up. A long conversation may hold many views, and only those on the screen ask again.

let isOnScreen = false;
function refreshIfSeen() {
  if (isOnScreen && !document.hidden && !waiting) refresh();
}
/** A frame that is still hidden has no width, and the chart's scale depends on it. */
function refreshIfResized() {
  if (state.width !== innerWidth && !waiting) refresh();
}
new IntersectionObserver((entries) => {
  isOnScreen = entries.at(-1).isIntersecting;
  refreshIfSeen();
}).observe(root);
setInterval(refreshIfSeen, REFRESH_MS);
document.addEventListener("visibilitychange", refreshIfSeen);
root.addEventListener("mouseenter", refreshIfSeen);

const { hostContext } = await ask("ui/initialize", {
  protocolVersion: PROTOCOL,
  appInfo: { name: "Handler", version: root.dataset.version },
  appCapabilities: { availableDisplayModes: ["inline"] },
});
follow(hostContext);
send({ method: "ui/notifications/initialized" });

new ResizeObserver(() => {
  const height = Math.ceil(document.body.getBoundingClientRect().height);
  send({ method: "ui/notifications/size-changed", params: { height } });
  refreshIfResized();
}).observe(document.body);
