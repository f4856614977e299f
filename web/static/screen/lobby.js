import { h, show } from "../common/dom.js";
import { logo } from "../common/look.js";
import { invitation, widthOf } from "./parts.js";
import { t } from "./words.js";

/** @returns {import("./parts.js").Scene} */
export function lobby() {
  const heading = h("div", "heading");
  const count = h("h2", "eyebrow");
  const arrivals = h("ul", "arrivals");
  const door = h("div", "door");
  const steps = /** @type {const} */ (["step1", "step2", "step3", "step4"]).map((step, i) =>
    h("li", "", h("b", "", i + 1), t(step)),
  );
  let greeted = new Set();
  return {
    element: h("section", "lobby", h("div", "welcome", heading, h("ol", "steps", steps), count, arrivals), door),
    update(screen) {
      const { event, counts } = screen;
      show(heading, event, () => [
        h("p", "eyebrow", logo(event), t("welcome")),
        h("h1", { "--ems": widthOf(document.title) }, document.title),
      ]);
      show(door, [event, screen.join_link], () => invitation(screen));
      show(count, counts.guests, () => (counts.guests ? t("here", { n: counts.guests }) : t("beFirst")));
      show(arrivals, screen.arrivals, () =>
        screen.arrivals.map(({ id, name }) => h("li", greeted.has(id) ? "" : "new", name)),
      );
      greeted = new Set(screen.arrivals.map(({ id }) => id));
    },
  };
}
