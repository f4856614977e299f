// The big screen: polls one snapshot a second, and draws it against the server's clock.
import { pageEvent, refusalOf, request } from "../common/api.js";
import { button, fill, h, pause, show } from "../common/dom.js";
import { languageSwitch, locale } from "../common/language.js";
import { dress, imageUrl, inGroups, logo } from "../common/look.js";
import { fromFragment } from "../common/storage.js";
import { direct } from "./director.js";
import { live } from "./live.js";
import { lobby } from "./lobby.js";
import { stage, winners } from "./stage.js";
import { t } from "./words.js";

const POLL_MS = 1000;
const FRAME_MS = 100;
/** A clock that differs by more than this was set, and not merely read late. */
const CLOCK_JUMP_MS = 5000;

const scenes = { lobby: lobby(), live: live(), stage: stage(), winners: winners() };
const backdrop = h("div", "backdrop");
const brand = h("div", "brand");
const counts = h("ul", "counts");
const main = h("main");
const proof = h("footer");
const status = h("p", { class: "status", role: "status" });
const fullScreen = button(t("fullScreen"), () => document.documentElement.requestFullscreen(), "chip");
const controls = h("nav", "controls", document.fullscreenEnabled && fullScreen, languageSwitch());
fill(document.body, backdrop, h("header", "", brand, counts), main, proof, status, controls);

/** @type {Api.Screen | null} */
let snapshot = null;
let clockOffset = -Infinity;
let offline = false;

/** @param {Api.Screen} screen */
function setClock({ now }) {
  // Every reading is late by its time on the way, so the largest is the best, and never early.
  const offset = Date.parse(now) - performance.now();
  if (offset > clockOffset || clockOffset - offset > CLOCK_JUMP_MS) clockOffset = offset;
}

/** @param {Api.Screen} screen */
function proofOf({ round, last_round }) {
  const { commitment, room_number } = round ?? last_round ?? {};
  /** @type {(label: string, hash?: string) => import("../common/dom.js").Child} */
  const line = (label, hash) => hash && h("p", "", h("span", "", label), h("code", "", inGroups(hash, 8)));
  return [
    h("div", "", line(t("commitment"), commitment), line(t(round ? "lastLogHash" : "logHash"), last_round?.log_hash)),
    room_number && h("p", "room-number", h("span", "", t("roomNumber")), h("b", "", room_number)),
  ];
}

function render() {
  const state = offline ? "reconnecting" : snapshot?.event.status === "paused" && "paused";
  show(status, state, () => state && t(state));
  if (!snapshot) return;
  const screen = snapshot;
  const { event, round, last_round } = screen;
  const now = performance.now() + clockOffset;
  const direction = direct(screen, now);

  show(brand, event, () => {
    dress(event);
    return [logo(event), h("h1", "", document.title)];
  });
  show(
    backdrop,
    event.background,
    () => event.background && h("img", { src: imageUrl(event.id, event.background), alt: "" }),
  );
  const totals = /** @type {const} */ ([
    ["guests", screen.counts.guests],
    ["matches", screen.counts.matches],
    ["wins", direction.winCount],
  ]);
  show(counts, totals, () =>
    totals.map(([what, n]) => h("li", "", h("b", "", n.toLocaleString(locale)), t(what, { n }))),
  );
  show(proof, [round?.commitment, round?.room_number, last_round?.log_hash], () => proofOf(screen));
  show(main, direction.scene, () => {
    document.body.dataset.scene = direction.scene;
    return scenes[direction.scene].element;
  });
  scenes[direction.scene].update(screen, direction, now);
}

/**
 * Polls until the server refuses for good.
 * @returns {Promise<"noToken" | "gone">}
 */
async function follow() {
  while (fromFragment("token")) {
    try {
      /** @type {Api.Screen} */
      const screen = await request(`GET /events/${pageEvent()}/screen`, {
        token: fromFragment("token"),
        patienceMs: 4000,
      });
      setClock(screen);
      snapshot = screen;
      offline = false;
    } catch (error) {
      const { code } = refusalOf(error);
      if (["not_found", "unauthorized", "forbidden"].includes(code)) return snapshot ? "gone" : "noToken";
      offline = true;
    }
    await pause(POLL_MS);
  }
  return "noToken";
}

// The controls show for a moment at the start, and whenever the mouse moves.
const glimpse = controls.animate({ opacity: [1, 1] }, 3000);
addEventListener("pointermove", () => {
  glimpse.currentTime = 0;
  glimpse.play();
});

const stayAwake = () => navigator.wakeLock?.request("screen").catch(() => {});
stayAwake();
document.addEventListener("visibilitychange", stayAwake);
addEventListener("hashchange", () => location.reload());

const frames = setInterval(render, FRAME_MS);
const ending = await follow();
clearInterval(frames);
fill(document.body, h("main", "ending", h("h1", "", t(ending))), controls);
