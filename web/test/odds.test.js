import assert from "node:assert/strict";
import { test } from "node:test";
import { forecast, missesFor } from "../static/host/odds.js";

test("with one try each, every guest without a prize is a blank", () => {
  assert.equal(missesFor(80, { guests: 800, draws: 1 }), 720);
  assert.equal(missesFor(900, { guests: 800, draws: 3 }), 0);
});

test("the suggested odds give the stock away, though winners stop drawing", () => {
  const crowd = { guests: 800, draws: 3 };
  const misses = missesFor(400, crowd);
  let playing = crowd.guests;
  for (let draw = 0; draw < crowd.draws; draw++) playing *= misses / (misses + 400);
  assert.equal(Math.round(crowd.guests - playing), 400);
  assert.equal(forecast({ mode: "pool", prizes: [{ stock: 100 }, { stock: 300 }], misses }, crowd).winners, 400);
});

test("a forecast stops at the stock, and survives a round with no weight", () => {
  const crowd = { guests: 100, draws: 1 };
  assert.deepEqual(forecast({ mode: "weighted", prizes: [{ stock: 5, weight: 1 }], misses: 1 }, crowd), {
    chances: [0.5],
    chance: 0.5,
    winners: 5,
  });
  assert.equal(forecast({ mode: "weighted", prizes: [{ stock: 5, weight: 0 }], misses: 0 }, crowd).winners, 0);
});
