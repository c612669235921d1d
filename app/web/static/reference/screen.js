// The API's reference, drawn from /openapi.json.

import { address, get } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { spaced } from "../lib/words.js";
import { prose, shapes } from "./shapes.js";
import { trial } from "./trial.js";

function replies({ responses }, shape) {
  const [good, bad] = [(code) => code < 400, (code) => code >= 400].map((kind) =>
    Object.keys(responses).filter(kind),
  );
  const reply = (code) => {
    const { description, content = {} } = responses[code];
    const schema = content["application/json"]?.schema;
    const words = [h("b", code), ` ${description} `, h("small", Object.keys(content).join(", "))];
    const fields = shape.inside(schema);
    return fields ? h("details", h("summary", words), fields) : h("p", words);
  };
  const problem = responses[bad[0]]?.content["application/problem+json"].schema;
  const failures = h("details", h("summary", `Problems: ${bad.join(", ")}`), shape.inside(problem));
  return [h("h3.label", "Replies"), good.map(reply), problem && failures];
}

function operation({ method, path, ...described }, shape, signal) {
  const { summary, description, requestBody, security } = described;
  const body = requestBody?.content["application/json"]?.schema;
  const token = ["It needs no token.", "It needs a token.", "A token is optional."][security.length];
  const inside = () =>
    h(
      "div.stack",
      h("p", prose(description), " ", token),
      body && [h("h3.label", "Body"), shape.inside(body)],
      replies(described, shape),
      h("h3.label", "Try it"),
      trial({ method, path, ...described }, shape, signal),
    );
  const node = h(
    "details.operation",
    { id: described.operationId, ontoggle: () => node.children.length === 1 && node.append(inside()) },
    h("summary", h(`b.method.${method}`, method.toUpperCase()), h("code", path), h("span", prose(summary))),
  );
  return node;
}

export async function screen({ signal }) {
  const api = await get("/openapi.json", {}, signal);
  const shape = shapes(api.components.schemas);
  const topics = new Map();
  for (const [path, methods] of Object.entries(api.paths)) {
    for (const [method, described] of Object.entries(methods)) {
      const [topic] = described.tags;
      topics.set(topic, [
        ...(topics.get(topic) ?? []),
        operation({ method, path, ...described }, shape, signal),
      ]);
    }
  }
  const sections = [...topics].map(([topic, nodes]) =>
    h("section.stack.tight", h("h2", spaced(topic)), h("div.card.operations", nodes)),
  );

  function oninput({ target }) {
    const words = target.value.toLowerCase().split(/\s+/);
    for (const node of [...topics.values()].flat()) {
      node.hidden = !words.every((word) => node.firstChild.textContent.toLowerCase().includes(word));
    }
    for (const section of sections) section.hidden = !section.querySelector(".operation:not([hidden])");
  }

  return h(
    "div.page.medium",
    h(
      "header",
      h("h1", "The API"),
      h("p.muted", api.info.description, " ", h("a", { href: address("/openapi.json") }, "openapi.json")),
    ),
    h("input", { type: "search", placeholder: "Find a route", "aria-label": "Find a route", oninput }),
    sections,
  );
}
