// The host's side of a stage draw.
import { randomKey } from "../common/api.js";
import { fill, h } from "../common/dom.js";
import { card, field, numberInput, select, textInput } from "../common/forms.js";
import { action, ask } from "./dialogs.js";
import { voidButton } from "./records.js";
import { listing } from "./tables.js";
import { t as common } from "./words/common.js";
import { t as people } from "./words/people.js";
import { t } from "./words/run.js";

const MAX_COUNT = 1000;

/**
 * The fields are deliberately in no form: no key pressed in them can submit anything.
 * @param {import("./session.js").Session} session
 * @param {Api.Round} round
 */
export function stagePanel(session, round) {
  const prize = select(
    "prize",
    "",
    round.prizes.map(({ name }) => [name, name]),
  );
  const count = numberInput("count", 1, 1, MAX_COUNT);
  const number = textInput("room_number", "", { required: true, inputmode: "numeric", pattern: "[0-9]{1,64}" });
  const shortfall = h("p", { class: "alert", role: "status" });
  const winners = listing(session, {
    name: "wins",
    headings: [people("name"), people("prize"), common("actions")],
    /** @param {Api.Win} win */
    cells: (win) => [win.guest.name, win.prize, voidButton(session, win) || people(win.status)],
    keywords: ({ guest, prize }) => [guest.name, prize],
    arrange: (wins) => wins.filter((win) => win.round === round.id).reverse(),
  });

  function confirmDraw() {
    if (!count.reportValidity() || !number.reportValidity()) return;
    // One key a dialog: pressing again after a lost answer repeats the draw, and makes no second one.
    const draw = { prize: prize.value, count: Number(count.value), room_number: number.value, key: randomKey() };
    ask({
      title: t("drawAsk", { n: draw.count, prize: draw.prize }),
      text: t("drawText", { number: draw.room_number }),
      confirm: t("drawNow"),
      async task() {
        const { wins } = await session.change(`POST /rounds/${round.id}/draw`, draw);
        fill(shortfall, wins.length < draw.count && t("fewer", { n: wins.length }));
      },
    });
  }

  const drawn = h("div", "stack");
  return {
    element: card(
      t("stageDraw"),
      field(t("roomNumber"), number, t("roomHint")),
      h(
        "div",
        "row fields",
        field(t("prize"), prize),
        field(t("winnerCount"), count),
        action(t("draw"), confirmDraw, "primary"),
      ),
      shortfall,
      drawn,
    ),
    /** @type {(round: Api.Round, changed: boolean) => Promise<void>} */
    async update({ room_number, left = {} }, changed) {
      for (const option of prize.options) {
        const label = `${option.value} (${left[option.value] ?? 0})`;
        if (option.text !== label) option.text = label;
      }
      if (!room_number) return;
      number.value = room_number;
      number.readOnly = true;
      await winners.update(changed);
      if (!drawn.firstChild) fill(drawn, h("p", "soft", t("absent")), winners.element);
    },
  };
}
