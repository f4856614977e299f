import assert from "node:assert/strict";
import { test } from "node:test";
import { shakeDetector } from "../static/phone/shake.js";

const G = 9.81;
const wave = (seconds, hertz) => Math.sin(2 * Math.PI * hertz * seconds);
const pulse = (seconds, width) => Math.exp(-((seconds / width) ** 2));

/** Plays three seconds of a motion, sampled unevenly as phones do, and returns the times of its shakes. */
function shakesIn(motion, rate) {
  const detect = shakeDetector();
  const times = [];
  for (let i = 0; i < 3 * rate; i++) {
    const seconds = (i + 0.2 * Math.sin(i)) / rate;
    if (detect(seconds * 1000, ...motion(seconds))) times.push(seconds);
  }
  return times;
}

const shakes = {
  "side to side": (s) => [18 * wave(s, 5), G, 0],
  "up and down": (s) => [0, G + 18 * wave(s, 4), 0],
  "slow and wide, held at an angle": (s) => [7 + 10 * wave(s, 3), 7 - 10 * wave(s, 3), 4 * wave(s, 3)],
};
const others = {
  "lying still": (s) => [0.2 * wave(s, 23), 0, G],
  walking: (s) => [2 * wave(s, 1), G + 5 * wave(s, 2), 1.5 * wave(s, 4)],
  "a slow wave": (s) => [12 * wave(s, 1), G, 0],
  "being turned over": (s) => [G * wave(s, 0.7), G * wave(s + 0.36, 0.7), 0],
  "one bump": (s) => [0, 0, G + 60 * pulse(s - 1, 0.02) - 30 * pulse(s - 1.06, 0.02)],
  "its own vibration": (s) => [4 * wave(s, 173), 0, G],
};

for (const rate of [20, 30, 60, 100, 200]) {
  for (const [name, motion] of Object.entries(shakes)) {
    test(`${name} is a shake at ${rate} Hz`, () => {
      const times = shakesIn(motion, rate);
      assert.ok(times[0] < 1.2, `first at ${times[0]} s`);
      assert.ok(times.length <= 3);
    });
  }
  for (const [name, motion] of Object.entries(others)) {
    test(`${name} is no shake at ${rate} Hz`, () => assert.deepEqual(shakesIn(motion, rate), []));
  }
}

test("a broken sample does not deafen the detector", () => {
  assert.ok(shakesIn((s) => (s < 0.5 ? [Number.NaN, 0, 0] : shakes["side to side"](s)), 60).length > 0);
});
