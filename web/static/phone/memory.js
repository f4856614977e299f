// What the server's state does not say: whether the partner or the result came last, and the
// commitments that this phone saw while their rounds were open.
import { storage } from "../common/storage.js";

/**
 * @typedef {object} Memory
 * @property {"match" | "result"} focus
 * @property {string} match
 * @property {string} outcome
 * @property {Record<string, Pick<Api.Round, "title" | "commitment" | "log_hash">>} rounds
 */

const KEPT_ROUNDS = 10;

/** @param {Api.State} state */
const keyOf = (state) => `shakehall:memory:${state.event.id}`;

/** @type {(state: Api.State, memory: Memory) => void} */
export const remember = (state, memory) =>
  void storage.setItem(keyOf(state), JSON.stringify({ ...memory, guest: state.guest.id }));

/**
 * A reset gives the rounds new seeds. The phone may have slept through it, and find one open again.
 * @type {(state: Api.State, old: Memory | null) => boolean}
 */
function wasReset({ round, last_round, draws }, old) {
  if (!round) return !last_round;
  const seen = old?.rounds[round.id];
  return draws === 0 && seen !== undefined && seen.commitment !== round.commitment;
}

/**
 * Brings the memory up to date with a state, and names what is new in it.
 * @param {Api.State} state
 * @returns {Memory & { news?: "match" | "win" | "miss" }}
 */
export function recall(state) {
  const stored = JSON.parse(storage.getItem(keyOf(state)) ?? "null");
  /** @type {Memory | null} */
  const old = stored?.guest === state.guest.id ? stored : null;
  const won = prizeOf(state);
  const match = state.match?.id ?? "";
  const outcome = won?.claim_code ?? (state.result ? `${state.result.round}:${state.result.n}` : "");
  const newOutcome = outcome && outcome !== old?.outcome;
  const newMatch = match && match !== old?.match;

  const rounds = wasReset(state, old) ? {} : { ...old?.rounds };
  for (const round of [state.last_round, state.round]) {
    if (!round) continue;
    // The first value seen is kept: a later, different one is what a check must catch.
    const { commitment = round.commitment, log_hash = round.log_hash } = rounds[round.id] ?? {};
    rounds[round.id] = { title: round.title, commitment, log_hash };
  }

  /** @type {Memory} */
  const memory = {
    focus: newOutcome ? "result" : newMatch || !old ? "match" : old.focus,
    match,
    outcome,
    rounds: Object.fromEntries(Object.entries(rounds).slice(-KEPT_ROUNDS)),
  };
  remember(state, memory);
  if (old && newOutcome) return { ...memory, news: won ? "win" : "miss" };
  return old && newMatch ? { ...memory, news: "match" } : memory;
}

/**
 * The guest's win. A winning result comes a moment before the state that has it.
 * @param {Api.State} state
 * @returns {Pick<Api.Win, "round" | "prize" | "claim_code" | "status"> | null}
 */
export function prizeOf({ win, result }) {
  if (win || result?.outcome !== "win") return win;
  return { round: result.round, prize: result.prize ?? "", claim_code: result.claim_code ?? "", status: "won" };
}
