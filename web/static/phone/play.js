// The phone: what it shows follows from the client's state and the few variables here.
import { connect, webSocket } from "../client.js";
import { guestTokenKey, pageEvent, socketUrl } from "../common/api.js";
import { confetti } from "../common/confetti.js";
import { button, fill, h, show } from "../common/dom.js";
import { languageSwitch } from "../common/language.js";
import { dress, logo } from "../common/look.js";
import { storage } from "../common/storage.js";
import { explain } from "../common/words.js";
import { cue, isMuted, toggleMuted, unlockFeedback } from "./feedback.js";
import { prizeOf, recall, remember } from "./memory.js";
import { watchMotion } from "./motion.js";
import { gift, matchView, message, orb, winView } from "./views.js";
import { t } from "./words.js";

const SUSPENSE_MS = 1800;
const NOTICE_MS = 6000;
/** People are still shaking when their match arrives, and must not shake it away. */
const AFTERGLOW_MS = 4000;

const brand = h("div", "brand");
const sound = h("button", { class: "chip sound", "aria-label": t("sound"), "aria-pressed": !isMuted() }, "♪");
const main = h("main", { "aria-live": "polite" });
const notice = h("p", { class: "notice", role: "status" });
const actions = h("div", "actions");
const hint = h("small", "hint soft");
const tally = h("nav", "tally");

/** @type {ReturnType<typeof connect>} */
let client;
let token = "";
let started = false;
/** @type {import("./motion.js").MotionStatus} */
let motion = "unknown";
let locating = false;
let inSuspense = false;
let deafUntil = 0;
let remark = "";
let remarkTimer = 0;

/** @param {string} guestToken */
export function play(guestToken) {
  token = guestToken;
  const footer = h("footer", "", notice, actions, hint, tally);
  fill(document.body, h("header", "", brand, sound, languageSwitch()), main, footer);
  client = connect({ token, storage, openSocket: webSocket(WebSocket, socketUrl()), onChange: render, onMessage });
  sound.onclick = () => {
    toggleMuted();
    sound.setAttribute("aria-pressed", String(!isMuted()));
  };

  const askForMotion = watchMotion(onMotion, (status) => {
    motion = status;
    render();
  });
  // After a refresh there is no Start button, and any first tap does its work.
  addEventListener("click", askForMotion, { once: true, capture: true });
  addEventListener("click", stayAwake, { once: true });
  addEventListener("click", unlockFeedback, { capture: true });
  addEventListener("online", client.wake);
  document.addEventListener("visibilitychange", () => {
    if (document.hidden) return;
    client.wake();
    stayAwake();
  });
  render();
}

const stayAwake = () => navigator.wakeLock?.request("screen").catch(() => {});

/** @param {string} text */
function say(text) {
  remark = text;
  clearTimeout(remarkTimer);
  if (text) remarkTimer = setTimeout(() => say(""), NOTICE_MS);
  render();
}

/** @param {Api.Refusal & { type: string }} news */
function onMessage(news) {
  if (news.type === "no_match") say(t("noMatch"));
  if (news.type !== "error") return;
  inSuspense = false;
  const seconds = Math.ceil((news.retry_after_ms ?? 0) / 1000);
  say(seconds ? t("cooldown", { n: seconds }) : explain(news));
}

function onMotion() {
  if (Date.now() > deafUntil && !document.querySelector("dialog")) shake();
}

function shake() {
  const { state } = client;
  if (state?.event.status !== "open" || state.waiting || locating || inSuspense || client.drawing) return;
  started = true;
  cue("shake");
  locating = state.event.radius_m > 0;
  /** @param {GeolocationPosition | null} position */
  const send = (position) => {
    locating = false;
    // Without a position the server's refusal says what is needed.
    client.shake(position ? { lat: position.coords.latitude, lon: position.coords.longitude } : undefined);
    say("");
  };
  if (!locating) return send(null);
  navigator.geolocation.getCurrentPosition(send, () => send(null), { maximumAge: 60_000, timeout: 10_000 });
  render();
}

function start() {
  started = true;
  render();
}

function draw() {
  inSuspense = true;
  setTimeout(() => {
    inSuspense = false;
    render();
  }, SUSPENSE_MS);
  client.draw();
  say("");
}

function render() {
  const { state, status, closeCode } = client;
  if (closeCode === 4401) {
    // Another tab may have stored a newer token.
    if (storage.getItem(guestTokenKey(pageEvent())) === token) storage.removeItem(guestTokenKey(pageEvent()));
    return location.replace(`/e/${pageEvent()}/join`);
  }
  if (status === "ended") return fill(document.body, h("main", "", message(null, t("gone"))));
  if (!state) return show(main, null, () => message(orb("searching"), t("connecting")));

  show(brand, state.event, () => {
    dress(state.event);
    return [logo(state.event), h("strong", "", document.title)];
  });
  const onStage = state.round?.mode === "stage" && !state.win && t("onStage");
  const text = status === "online" ? remark || onStage : t("reconnecting");
  show(notice, text, () => text);
  const why = state.event.status === "open" && motion !== "unknown" && motion !== "working" && t(motion);
  show(hint, why, () => why);

  // Nothing else is updated meanwhile, or it would give the result away.
  if (inSuspense || client.drawing) {
    show(main, "drawing", () => message(gift(state.event.id, "rattling"), t("drawing")));
    return show(actions, "drawing", () => null);
  }
  const memory = recall(state);
  if (memory.news) {
    deafUntil = Date.now() + AFTERGLOW_MS;
    cue(memory.news);
    if (memory.news === "win") confetti();
  }
  const step = stepOf(state, memory.focus);
  renderStep(state, step);
  renderActions(state, step, memory);
  renderTally(state);
}

/** @type {(state: Api.State, focus: string) => "waiting" | "win" | "miss" | "match" | "ready" | "start" | "paused" | "closed"} */
function stepOf(state, focus) {
  const { status } = state.event;
  if (state.waiting || locating) return "waiting";
  if (prizeOf(state) && (focus === "result" || !state.match)) return "win";
  if (status !== "open") return status;
  if (state.result && (focus === "result" || !state.match)) return "miss";
  if (state.match) return "match";
  return started ? "ready" : "start";
}

/** @type {(state: Api.State, step: ReturnType<typeof stepOf>) => void} */
function renderStep(state, step) {
  const { event, guest, match, result } = state;
  const win = prizeOf(state);
  if (step === "win" && win) {
    const round = [state.round, state.last_round].find((round) => round?.id === win.round);
    const image = round?.prizes.find(({ name }) => name === win.prize)?.image;
    show(main, [win.claim_code, win.status, image], () => winView(event.id, win, image));
  } else if (step === "match" && match) {
    show(main, [match.id, match.partner], () => matchView(match));
  } else if (step === "miss") {
    show(main, [step, result?.n], () => message(gift(event.id, "empty"), t("miss"), result?.consolation));
  } else if (step === "start") {
    show(main, [step, guest], () => message(orb("", start), t("hello", { name: guest.name }), t("how")));
  } else if (step === "ready") {
    const title = t(motion === "unknown" || motion === "working" ? "ready" : "readyToTap");
    const why = t(event.match_tickets ? "earn" : "how");
    show(main, [title, why], () => message(orb("wiggling", shake), title, why));
  } else if (step === "waiting" || step === "paused" || step === "closed") {
    show(main, step, () => message(orb(step === "waiting" ? "searching" : "empty"), t(step), t(`${step}Hint`)));
  }
}

/** @type {(state: Api.State, step: string, memory: import("./memory.js").Memory) => void} */
function renderActions(state, step, memory) {
  const open = state.event.status === "open";
  const won = Boolean(prizeOf(state));
  const canDraw = open && !won && state.tickets > 0 && state.round?.mode !== "stage";
  /** @param {"match" | "result"} focus */
  const turnTo = (focus) => () => {
    remember(client.state ?? state, { ...recall(client.state ?? state), focus });
    render();
  };
  show(actions, [step, open, won, canDraw, memory.match], () => {
    if (step === "start") return button(t("start"), start, "action gold");
    const shaker = button(t(state.match ? "again" : "tap"), shake, canDraw || won ? "action" : "action gold");
    shaker.disabled = step === "waiting";
    return [
      canDraw && step !== "waiting" && button(t("draw"), draw, "action gold"),
      open && shaker,
      won && step !== "win" && step !== "waiting" && button(t("myPrize"), turnTo("result"), "action aside"),
      open &&
        state.match &&
        (step === "win" || step === "miss") &&
        button(t("myPartner"), turnTo("match"), "action aside"),
    ];
  });
}

/** @param {Api.State} state */
function renderTally({ tickets, matches, round, last_round }) {
  const commitment = (round ?? last_round)?.commitment;
  /** @param {"showMet" | "showFairness"} sheet */
  const opener = (sheet) => () =>
    import("./sheets.js").then(
      (sheets) => client.state && sheets[sheet](client.state, token),
      () => say(explain({ code: "offline" })),
    );
  show(tally, [tickets, matches, commitment], () => [
    h("p", "", h("b", "", tickets), t("tickets", { n: tickets })),
    h("button", { onclick: opener("showMet") }, h("b", "", matches), t("met", { n: matches })),
    commitment &&
      h("button", { onclick: opener("showFairness") }, h("code", "", commitment.slice(0, 8)), t("fairness")),
  ]);
}
