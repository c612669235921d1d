// Narrowing the legal list. Nothing here knows a rule.

/** A function from a command's type to the legal commands of that type, each with its `index`. */
export function byType(legal) {
  const numbered = legal.map((command, index) => ({ ...command, index }));
  return (...types) => numbered.filter((command) => types.includes(command.type));
}

export function sameItems(one, other) {
  return [...one].sort().join() === [...other].sort().join();
}

export function toggled(items, item) {
  return items.includes(item) ? items.filter((each) => each !== item) : [...items, item];
}

export function holdsAll(items, some) {
  return some.every((item) => items.includes(item));
}
