// Buttons, fields, forms and dialogs.

import { h } from "./dom.js";
import { phrase, phraseIn } from "./phrases.js";
import { report, toast } from "./toasts.js";

/** Runs the work unless the node is busy with it already. Disabling the node instead would drop the focus. */
async function whileBusy(node, work, failed) {
  if (node.ariaBusy === "true") return;
  node.ariaBusy = true;
  try {
    await work();
  } catch (error) {
    failed(error);
  } finally {
    node.ariaBusy = null;
  }
}

export function button(label, work, selector = "") {
  const onclick = (event) => whileBusy(event.currentTarget, work, report);
  return h(`button${selector}`, { onclick, "data-key": label }, label);
}

export const submit = (label, selector = ".primary") => h(`button${selector}`, { type: "submit" }, label);

/** `send` gets the fields by name. The API's objection shows in the form, which keeps what was typed. */
export function form(selector, send, ...children) {
  const objection = h("p.objection", { role: "alert" });
  const failed = (error) => (error.code ? (objection.textContent = error.message) : report(error));
  function onsubmit(event) {
    event.preventDefault();
    objection.textContent = "";
    whileBusy(node, () => send(Object.fromEntries(new FormData(node)), node), failed);
  }
  const parts = [...children.slice(0, -1), objection, children.at(-1)];
  const node = /** @type {HTMLFormElement} */ (h(`form${selector}`, { onsubmit }, ...parts));
  return node;
}

export const field = (label, control, hint) =>
  h("label.field", h("span", label), control, hint && h("small", hint));

export const tick = (label, name, checked, hint) =>
  h(
    "label.tick",
    h("input", { type: "checkbox", name, checked }),
    h("span", label, hint && h("small", hint)),
  );

/** A long text as the label of a choice, with a sign that there is more. */
export const shortened = (text, most) =>
  text.length > most ? `${text.slice(0, most - 1).trimEnd()}…` : text;

/** `choices` are [value, label] pairs. */
export const select = (attributes, choices, chosen) =>
  h(
    "select",
    attributes,
    choices.map(([value, label]) =>
      h("option", { value: `${value}`, selected: `${value}` === `${chosen}` }, label),
    ),
  );

/** A group of fields that shows, and is sent, only while `wanted()` holds of the control that decides it. */
export function depending(control, wanted, selector, ...children) {
  const fields = /** @type {HTMLFieldSetElement} */ (h(`fieldset${selector}`, children));
  const fit = () => (fields.hidden = fields.disabled = !wanted());
  control.addEventListener("change", fit);
  fit();
  return fields;
}

function showDialog(title, content, closed) {
  const onclose = () => {
    dialog.remove();
    closed?.();
  };
  const dialog = h("dialog", { onclose, "aria-label": title }, content);
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** A dialog with no form. Any of the `choices`, which are buttons, closes it. Settles once it is closed. */
export function offer(title, body, choices = []) {
  return new Promise((resolve) => {
    const close = () => dialog.close();
    const list = h(
      "div.stack.tight",
      { onclick: ({ target }) => target.closest("button") && close() },
      choices,
    );
    const end = h("div.row.end", h("button", { onclick: close }, phraseIn("dialog", "Close")));
    const dialog = showDialog(
      title,
      h("div.stack", h("h2", title), body, list.firstChild && list, end),
      resolve,
    );
  });
}

/**
 * Gives what `send` gave, or undefined if the player backed out.
 * @type {<T = true>(dialog: { title: string, body?: unknown, action: string, danger?: boolean, send?: (values: Untyped) => T | Promise<T> }) => Promise<T | undefined>}
 */
export function ask({ title, body, action, danger, send = () => /** @type {Untyped} */ (true) }) {
  return new Promise((resolve) => {
    const finish = async (values) => {
      resolve(await send(values));
      dialog.close();
    };
    const back = h("button", { onclick: () => dialog.close(), autofocus: danger }, phrase("Not now"));
    const buttons = h("div.row.end", back, submit(action, danger ? ".danger" : ".primary"));
    const dialog = showDialog(title, form(".stack", finish, h("h2", title), body, buttons), resolve);
  });
}

export async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    // A server on a home network is not a secure context, and has no clipboard API.
    const [focus, holder] = [/** @type {HTMLElement} */ (document.activeElement), h("textarea.unseen", text)];
    focus.after(holder);
    holder.select();
    const copied = document.execCommand("copy");
    holder.remove();
    focus.focus();
    if (!copied) return toast(phrase("This browser does not let the page copy. Copy it by hand."), "trouble");
  }
  toast(phrase("Copied."));
}

export function copyable(label, value, id) {
  const input = h("input", { id, value, readonly: true, "aria-label": label, onfocus: () => input.select() });
  return h(
    "div.copyable",
    input,
    button(phrase("Copy"), () => copy(value), ".primary"),
  );
}
