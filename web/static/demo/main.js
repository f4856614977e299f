// A phone and the big screen side by side. The visitor is joined without a form.
import { guestTokenKey, pageEvent, refusalOf, request } from "../common/api.js";
import { button, fill, h } from "../common/dom.js";
import { languageSwitch } from "../common/language.js";
import { logo } from "../common/look.js";
import { storage } from "../common/storage.js";
import { explain } from "../common/words.js";
import { t } from "./words.js";

const base = `/e/${pageEvent()}`;
const tokenKey = guestTokenKey(pageEvent());
const handset = h("div", "handset");
const wall = h("iframe", { class: "wall", title: t("screen"), src: `${base}/screen${location.hash}` });

function showPhone() {
  const frame = h("iframe", { title: t("phone"), src: `${base}#token=${storage.getItem(tokenKey)}` });
  fill(handset, frame);
}

async function playAsNewGuest() {
  try {
    const name = t("guest", { number: 100 + Math.floor(Math.random() * 900) });
    const { token } = await request(`POST /events/${pageEvent()}/guests`, { body: { name } });
    storage.setItem(tokenKey, token);
    showPhone();
  } catch (error) {
    fill(handset, h("p", { role: "alert" }, explain(refusalOf(error))));
  }
}

/** The demo's event is made afresh at each start, which ends the tokens of the last. */
async function hasGuest() {
  const token = storage.getItem(tokenKey);
  return Boolean(token && (await request(`GET /events/${pageEvent()}/me`, { token }).catch(() => null)));
}

document.title = t("title");
fill(
  document.body,
  h(
    "header",
    "",
    logo(),
    h("div", "spacer", h("h1", "", t("title")), h("p", "soft", t("intro"))),
    button(t("another"), playAsNewGuest, "chip another"),
    languageSwitch(),
  ),
  h(
    "main",
    "",
    h("figure", "", handset, h("figcaption", "eyebrow", t("phone"))),
    h("figure", "spacer", wall, h("figcaption", "eyebrow", t("screen"))),
  ),
);
addEventListener("hashchange", () => location.reload());
if (await hasGuest()) showPhone();
else await playAsNewGuest();
