// Prints [moves a second, p99 in ms, moves] of boardgame.io. Arguments: memory | files, games, seconds.
// Each player has a websocket, and a move counts once its sender has the server's new state.
const { fork } = require("node:child_process");
const { once } = require("node:events");
const { mkdtempSync, rmSync } = require("node:fs");
const { tmpdir } = require("node:os");
const { setTimeout: pause } = require("node:timers/promises");

async function serve(folder) {
  const { Server, FlatFile } = require("boardgame.io/server");
  const grid = {
    name: "grid",
    disableUndo: true,
    setup: () => ({ cells: new Array(64).fill(0) }),
    turn: { maxMoves: 1 },
    moves: { mark: ({ G, playerID }, cell) => void (G.cells[cell] = 1 + Number(playerID)) },
  };
  const server = Server({
    games: [grid],
    origins: [],
    db: folder ? new FlatFile({ dir: folder }) : undefined,
  });
  const { appServer } = await server.run({ port: { port: 0, host: "127.0.0.1" } });
  process.on("disconnect", process.exit);
  process.send(appServer.address().port);
}

// Returns a function that makes the next move of a new game.
async function newGame(url) {
  const { io } = require("socket.io-client");
  const lobby = async (path, body) => {
    const options = {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: JSON.stringify(body),
    };
    return (await fetch(`${url}/games/grid/${path}`, options)).json();
  };
  const { matchID } = await lobby("create", { numPlayers: 2 });
  const seats = [];
  let version = 0;
  let heard;
  for (const playerID of ["0", "1"]) {
    const { playerCredentials: credentials } = await lobby(`${matchID}/join`, {
      playerID,
      playerName: "Pat",
    });
    const socket = io(`${url}/grid`, { transports: ["websocket"], forceNew: true, reconnection: false });
    socket.emit("sync", matchID, playerID, credentials, 2);
    await Promise.race([once(socket, "sync"), pause(1000)]);
    await pause(5); // its file store is still writing who is connected
    socket.on("update", (_, state) => {
      if (state._stateID === version + 1 && version % 2 === Number(playerID)) heard((version += 1));
    });
    seats.push({ socket, playerID, credentials });
  }
  return () =>
    new Promise((resolve) => {
      const { socket, playerID, credentials } = seats[version % 2];
      const payload = { type: "mark", args: [version % 64], playerID, credentials };
      heard = resolve;
      socket.emit("update", { type: "MAKE_MOVE", payload }, version, matchID, playerID);
    });
}

async function measure(url, count, seconds) {
  const games = [];
  while (games.length < count) games.push(await newGame(url));
  const took = [];
  const began = performance.now();
  const playing = Promise.all(
    games.map(async (move) => {
      for (let sent; (sent = performance.now()) < began + seconds * 1000; ) {
        await move();
        took.push(performance.now() - sent);
      }
    }),
  );
  // Now and then it leaves a request unanswered, so the end is not waited for.
  await Promise.race([playing, pause(seconds * 1000 + 50)]);
  const rate = (took.length * 1000) / (performance.now() - began);
  return [rate, took.sort((a, b) => a - b)[Math.floor(took.length * 0.99)], took.length];
}

async function main(store, count, seconds) {
  const folder = mkdtempSync(`${tmpdir()}/boardgame-io-`);
  const env = { ...process.env, NODE_ENV: "production" };
  const server = fork(__filename, ["serve", store === "files" ? folder : ""], {
    env,
    stdio: ["ignore", "ignore", "ignore", "ipc"],
  });
  const url = `http://127.0.0.1:${(await once(server, "message"))[0]}`;
  await measure(url, count, 1); // for the JIT; the timed games are new ones
  console.log(JSON.stringify(await measure(url, count, seconds)));
  server.kill("SIGKILL");
  await once(server, "exit");
  rmSync(folder, { recursive: true });
  process.exit();
}

const [mode, ...rest] = process.argv.slice(2);
if (mode === "serve") serve(...rest);
else main(mode, ...rest.map(Number));
