// The same game of dice on boardgame.io, with its in-memory store, on loopback.
const { Server } = require("boardgame.io/server");

const game = {
  name: "lcr",
  disableUndo: true,
  setup: ({ ctx }) => ({ chips: Array(ctx.numPlayers).fill(3), faces: [] }),
  turn: { minMoves: 1, maxMoves: 1 },
  moves: {
    roll({ G, ctx, random }) {
      const seat = Number(ctx.currentPlayer);
      G.faces = random.D6(3);
      for (const face of G.faces) {
        if (face > 2 || !G.chips[seat]) continue;
        G.chips[seat]--;
        G.chips[(seat + (face === 1 ? 1 : ctx.numPlayers - 1)) % ctx.numPlayers]++;
      }
    },
  },
};

Server({ games: [game], origins: [] })
  .run({ port: { port: 0, host: "127.0.0.1" } })
  .then(({ appServer }) => console.log(`http://127.0.0.1:${appServer.address().port}`));
