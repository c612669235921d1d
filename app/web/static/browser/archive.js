// Evidence that has been moved out of local storage, which holds only about 5 MB, into IndexedDB.
// Pieces are only ever added, so two tabs cannot overwrite each other's.

const STORE = "evidence";

/** @type {<T>(request: IDBRequest<T>) => Promise<T>} */
const answered = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/**
 * Gives the result of the request that `work` gives, once all that it did is on disk.
 * @type {(mode: IDBTransactionMode, work: (store: IDBObjectStore) => Untyped) => Promise<Untyped>}
 */
async function transact(mode, work) {
  const opening = indexedDB.open("turnbook", 1);
  opening.onupgradeneeded = () =>
    opening.result.createObjectStore(STORE, { autoIncrement: true }).createIndex("game", "game");
  const database = await answered(opening);
  try {
    const transaction = database.transaction(STORE, mode, { durability: "strict" });
    const request = work(transaction.objectStore(STORE));
    await new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    return request?.result;
  } finally {
    database.close();
  }
}

/** @type {(pieces: Proof.Piece[]) => Promise<void>} */
export const archive = (pieces) =>
  transact("readwrite", (store) => pieces.forEach((piece) => store.add(piece)));

/**
 * A game's pieces, oldest first.
 * @type {(game: string) => Promise<Proof.Piece[]>}
 */
export const archived = (game) => transact("readonly", (store) => store.index("game").getAll(game));

export const clearArchive = () => transact("readwrite", (store) => store.clear());
