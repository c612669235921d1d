// What the page's modules share.

type TagOf<S> = S extends `${infer Tag}.${string}`
  ? TagOf<Tag>
  : S extends `${infer Tag}#${string}`
    ? Tag
    : S;

/** The element that `h` makes for a selector such as "a.button#go". */
type ElementOf<S> =
  TagOf<S> extends keyof HTMLElementTagNameMap ? HTMLElementTagNameMap[TagOf<S>] : HTMLElement;

interface Window {
  SwaggerUIBundle: (options: object) => void;
}

interface WindowEventMap {
  apireply: CustomEvent<{ method: string; path: string; query?: Api.Query; body?: Untyped; data: Untyped }>;
  chatdraft: CustomEvent;
  notesdraft: CustomEvent;
  apiproblem: CustomEvent<Api.Schemas["Problem"]>;
}
