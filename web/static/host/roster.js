// Uploading the roster, with a preview before anything is imported.
import { refusalOf } from "../common/api.js";
import { fill, h } from "../common/dom.js";
import { card, describe, field, select } from "../common/forms.js";
import { action } from "./dialogs.js";
import { exportButtons, table } from "./tables.js";
import { t } from "./words/people.js";

const PREVIEW_ROWS = 8;
const COLUMNS = /** @type {const} */ (["name", "external_id", "group", "table"]);
/** @type {[string, string][]} */
const CHARSETS = [
  ["utf-8", "UTF-8"],
  ["gb18030", "GB18030 / GBK (简体中文)"],
  ["big5", "Big5 (繁體中文)"],
  ["shift_jis", "Shift JIS (日本語)"],
  ["euc-kr", "EUC-KR (한국어)"],
  ["windows-1252", "Windows-1252 (Western)"],
];

/** @param {Api.Import} plan */
function summary({ people, columns, ignored_columns, added, updated }) {
  const ignored = ignored_columns?.length ? t("ignored", { columns: ignored_columns.join(", ") }) : "";
  return [
    h("p", "note", t("preview", { n: people.length, added, updated })),
    table(
      COLUMNS.map((column) => t(column)),
      people.slice(0, PREVIEW_ROWS).map((person) => COLUMNS.map((column) => person[column])),
    ),
    h("p", "soft", `${t("columns", { columns: Object.values(columns).join(", ") })} ${ignored}`),
  ];
}

/** @param {import("./session.js").Session} session */
export function rosterCard(session) {
  const file = h("input", { type: "file", accept: ".xlsx,.xls,.csv,.tsv,.txt" });
  const charset = select("charset", "utf-8", CHARSETS);
  const preview = h("div", { class: "stack", role: "status" });
  let latest = 0;

  async function showPreview() {
    const mine = ++latest;
    const chosen = file.files?.[0];
    fill(preview);
    if (!chosen) return;
    const route = `POST /roster?charset=${charset.value}`;
    const commit = async () => {
      await session.change(route, chosen);
      file.value = "";
      fill(preview, h("p", "good", t("imported")), session.event.join === "open" && h("p", "note", t("openJoin")));
    };
    const content = await session.send(`${route}&dry_run=true`, chosen).then(
      (plan) => [...summary(plan), h("div", "row", action(t("import"), commit, "primary"))],
      (error) => h("p", "alert", describe(refusalOf(error))),
    );
    if (mine === latest) fill(preview, content);
  }

  file.onchange = showPreview;
  charset.onchange = showPreview;
  return card(
    t("roster"),
    h("div", "grid", field(t("file"), file, t("fileHint")), field(t("charset"), charset, t("charsetHint"))),
    preview,
    h(
      "div",
      "row",
      h("a", { class: "button", href: session.href("cards") }, t("cards")),
      h("span", "spacer"),
      h("span", "soft", t("mailMerge")),
      exportButtons(session, "roster"),
    ),
  );
}
