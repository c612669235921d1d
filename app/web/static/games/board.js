// What the game screen asks of a game. A game without a page script is played from its legal list.

import { address, post } from "../api/api.js";
import { h, parseSvg } from "../ui/dom.js";
import { phrase } from "../ui/phrases.js";
import { report } from "../ui/toasts.js";
import { commandInWords } from "../ui/words.js";
import { arrivals } from "./arrivals.js";
import { coach } from "./coach.js";
import { explaining } from "./explaining.js";
import { news } from "./news.js";
import { panes } from "./panes.js";
import { zooming } from "./zooming.js";

const MANY = 12;

/** The width to lay a picture out for, so that it is never scaled down. */
export function pictureWidth() {
  const room = document.getElementById("board")?.clientWidth || innerWidth;
  return Math.min(1200, Math.max(360, room - (room % 20)));
}

function attachButtons({ controls, legal, descriptions, propose }) {
  function choose(index) {
    buttons.forEach((button, at) => button.setAttribute("aria-pressed", at === index));
    propose(index);
  }
  function narrow() {
    const { value } = search;
    const words = value.toLowerCase().split(/\s+/);
    for (const button of buttons) {
      button.hidden = !words.every((word) => button.textContent.toLowerCase().includes(word));
    }
  }
  const buttons = legal.map((_, index) =>
    h("button", { "aria-pressed": false, onclick: () => choose(index) }, descriptions[index]),
  );
  const label = phrase("Find a move");
  const search = h("input.board-search", { type: "search", placeholder: label, "aria-label": label });
  search.addEventListener("input", narrow);
  controls.replaceChildren(
    ...(legal.length > MANY ? [search] : []),
    h("div.choices", { role: "group", "aria-label": phrase("Your moves") }, buttons),
  );
  return () => controls.replaceChildren();
}

/** Puts the picture in a frame with its tools, and gives what a page script may do with them. */
export function framed(page, lessons, signal, memory = {}) {
  const { board } = page;
  const whole = board.querySelector("svg");
  const [tools, frame] = [h("div.board-tools"), h("div.board-window")];
  const drawn = arrivals(page, whole, memory);
  const paned = panes(page, tools, memory);
  const original = paned.cut(whole);
  board.replaceChildren(tools, frame);
  frame.append(original);
  paned.settle(original);
  drawn.show(original);
  const zoom = zooming(tools, frame);
  const explain = explaining(tools, frame, signal);
  const past = news(page, tools, frame, signal);

  /** Shows a planned position, or with no text the real one. */
  function repicture(text) {
    past.hide(Boolean(text));
    const picture = text ? paned.cut(parseSvg(text)) : original;
    if (frame.firstChild !== picture) {
      frame.firstChild.replaceWith(picture);
      paned.settle(picture);
    }
    zoom.fit();
  }

  return { explain, repicture, zoom, teach: coach(page, lessons, signal) };
}

export async function boardFor({ script }) {
  const loading = script ? import(address(script).href) : Promise.resolve({});
  const own = await loading.catch((error) => {
    report(error);
    return {};
  });

  // What outlasts one picture: the pane on show, and the cards that were in the hand.
  const memory = {};

  function attach(page) {
    const ending = new AbortController();
    const { signal } = ending;
    const frame = framed(page, own.lessons, signal, memory);
    function preview(commands) {
      const body = { commands, at: page.position.version, width: pictureWidth() };
      return post(`/v1/games/${page.game.id}/preview`, body, { repeatable: true, signal });
    }
    const detach = page.legal.length && (own.attach ?? attachButtons)({ ...page, ...frame, preview });
    return () => {
      if (detach) detach();
      ending.abort();
    };
  }

  /** A command that the script cannot word, such as one for a piece that is not there, is shown as it is. */
  function wordsFor(command, page) {
    try {
      return own.wordsFor?.(command, page) ?? commandInWords(command);
    } catch {
      return commandInWords(command);
    }
  }
  return { attach, wordsFor };
}
