// Planning several commands, with undo, to be confirmed as one. The server says what each would lead to.
//
// `sceneFor(page, plan, seed)` is called for each step, with the view and the legal list as they would be by
// then, and gives what `point` takes.
//
// `unaided(page, command)` may give the `view`, `legal` and `descriptions` after a command. They stand in for
// the server's, marked `unaided`, while it is out of reach.

import { point } from "./pointing.js";

const PATIENCE = 5000;

/** Settles once the browser is offline, or the server has been silent for too long. */
const outOfReach = (signal) =>
  new Promise((resolve) => {
    setTimeout(resolve, navigator.onLine ? PATIENCE : 0);
    addEventListener("offline", resolve, { signal });
  });

export function planning(page, sceneFor, unaided) {
  const [steps, previews, changes] = [[], new Map(), new EventTarget()];
  let [here, detach, asked] = [null, null, null];

  const withMove = (move) => [...steps.map(({ command }) => command), here.legal[move.index]];

  function previewOf(move) {
    const commands = withMove(move);
    const key = JSON.stringify(commands);
    if (!previews.has(key)) {
      const [preview, answered] = [{ after: null, done: null }, new AbortController()];
      const [from, picture] = [here, steps.at(-1)?.after.picture];
      let resolve;
      preview.done = new Promise((done) => (resolve = done));
      function settle(after) {
        preview.after = after;
        resolve();
        changes.dispatchEvent(new Event("change"));
      }
      outOfReach(answered.signal).then(() => {
        const after = !preview.after && unaided?.(from, commands.at(-1));
        if (after) settle({ ...after, picture, unaided: true });
      });
      page
        .preview(commands)
        .catch(({ message }) => ({ fault: message, stopped: true, legal: [], sentences: [[]] }))
        .then((after) => {
          answered.abort();
          settle(after);
        });
      previews.set(key, preview);
    }
    return previews.get(key);
  }

  function begin(seed = {}) {
    detach?.();
    asked = null;
    const after = steps.at(-1)?.after;
    const { legal, descriptions } = after ?? page;
    here = { ...page, legal, descriptions, game: { ...page.game, view: (after ?? page.game).view } };
    page.repicture(after?.picture);
    page.board.dataset.steps = steps.length;
    detach = point(here, sceneFor(here, plan, seed), changes);
  }

  const plan = {
    steps,
    /** What the move would lead to, or null until the server has said. The scene is then asked for again. */
    ahead: (move) => previewOf(move).after,

    /** Makes the move a step of the plan, and goes on to the next with the seed. */
    async add(move, seed) {
      const [preview, mine] = [previewOf(move), (asked = {})];
      const step = { command: here.legal[move.index], words: here.descriptions[move.index] };
      await preview.done;
      if (asked !== mine || preview.after.stopped) return;
      steps.push({ ...step, after: preview.after });
      begin(seed);
    },

    /** Forgets an `add` that is still waiting for the server. */
    reconsider: () => (asked = null),

    /** Takes back the last step. The scene's seed has it as `undone`. */
    undo() {
      begin({ undone: steps.pop().command });
    },

    /** The steps, the move, and any further [command, words], for the player to confirm. */
    proposal(move, ...more) {
      const said = [...steps.map(({ words }) => words), here.descriptions[move.index]];
      return {
        commands: [...withMove(move), ...more.map(([command]) => command)],
        words: `${[...said, ...more.map(([, words]) => words)].join(". ")}.`,
      };
    },
  };

  begin();
  return () => {
    asked = null;
    detach();
    page.repicture();
  };
}
