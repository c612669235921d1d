// The API's types for the page. `make lint` writes openapi.d.ts from the server's own description.

import type { components, paths } from "./openapi.js";

type Route = keyof paths;
type Pattern<R> = R extends `${infer Head}{${string}}${infer Tail}` ? `${Head}${string}${Pattern<Tail>}` : R;
type Slashes<P> = P extends `${string}/${infer Rest}` ? `/${Slashes<Rest>}` : "";

/** The routes that a path such as `/v1/games/${string}` fits. */
type RouteOf<P, R = Route> = R extends Route
  ? [P, Slashes<P>] extends [Pattern<R>, Slashes<R>]
    ? R
    : never
  : never;

type JsonOrOther<Forms> = Forms extends { "application/json": infer Json } ? Json : Forms[keyof Forms];
type Content<Reply> = Reply extends { content: infer Forms } ? JsonOrOther<Forms> : never;
type Success<Operation> = Operation extends { responses: infer All }
  ? Content<All[keyof All & (200 | 201 | 202)]>
  : never;
type Described<M extends string, P> = Success<paths[RouteOf<P>][Lowercase<M> & keyof paths[Route]]>;

declare global {
  /** What the project cannot describe: a game's own data, stored JSON, or a file that is not yet checked. */
  // biome-ignore lint/suspicious/noExplicitAny: this is the one name for it
  type Untyped = any;

  namespace Api {
    type Schemas = components["schemas"];
    /** A plug-in's game may have any name and view. */
    type Game = Schemas["GameShownBase"] & {
      ruleset: string;
      view: Untyped;
      events?: Untyped[];
    };
    type Command = { type: string; [field: string]: unknown };
    type Receipt = Schemas["Receipt"];
    type Verdict = Schemas["Verdict"];
    type Verification = Schemas["Verification"];

    /** The reply's body. No field can be read from that of a path which the API lacks. */
    type Reply<M extends string, P extends string> = P extends unknown ? ReplyTo<M, P> : never;
    type ReplyTo<M extends string, P extends string> = string extends P
      ? Untyped
      : [Described<M, P>] extends [never]
        ? unknown
        : [Described<M, P>] extends [Schemas["GameShown"]]
          ? Game
          : Described<M, P>;

    type Query = Record<string, string | number | boolean | null | undefined> & { wait?: number };

    interface Options {
      query?: Query;
      body?: object;
      headers?: Record<string, string>;
      signal?: AbortSignal;
      once?: boolean;
      key?: string;
      token?: string | null;
      repeatable?: boolean;
      patience?: number;
      heard?: (headers: Headers) => void;
    }
  }
}
