import { h } from "../common/dom.js";
import { t } from "./words.js";

const STEPS = /** @type {const} */ (["reached", "socket", "https", "shake"]);

/**
 * A phone check as both the phone and the console list it.
 * @param {Record<(typeof STEPS)[number], boolean>} report
 */
export function findings(report) {
  const rows = STEPS.map((step) => {
    const passed = report[step];
    const mark = h(
      "span",
      { class: "mark", role: "img", "aria-label": t(passed ? "passed" : "pending") },
      passed ? "✓" : "…",
    );
    // Until the phone has been heard from, nothing is known of the later steps.
    const remedy = !passed && (report.reached || step === "reached") && h("small", "soft", t(`${step}Remedy`));
    return h("li", passed ? "passed" : "", mark, h("p", "", h("b", "", t(step)), remedy));
  });
  return h("ul", "findings", rows);
}
