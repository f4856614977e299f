// An event's colour and pictures, and the small pieces that several pages show.
import { request } from "./api.js";
import { h, pause } from "./dom.js";

export const DEFAULT_COLOR = "#d92b4b";

/** @param {string} color such as #d92b4b */
const channels = (color) => [1, 3, 5].map((at) => Number.parseInt(color.slice(at, at + 2), 16) / 255);

/**
 * Black or white, whichever has more contrast on a colour.
 * @param {string} color
 */
export function inkOn(color) {
  const [r, g, b] = channels(color).map((c) => (c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4));
  return 0.2126 * r + 0.7152 * g + 0.0722 * b > 0.179 ? "#000" : "#fff";
}

/** @type {(event: string, image: string) => string} */
export const imageUrl = (event, image) => `/api/v1/events/${event}/images/${image}`;

/**
 * Dresses the page. Backgrounds take only the colour's hue, so that any choice stays readable.
 * @param {Api.PublicEvent} event
 */
export function dress(event) {
  const color = event.color || DEFAULT_COLOR;
  const [r, g, b] = channels(color);
  const { style } = document.documentElement;
  style.setProperty("--accent", color);
  style.setProperty("--on-accent", inkOn(color));
  style.setProperty("--hue", `${Math.round((Math.atan2(Math.sqrt(3) * (g - b), 2 * r - g - b) * 180) / Math.PI)}`);
  style.setProperty("--tint", Math.max(r, g, b) - Math.min(r, g, b) < 0.1 ? "0%" : "68%");
  document.title = event.title || "Shakehall";
}

/** @param {Api.PublicEvent} [event] */
export const logo = (event) =>
  h("img", { class: "logo", alt: "", src: event?.logo ? imageUrl(event.id, event.logo) : "/static/common/icon.svg" });

/** @type {(event: string, image?: string) => HTMLElement} */
export const prizePicture = (event, image) =>
  h("img", { class: "prize-picture", alt: "", src: image ? imageUrl(event, image) : "/static/common/gift.svg" });

/** @param {{ color: string, symbol: string }} match */
export const badge = ({ color, symbol }) => h("span", { class: "badge", "--badge": color }, symbol);

/** @type {(code: string, size: number) => string} */
export const inGroups = (code, size) => code.replace(new RegExp(`.{${size}}(?=.)`, "g"), "$& ");

/** @type {Map<string, Promise<string>>} */
const qrUrls = new Map();

/** @param {string} text */
export function qrUrl(text) {
  const url = qrUrls.get(text) ?? request("POST /qr", { body: { text }, blob: true }).then(URL.createObjectURL);
  qrUrls.set(text, url);
  url.catch(() => qrUrls.delete(text));
  return url;
}

/**
 * A QR code, which keeps trying to load for as long as it is on the page.
 * @type {(text: string, alt: string) => HTMLImageElement}
 */
export function qr(text, alt) {
  const image = h("img", { class: "qr", alt });
  /** @returns {Promise<unknown>} */
  const load = () =>
    qrUrl(text).then(
      (url) => image.setAttribute("src", url),
      () => pause(2000).then(() => image.isConnected && load()),
    );
  load();
  return image;
}
