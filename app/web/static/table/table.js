// One game as this tab knows it. It follows the server, and tells the parts of the screen what to draw.
//
//   game      the game now
//   at, seat  the version and the point of view that were asked for; null means now, and the player's own
//   story     every passage up to now
//   position  what is on show
//   costly    the costly moves, once the review has found them

import { get, pause, poll } from "../api/api.js";
import { readGame } from "../api/games.js";
import * as outbox from "../api/outbox.js";
import { pictureWidth } from "../games/board.js";
import { holdsKey, lacksShare, signMove } from "../keys/signing.js";
import { phrase } from "../ui/phrases.js";
import { tapEnded } from "../ui/taps.js";
import { report, toast } from "../ui/toasts.js";
import { commandName } from "../ui/words.js";

const RETELL_AFTER = [
  "game_started",
  "taken_back",
  "game_rewound",
  "player_left",
  "player_unseated",
  "seat_substituted",
];
const MOST_TRIES = 5;

const isDeal = ({ sentences }) => sentences.some(({ event }) => event === "game_started");

/**
 * @typedef {object} Position
 * @property {string} key
 * @property {Api.Game} game
 * @property {number} version
 * @property {boolean} live
 * @property {string | null} seat
 * @property {string} picture
 * @property {Api.Reply<"GET", "/v1/games/ID/score">} score
 * @property {Untyped} legal
 * @property {number} since
 * @property {boolean} holdsKey
 * @property {boolean} lacksShare
 */

export class Table extends EventTarget {
  story = [];
  /** @type {Position} */
  position = null;
  chatLength = 0;
  costly = [];
  alerts = new Map();
  #toldFor = null;
  #drawing = null;
  #again = false;
  #opening;

  constructor({ game, rules, referee, signs, at, seat, signal, opening = null }) {
    super();
    this.#opening = opening;
    /** @type {Api.Game} */
    this.game = game;
    this.rules = rules;
    this.signs = signs;
    /** @type {AbortSignal} */
    this.signal = signal;
    /** @type {`/v1/games/${string}`} */
    this.path = `/v1/games/${game.id}`;
    this.referee = Boolean(referee) && game.seat === null;
    this.at = at < game.version ? at : null;
    const known = ["all", "spectator", ...game.seats.map((each) => `${each.seat}`)].includes(seat);
    this.seat = known ? seat : this.over && game.seat === null ? "all" : null;
  }

  /** Whether this viewer may look through any seat's eyes. */
  get open() {
    return this.over || (this.referee && this.game.status === "playing");
  }

  get over() {
    return this.game.status === "finished" || this.game.imported;
  }

  /** Whether this viewer is at the table, and so in its chat. */
  get present() {
    return this.game.seat !== null || this.referee;
  }

  get dealtAt() {
    return this.story.find(isDeal)?.version;
  }

  on(type, listener) {
    this.addEventListener(type, (event) => listener(/** @type {CustomEvent} */ (event).detail));
  }

  tell(type, detail) {
    this.dispatchEvent(new CustomEvent(type, { detail }));
  }

  /** Puts a standing warning in the dock, or with no words takes it away. */
  alert(name, words) {
    if (words) this.alerts.set(name, words);
    else this.alerts.delete(name);
    this.tell("alerted");
  }

  /** @type {<P extends string>(path: P, query?: Api.Query) => Promise<Api.Reply<"GET", `/v1/games/${string}${P}`>>} */
  get(path, query) {
    return get(`${this.path}${path}`, query, this.signal);
  }

  /**
   * Asks about the finished game until a worker has made the reply `ready`. A rewind can set the game going
   * again meanwhile, and then there is no reply.
   * @type {<P extends string>(path: P, ready: (reply: Untyped) => boolean, longestPause: number) => Promise<Api.Reply<"GET", `/v1/games/${string}${P}`> | null>}
   */
  async whenReady(path, ready, longestPause) {
    try {
      for (let wait = 500; this.over; wait = Math.min(2 * wait, longestPause)) {
        const reply = await this.get(path);
        if (this.over && ready(reply)) return reply;
        await pause(wait, this.signal);
      }
    } catch (error) {
      if (error.code !== "game_not_over") throw error;
    }
    return null;
  }

  /** The game now, checked. */
  read() {
    return readGame(this.game.id, {}, this.signal);
  }

  /** Whether the player may send a table command of this type, with these fields, now. */
  offers(type, fields = {}) {
    const wanted = Object.entries({ type, ...fields });
    // The legal list leaves `agree` out where it is true by default.
    const offered = this.position.legal.table_commands.map((command) => ({ agree: true, ...command }));
    return offered.some((command) => wanted.every(([name, value]) => command[name] === value));
  }

  link(at = this.at, seat = this.seat) {
    const query = Object.entries({ at, seat }).filter(([, value]) => value !== null);
    return `/games/${this.game.id}${query.length ? `?${new URLSearchParams(query)}` : ""}`;
  }

  look(changes) {
    Object.assign(this, changes);
    if (this.at >= this.game.version) this.at = null;
    this.tell("looking");
    this.refresh().catch(report);
  }

  /** Takes in a game that the server sent, unless a later one has overtaken it. */
  accept(game) {
    if (game.version >= this.game.version) this.game = game;
    this.tell("checked");
    return this.refresh();
  }

  /**
   * Signs and sends a command, or a list of moves, as an answer to `game`. If the game has moved on, nothing
   * is played, unless `insist` says that the command means the same at any version.
   * @type {(sent: Api.Command | Api.Command[], how?: { game?: Api.Game, words?: string, insist?: boolean }) => Promise<void>}
   */
  async send(sent, { game = this.position.game, words, insist = false } = {}) {
    const commands = [sent].flat();
    for (let tries = 1; ; tries++) {
      if (insist) game = this.game;
      const signature = game.seat === null ? undefined : await signMove(game, commands);
      const body = { expected_version: game.version, signature };
      Object.assign(body, commands.length > 1 ? { commands } : { command: commands[0] });
      try {
        const reply = await outbox.send(game, body, words ?? commandName(commands[0].type));
        // Whoever has left a private table can no longer look at it.
        if (reply && !this.signal.aborted && commands[0].type !== "leave") await this.accept(reply);
        return;
      } catch (error) {
        if (error.code !== "stale_version") throw error;
        const again = insist && tries < MOST_TRIES;
        if (!again) toast(phrase("The game had moved on, so nothing was played. This is how it stands now."));
        await this.#replace(await this.read());
        if (!again) return;
      }
    }
  }

  /** A server that was restored from a backup can be behind this tab. The checker says so. */
  #replace(game) {
    if (game.version < this.game.version) [this.#toldFor, this.at] = [null, null];
    this.game = game;
    this.tell("checked");
    return this.refresh();
  }

  /** One drawing at a time. Whatever is asked for meanwhile is served by the next. */
  refresh() {
    this.#again = true;
    return (this.#drawing ??= (async () => {
      try {
        while (this.#again) {
          this.#again = false;
          await this.#draw();
        }
      } finally {
        this.#drawing = null;
      }
    })());
  }

  async #draw() {
    if (!this.open) this.seat = null;
    const { game, at, seat, position: before } = this;
    const [version, width] = [at ?? game.version, pictureWidth()];
    const key = [game.hash, game.seat, at, seat, width].join();
    if (before?.key === key) return undefined;
    // What was asked for beside the game is from the player's own point of view, and serves once.
    const opening = seat === null ? this.#opening : null;
    this.#opening = null;
    const ahead = opening?.position;
    const told = this.#tell(game, seat, opening?.story);
    const since = told.then((story) => (at === null && !game.result ? lastSeen(story, game) : version - 1));
    const [story, picture, score, legal] = await Promise.all([
      told,
      since.then(async (since) => {
        const query = { at: version, seat, width, since };
        return (await ahead?.picture(query)) ?? this.get("/board.svg", query);
      }),
      (async () => (await ahead?.score(version)) ?? this.get("/score", { at: version, seat }))(),
      this.#legal(game, ahead),
    ]);
    await tapEnded();
    this.story = story;
    this.position = {
      key,
      game,
      version,
      live: at === null,
      seat,
      picture,
      score,
      legal,
      since: await since,
      holdsKey: holdsKey(game),
      lacksShare: lacksShare(game),
    };
    this.tell("drawn", this.position);
  }

  async #legal({ seat, version }, ahead) {
    if (seat === null) return { version, commands: [], table_commands: [], descriptions: [], takebacks: [] };
    const known = this.position?.legal ?? (await ahead?.legal(version));
    return known?.version === version ? known : this.get("/legal", { at: version, describe: true });
  }

  async #openingStory(game, early) {
    const passages = (await early)?.passages ?? [];
    return passages.filter(({ version }) => version <= game.version);
  }

  async #tell(game, seat, early) {
    const viewer = `${seat}/${game.seat}`;
    const known = viewer === this.#toldFor ? this.story : await this.#openingStory(game, early);
    const after = known.at(-1)?.version ?? 0;
    if (after >= game.version) {
      this.#toldFor = viewer;
      return known;
    }
    const read = async (after) => (await this.get("/story", { after, until: game.version, seat })).passages;
    const more = await read(after);
    const changesThePast = ({ sentences }) => sentences.some(({ event }) => RETELL_AFTER.includes(event));
    const story = after && more.some(changesThePast) ? await read(0) : [...known, ...more];
    this.#toldFor = viewer;
    return story;
  }

  /** Until the screen is left. One failed request must not leave the player with a board that has stopped. */
  async follow() {
    for (;;) {
      try {
        return await this.#keepUp();
      } catch (error) {
        if (this.signal.aborted || error.status === 404) throw error;
        report(error);
        await pause(10_000, this.signal);
      }
    }
  }

  async #keepUp() {
    await this.refresh();
    // Every record is read, also those of the player's own moves: they are kept as evidence.
    for (let after = this.game.version; !this.game.imported; ) {
      const query = { after, chat: this.present ? this.chatLength : null };
      const news = await poll(`${this.path}/events`, query, this.signal);
      if (!news) continue;
      if (news.chat !== undefined && news.chat !== this.chatLength) {
        this.chatLength = news.chat;
        this.tell("said");
      }
      if (news.version < after) await this.#replace(await this.read());
      else if (news.version > this.game.version) await this.accept(await this.read());
      after = news.records.at(-1)?.version ?? Math.min(after, news.version);
      this.tell("news");
    }
  }
}

/** The version after which things are news: the player's last move, or for others the start of the last turn. */
function lastSeen(story, { seat }) {
  const moves = story.filter(({ move, undone }) => move && !undone);
  const last = moves.at(-1)?.actor.seat;
  const seen = ({ actor }) =>
    seat === null ? actor.seat !== last : actor.role === "player" && actor.seat === seat;
  return (moves.findLast(seen) ?? story.find(isDeal))?.version ?? 1;
}
