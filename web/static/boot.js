import start from "./page.js";

// rexie can't ask for durability, and by default a browser confirms a write before it is on disk.
const { transaction } = IDBDatabase.prototype;
IDBDatabase.prototype.transaction = function (stores, mode, options) {
  return transaction.call(this, stores, mode, {
    durability: "strict",
    ...options,
  });
};

start();
