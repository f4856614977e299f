// The two sheets that slide over the phone. Most guests never open them, so they load on demand.

import { checkDraws } from "../audit/check.js";
import { t as say } from "../audit/words.js";
import { refusalOf, request } from "../common/api.js";
import { button, fill, h } from "../common/dom.js";
import { badge, inGroups } from "../common/look.js";
import { explain } from "../common/words.js";
import { recall } from "./memory.js";
import { whereabouts } from "./views.js";
import { t } from "./words.js";

/** @type {(title: string, ...content: import("../common/dom.js").Child[]) => void} */
function openSheet(title, ...content) {
  const close = button(t("close"), () => sheet.close(), "chip");
  const sheet = h("dialog", { "aria-label": title }, h("div", "sheet-head", h("h2", "", title), close), content);
  sheet.onclose = () => sheet.remove();
  document.body.append(sheet);
  sheet.showModal();
}

/** @type {(state: Api.State, token: string) => Promise<void>} */
export async function showMet(state, token) {
  const list = h("div", { tabindex: 0 });
  openSheet(say("met"), list);
  try {
    /** @type {{ matches: Api.Meeting[] }} */
    const { matches } = await request(`GET /events/${state.event.id}/me/matches`, { token });
    const rows = matches.map((met) =>
      h(
        "li",
        "",
        badge(met),
        h("p", "", h("b", "", met.partner.name || t("someone")), h("small", "soft", whereabouts(met))),
      ),
    );
    fill(list, rows.length ? h("ul", "met", rows) : h("p", "soft", say("nobody")));
  } catch (error) {
    fill(list, explain(refusalOf(error)));
  }
}

/** @param {Api.State} state */
export function showFairness(state) {
  const rounds = Object.entries(recall(state).rounds).reverse();
  const sections = rounds.map(([id, seen]) => {
    const verdict = h("div", { class: "verdict", role: "status" });
    const check = button(say("check"), () => checkRound(state, id, seen, verdict), "action gold");
    return h(
      "section",
      "round",
      h("h3", "", seen.title || say("round")),
      seen.commitment && [h("small", "soft", say("commitment")), h("code", "", inGroups(seen.commitment, 8))],
      seen.log_hash && [h("small", "soft", say("logHash")), h("code", "", inGroups(seen.log_hash, 8))],
      id === state.round?.id ? h("p", "soft", say("stillOpen")) : check,
      verdict,
    );
  });
  openSheet(t("fairness"), h("p", "soft", say("intro")), ...sections);
}

/** @type {(state: Api.State, round: string, seen: { commitment?: string, log_hash?: string }, verdict: Element) => Promise<void>} */
async function checkRound(state, round, seen, verdict) {
  fill(verdict, say("checking"));
  try {
    const audit = await request(`GET /events/${state.event.id}/rounds/${round}/audit`, { patienceMs: 120_000 });
    const result = state.result?.round === round ? state.result : undefined;
    const prize = state.win?.round === round ? state.win.prize : undefined;
    const { fault, mode, draws, rank } = checkDraws(audit, state.guest.id, { ...seen, result, prize });
    if (fault) return fill(verdict, h("b", "", `✗ ${say(fault)}`), h("p", "", say("tellHost")));
    fill(
      verdict,
      h("b", "", `✓ ${say(mode === "pool" ? "poolHolds" : "holds")}`),
      draws.map(({ n, prize }) => h("p", "", n ? say("draw", { n, outcome: prize ?? say("noPrize") }) : prize)),
      rank && h("p", "", say("rank", rank)),
      !draws.length && !rank && h("p", "", say("absent")),
    );
  } catch (error) {
    fill(verdict, explain(refusalOf(error)));
  }
}
