// The server's time. Deadlines go by it, and a device's own clock can be minutes out.

let ahead = 0;

export const now = () => Date.now() + ahead;

/** A Date header is good to a second or two, so a smaller difference is left alone. */
export function setClock(header) {
  const difference = Date.parse(header) + 500 - Date.now();
  if (!Number.isNaN(difference)) ahead = Math.abs(difference) > 3000 ? difference : 0;
}
