// What the page relies on and TypeScript's own library does not say.

interface Array<T> {
  filter(predicate: BooleanConstructor): Exclude<T, false | 0 | "" | null | undefined>[];
  find(predicate: BooleanConstructor): Exclude<T, false | 0 | "" | null | undefined> | undefined;
  /** Looking for null is a fair question, and the answer is no. */
  includes(searchElement: T | null | undefined): boolean;
}
