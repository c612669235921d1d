// A mail's button leads to #/games/ID?pass=TOKEN. Unless its player is signed in here, this tab alone plays
// that game with the token. Any other address loads the page again, as whoever is signed in.

/** @type {(game: string) => string} */
const entryOf = (game) => `pass.${game}`;

/** @type {<T>(work: () => T) => T | null} */
function ifStorageWorks(work) {
  try {
    return work();
  } catch {
    return null;
  }
}

/** The pass for the game in the address: from the address itself, or kept from before a reload. */
function wanted() {
  const [, game, search] = location.hash.match(/^#\/games\/(\w+)(?:\?(.*))?$/s) ?? [];
  if (!game) return null;
  const given = new URLSearchParams(search).get("pass")?.replace(/\W/g, "");
  const token = given ?? ifStorageWorks(() => sessionStorage.getItem(entryOf(game)));
  if (token === null) return null;
  const here = ifStorageWorks(() => JSON.parse(localStorage.getItem("turnbook.player") ?? "null"));
  const id = token.split("_")[1];
  // Their own token can do more, and this browser may have their key.
  return here?.token && !here.refused && here.id === id ? null : { game, id, token };
}

/** The pass that this tab plays with, or null. It never changes while the page is loaded. */
export const pass = wanted();

/** Takes the token out of the address, which people copy. Gives false if the page has to load again. */
export function settlePass() {
  const now = wanted();
  if (now?.token !== pass?.token || now?.game !== pass?.game) {
    location.reload();
    return false;
  }
  if (pass) ifStorageWorks(() => sessionStorage.setItem(entryOf(pass.game), pass.token));
  if (/^#\/games\/\w+\?(.*&)?pass=/.test(location.hash)) {
    history.replaceState(null, "", location.hash.split("?")[0]);
  }
  return true;
}

/** From the next load on, this tab is as any other. */
export const dropPass = () => pass && ifStorageWorks(() => sessionStorage.removeItem(entryOf(pass.game)));

export function closePass() {
  dropPass();
  location.reload();
}
