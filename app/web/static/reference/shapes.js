// JSON Schemas as lists of fields. They refer to each other, so each opens only when it is asked to.

import { h } from "../lib/dom.js";

/** Descriptions mark code with backticks. */
export const prose = (text = "") => text.split("`").map((part, at) => (at % 2 ? h("code", part) : part));

export function shapes(schemas) {
  const named = (schema) => schema.$ref?.split("/").at(-1);
  const options = (schema) => schema.oneOf ?? schema.anyOf ?? schema.allOf;
  const resolved = (schema) => (schema.$ref ? schemas[named(schema)] : schema);

  function kind(schema) {
    if (schema.$ref) return named(schema);
    if (schema.enum) return schema.enum.map((value) => JSON.stringify(value)).join(" | ");
    if (options(schema)) return options(schema).map(kind).join(" | ");
    if (schema.type === "array" && schema.items) return `list of ${kind(schema.items)}`;
    const range = schema.maximum === undefined ? "" : `, ${schema.minimum ?? ""} to ${schema.maximum}`;
    return [schema.type ?? "anything"].flat().join(" | ") + range;
  }

  /** The rows that a schema opens into: an object's fields, or a union's members. */
  function rows(schema) {
    const { properties, required = [], items } = resolved(schema);
    if (properties)
      return Object.entries(properties).map(([name, each]) => [name, each, required.includes(name)]);
    const members = options(resolved(schema))?.filter((each) => rows(each).length) ?? [];
    if (members.length === 1) return rows(members[0]);
    return items ? rows(items) : members.map((each) => [null, each, true]);
  }

  function row([name, schema, required]) {
    const about = schema.description ?? (name ? null : resolved(schema).description);
    const words = [
      name && h("code", h("b", name)),
      h("small", ` ${kind(schema)}${required ? "" : ", optional"}`),
      about && h("span", " ", prose(about)),
    ];
    if (!rows(schema).length) return h("li", words);
    const ontoggle = () => node.children.length === 1 && node.append(inside(schema));
    const node = h("details", { ontoggle }, h("summary", words));
    return h("li", node);
  }

  function inside(schema) {
    return schema && rows(schema).length > 0 && h("ul.fields", rows(schema).map(row));
  }

  /** The least that has the schema's shape, for someone to fill in. */
  function skeleton(schema) {
    const { type, properties = {}, required = [], minimum = 0, enum: values } = resolved(schema);
    if (values) return values[0];
    if (type === "object")
      return Object.fromEntries(required.map((name) => [name, skeleton(properties[name])]));
    return { string: "", integer: minimum, number: minimum, boolean: false, array: [] }[type] ?? {};
  }

  return { kind, inside, skeleton };
}
