// The form for a round, which works out odds as the host types.
import { button, fill, h } from "../common/dom.js";
import { checkbox, field, numberInput, select, textInput } from "../common/forms.js";
import { locale } from "../common/language.js";
import { ask } from "./dialogs.js";
import { forecast, missesFor, totalStock } from "./odds.js";
import { pictureField } from "./picture.js";
import { t as common } from "./words/common.js";
import { t } from "./words/rounds.js";

/** @typedef {import("./session.js").Session} Session */

const MODES = /** @type {const} */ (["weighted", "pool", "stage"]);
const USUAL_CROWD = 100;

/** @type {Api.RoundSpec} */
const BLANK = {
  title: "",
  mode: "weighted",
  prizes: [{ name: "", stock: 1 }],
  misses: 0,
  max_draws: 3,
  consolation: "",
  entrants: "paired",
  carry_over: false,
};

/** @param {number} share */
const percent = (share) => share.toLocaleString(locale, { style: "percent", maximumSignificantDigits: 2 });

/** @type {(modes: Api.Mode[], element: HTMLElement) => HTMLElement} */
function onlyIn(modes, element) {
  element.dataset.modes = modes.join(" ");
  return element;
}

/**
 * @param {Session} session
 * @param {Api.Prize} prize
 * @param {() => void} onRemove
 */
function prizeRow(session, prize, onRemove) {
  const name = textInput("", prize.name, { required: true, maxlength: 64 });
  const stock = numberInput("", prize.stock, 0, 1e9);
  const weight = numberInput("", prize.weight ?? prize.stock, 0);
  const barred = h("textarea", { rows: 2 }, prize.exclude_groups?.join("\n"));
  const ref = textInput("", prize.ref, { maxlength: 128 });
  const chance = h("span");
  let { image } = prize;
  const picture = pictureField(session, t("picture"), image, (chosen) => {
    image = chosen;
  });
  const element = h(
    "li",
    "prize-row",
    h(
      "div",
      "row fields",
      field(t("name"), name),
      field(t("stock"), stock),
      onlyIn(["weighted"], field(t("weight"), weight)),
      button(common("remove"), onRemove, "button"),
    ),
    h(
      "details",
      "",
      h("summary", "soft", t("details"), onlyIn(["weighted", "pool"], chance)),
      h(
        "div",
        "grid",
        picture,
        onlyIn(["weighted", "stage"], field(t("barred"), barred, t("barredHint"))),
        field(t("ref"), ref),
      ),
    ),
  );
  /** @type {(mode: Api.Mode) => Api.Prize} */
  const read = (mode) => ({
    name: name.value,
    stock: Number(stock.value),
    weight: mode === "weighted" ? Number(weight.value) : undefined,
    exclude_groups: mode === "pool" ? [] : barred.value.split("\n").filter((group) => group.trim()),
    ref: ref.value,
    image,
  });
  return { element, controls: { name, stock, weight, ref, exclude_groups: barred }, chance, read };
}

/** @type {(session: Session, round?: Api.Round) => void} */
export function editRound(session, round) {
  const spec = round ?? BLANK;
  const title = textInput("title", spec.title, { maxlength: 200 });
  const mode = select(
    "mode",
    spec.mode,
    MODES.map((mode) => [mode, t(mode)]),
  );
  const maxDraws = numberInput("max_draws", spec.max_draws, 0, 1e6);
  const consolation = textInput("consolation", spec.consolation, { maxlength: 500 });
  const entrants = select("entrants", spec.entrants, [
    ["paired", t("paired")],
    ["joined", t("joined")],
  ]);
  const carryOver = checkbox("carry_over", spec.carry_over);
  const automatic = checkbox("", !round);
  const guests = numberInput("", Math.max(session.event.can_win, USUAL_CROWD), 1);
  const draws = numberInput("", spec.max_draws || BLANK.max_draws, 1);
  const misses = numberInput("misses", spec.misses, 0);
  const missesField = field(t("misses"), misses);
  const modeHint = h("p", "soft");
  const outlook = h("p", "good");
  const list = h("ul", "stack");
  /** @type {ReturnType<typeof prizeRow>[]} */
  let rows = [];

  /** @param {Api.Prize} prize */
  function addPrize(prize) {
    const row = prizeRow(session, prize, () => {
      rows = rows.filter((other) => other !== row);
      row.element.remove();
      recalculate();
    });
    rows.push(row);
    list.append(row.element);
    recalculate();
    return row;
  }

  /** @returns {Api.RoundSpec} */
  function read() {
    const chosen = /** @type {Api.Mode} */ (mode.value);
    return {
      title: title.value,
      mode: chosen,
      prizes: rows.map((row) => row.read(chosen)),
      misses: chosen === "stage" ? 0 : Number(misses.value),
      max_draws: Number(maxDraws.value),
      consolation: consolation.value,
      entrants: entrants.value === "joined" ? "joined" : "paired",
      carry_over: carryOver.checked,
    };
  }

  function recalculate() {
    const { mode, prizes, max_draws } = read();
    const stock = totalStock(prizes);
    const crowd = { guests: Number(guests.value), draws: Math.min(Number(draws.value) || 1, max_draws || Infinity) };
    misses.readOnly = automatic.checked;
    if (automatic.checked) misses.value = String(missesFor(stock, crowd));
    for (const [i, { controls }] of rows.entries()) {
      controls.weight.readOnly = automatic.checked;
      if (automatic.checked) controls.weight.value = controls.stock.value;
      // The names by which the server's refusals point at a field.
      for (const [name, control] of Object.entries(controls)) control.name = `prizes[${i}].${name}`;
    }

    const { chances, chance, winners } = forecast(read(), crowd);
    for (const [i, row] of rows.entries()) fill(row.chance, ` · ${t("chance", { percent: percent(chances[i]) })}`);
    fill(outlook, t("forecast", { percent: percent(chance), n: winners, stock }));
    fill(modeHint, t(`${mode}Hint`));
    missesField.firstChild?.replaceWith(t(mode === "pool" ? "blanks" : "misses"));
    dialog.dataset.mode = mode;
    // A hidden control that is invalid would block saving, with nothing to see.
    for (const input of dialog.querySelectorAll("input"))
      input.disabled = Boolean(input.closest(`[data-modes]:not([data-modes~=${mode}])`));
  }

  const odds = h(
    "div",
    "stack",
    h("h3", "", t("odds")),
    field(t("automatic"), automatic),
    h("div", "row fields", field(t("crowd"), guests), field(t("drawsEach"), draws), missesField),
    outlook,
    h("div", "grid", field(t("maxDraws"), maxDraws, t("maxDrawsHint")), field(t("consolation"), consolation)),
  );
  const dialog = ask({
    title: t(round ? "editRound" : "newRound"),
    content: [
      h("div", "grid", field(common("title"), title), field(t("mode"), mode)),
      modeHint,
      h("h3", "", t("prizes")),
      list,
      h(
        "div",
        "row",
        button(t("addPrize"), () => addPrize({ name: "", stock: 1 }).controls.name.focus(), "button"),
      ),
      onlyIn(["weighted", "pool"], odds),
      onlyIn(["stage"], field(t("entrants"), entrants)),
      field(t("carryOver"), carryOver, t("carryOverHint")),
    ],
    confirm: common("save"),
    task: () => session.change(round ? `PATCH /rounds/${round.id}` : "POST /rounds", read()),
  });
  dialog.classList.add("wide");
  dialog.oninput = recalculate;
  for (const prize of spec.prizes) addPrize(prize);
  recalculate();
}
