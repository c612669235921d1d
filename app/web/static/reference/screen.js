// The reference is a page of its own, with a library's styles.

export function screen() {
  location.replace("docs");
  return new Promise(() => {});
}
