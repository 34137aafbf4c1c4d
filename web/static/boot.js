import start from "./page.js";

// rexie can't ask for durability, and by default a browser confirms a write before it is on disk.
const { transaction } = IDBDatabase.prototype;
IDBDatabase.prototype.transaction = function (stores, mode, options) {
  return transaction.call(this, stores, mode, {
    durability: "strict",
    ...options,
  });
};

// On an iPhone the keyboard lies over the page instead of shortening it.
visualViewport.addEventListener("resize", () => {
  const { height, scale } = visualViewport;
  const covered = Math.round(document.documentElement.clientHeight - height);
  const keyboard = scale === 1 ? Math.max(covered, 0) : 0;
  document.documentElement.style.setProperty("--keyboard", `${keyboard}px`);
  document.documentElement.toggleAttribute("data-keyboard", keyboard > 0);
  if (keyboard) scrollTo(0, 0);
});

// The frame shows while the module loads, and must not do so in the other theme.
try {
  document.documentElement.dataset.theme = localStorage["handler.theme"] ?? "";
} catch {
  // The module says that storage is barred.
}

start();
