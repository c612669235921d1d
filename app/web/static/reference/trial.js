// Sending one request from the reference, and showing exactly what came back.

import { address, Problem } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { ask, field, form, submit, tick } from "../lib/forms.js";
import { become, me } from "../lib/identity.js";
import { isolated } from "../lib/words.js";
import { prose } from "./shapes.js";

const LONGEST_SHOWN = 100_000;
const quoted = (text) => `'${text.replaceAll("'", "'\\''")}'`;

function curl(url, { method, headers, body }) {
  const header = ([name, value]) =>
    name === "Authorization" ? '-H "Authorization: Bearer $TOKEN"' : `-H ${quoted(`${name}: ${value}`)}`;
  const parts = [`curl -X ${method} ${quoted(url.href)}`, ...Object.entries(headers).map(header)];
  return [...parts, ...(body ? [`--data-binary ${quoted(body)}`] : [])].join(" \\\n  ");
}

function pretty(text) {
  try {
    return JSON.stringify(JSON.parse(text), null, 2);
  } catch {
    return text;
  }
}

export function trial({ method, path, parameters = [], requestBody, security }, shape, signal) {
  const [media, { schema } = {}] = Object.entries(requestBody?.content ?? {})[0] ?? [];
  const example = media === "application/json" ? JSON.stringify(shape.skeleton(schema), null, 2) : "";
  const outcome = h("div.stack.tight.outcome");
  const status = h("b", { role: "status" });

  function request(values) {
    const given = (place) =>
      parameters
        .filter((each) => each.in === place && values[`${place} ${each.name}`])
        .map(({ name }) => [name, values[`${place} ${name}`]]);
    const filled = path.replace(/\{(\w+)\}/g, (_, name) => encodeURIComponent(values[`path ${name}`]));
    const headers = Object.fromEntries(given("header"));
    const token = values.token || (values.own && me()?.token);
    if (token) headers.Authorization = `Bearer ${token.trim()}`;
    if (media) headers["Content-Type"] = media;
    const url = address(filled, Object.fromEntries(given("query")));
    return [url, { method: method.toUpperCase(), headers, body: values.body, cache: "no-store", signal }];
  }

  async function send(values) {
    const own = Boolean(values.own && !values.token);
    const warning = {
      title: "Delete this for real?",
      body: h("p", "It is sent as you, and cannot be undone."),
    };
    if (own && method === "delete" && !(await ask({ ...warning, action: "Send", danger: true }))) return;
    const [url, options] = request(values);
    const reply = await fetch(url, options).catch((error) => {
      throw signal.aborted
        ? error
        : new Problem({ code: "no_answer", detail: `It was not sent: ${error.message}` });
    });
    const text = await reply.text();
    status.textContent = `${reply.status} ${reply.statusText}`;
    const shown = [curl(url, options), pretty(text).slice(0, LONGEST_SHOWN)].filter(Boolean);
    outcome.replaceChildren(...shown.map((each) => h("pre", { tabindex: 0 }, each)));
    // Otherwise trying this route would lock the player out of their own games.
    if (own && reply.ok && path === "/v1/me/token") become(JSON.parse(text), "named");
  }

  const parameter = ({ name, in: place, description, schema }) => {
    const input = h("input", {
      name: `${place} ${name}`,
      required: place === "path",
      placeholder: shape.kind(schema),
    });
    return field(name, input, description && prose(description));
  };
  const asker = form(
    ".stack",
    send,
    parameters.length > 0 && h("div.columns", parameters.map(parameter)),
    media && field("Body", h("textarea.code", { name: "body", rows: 5, spellcheck: "false" }, example)),
    security.length > 0 && [
      me() && tick(`Send it as ${isolated(me().name)}`, "own", true, "It is a real request."),
      field(me() ? "Or with this token" : "Token", h("input", { name: "token", autocomplete: "off" })),
    ],
    h("div.row", submit("Send"), status),
  );
  return [asker, outcome];
}
