// The stage draw, and the wall of winners, which share their cards.
import { confetti } from "../common/confetti.js";
import { fill, h, prefersStillness, show } from "../common/dom.js";
import { prizePicture } from "../common/look.js";
import { turnOf } from "./director.js";
import { fitted, isWall, seatOf } from "./parts.js";
import { t } from "./words.js";

const PAGE_SIZE = 30;
const WALL_SIZE = 20;
const MAX_REELS = 12;

/**
 * A grid whose cards are as large as their number allows.
 * @param {HTMLElement[]} cards
 */
function grid(cards, size = cards.length, style = "") {
  const rows = isWall() ? Math.ceil(Math.sqrt(size / 2.5) - 0.1) : Math.round(Math.sqrt(size * 1.15));
  return h("ul", { class: `cards ${style}`, "--rows": rows, "--columns": Math.ceil(size / rows) }, cards);
}

/** @type {(name: string, detail: string, order: number) => HTMLElement} */
const card = (name, detail, order) => h("li", { "--order": order }, fitted(name), detail && h("span", "", detail));

/** @type {(page: number, pages: number) => string} */
const pageLabel = (page, pages) => (pages > 1 ? t("page", { page, of: pages }) : "");

/** @type {(picture: Node | null, eyebrow: string[], title: string) => HTMLElement} */
const billing = (picture, eyebrow, title) =>
  h(
    "div",
    "billing",
    picture,
    h("div", "", h("p", "eyebrow", eyebrow.filter(Boolean).join(" · ")), h("h2", "", title)),
  );

/** @returns {import("./parts.js").Scene} */
export function stage() {
  const element = h("section", "stage");
  return {
    element,
    update({ event, round, eligible }, { show: draw, prizes }, now) {
      if (!draw) {
        const { items } = turnOf(prizes, 4, now);
        const entrants = round?.mode === "stage" ? t("entrants", { n: round.entrant_count ?? 0 }) : "";
        return show(element, [round?.id, items], () => [
          billing(null, [entrants], round?.title || t("stage")),
          h(
            "ul",
            "line-up",
            items.map(({ name, image, left }) =>
              h("li", "", prizePicture(event.id, image), h("b", "", name), h("span", "", `× ${left}`)),
            ),
          ),
        ]);
      }

      const picture = () => prizePicture(event.id, draw.image);
      if (draw.phase === "revealed") {
        return show(element, [draw.winners, isWall()], () => {
          if (draw.live) confetti(120);
          return [
            billing(picture(), [t("congratulations"), pageLabel(draw.page, draw.pages)], draw.prize),
            grid(
              draw.winners.map(({ guest }, i) => card(guest.name, seatOf(guest), i)),
              Math.min(PAGE_SIZE, draw.count),
              "gold",
            ),
          ];
        });
      }
      const reels = Math.min(draw.count, MAX_REELS);
      show(element, [draw.prize, draw.count], () => [
        billing(picture(), [t("drawing", { n: draw.count })], draw.prize),
        grid(
          Array.from({ length: reels }, () => h("li")),
          reels,
          "rolling",
        ),
      ]);
      const names = prefersStillness() ? [] : [...eligible];
      for (const reel of element.querySelectorAll(".rolling li")) {
        const [name = "· · ·"] = names.splice(Math.floor(Math.random() * names.length), 1);
        fill(reel, fitted(name));
      }
    },
  };
}

/** @returns {import("./parts.js").Scene} */
export function winners() {
  const element = h("section", "stage");
  return {
    element,
    update({ event }, { wins, winCount }, now) {
      const { items, page, pages } = turnOf(wins, WALL_SIZE, now);
      // The feed holds only the latest wins.
      const title = t(winCount <= wins.length ? "winners" : "latestWinners");
      const size = Math.min(WALL_SIZE, wins.length);
      show(element, [items, pages, title, isWall()], () => [
        billing(prizePicture(event.id), [pageLabel(page, pages)], wins.length ? title : t("whoFirst")),
        size > 0 &&
          grid(
            items.map(({ guest, prize }) => card(guest.name, prize, 0)),
            size,
          ),
      ]);
    },
  };
}
