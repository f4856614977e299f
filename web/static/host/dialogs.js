// How the console asks first, and says how it went.
import { refusalOf } from "../common/api.js";
import { button, h } from "../common/dom.js";
import { describe, field, form, submitButton, textInput } from "../common/forms.js";
import { t } from "./words/common.js";

const TOAST_MS = 5000;

/** @type {(text: string, style?: "good" | "alert") => void} */
export function toast(text, style = "good") {
  document.querySelector(`.toast.${style}`)?.remove();
  const element = h("p", { class: `toast ${style}`, role: "alert" }, text);
  // A refusal must show above the dialog that it came from, and good news outlast it.
  const dialog = style === "alert" && [...document.querySelectorAll("dialog")].pop();
  (dialog || document.body).append(element);
  setTimeout(() => element.remove(), style === "good" ? TOAST_MS : 2 * TOAST_MS);
}

/**
 * Runs a task, and shows its refusal if there is one.
 * @param {() => unknown} task
 */
export async function attempt(task) {
  try {
    await task();
  } catch (error) {
    toast(describe(refusalOf(error)), "alert");
  }
}

/**
 * A button that ignores clicks while its task runs.
 * @type {(label: string, task: () => unknown, style?: string) => HTMLButtonElement}
 */
export function action(label, task, style = "") {
  let busy = false;
  const run = async () => {
    if (busy) return;
    busy = true;
    await attempt(task);
    busy = false;
  };
  return button(label, run, `button ${style}`);
}

/**
 * Opens a dialog, which closes once its task has succeeded. With no fields the focus starts on
 * Cancel, so that a stray Enter confirms nothing.
 * @param {object} question
 * @param {string} question.title
 * @param {string} [question.text]
 * @param {import("../common/dom.js").Child[]} [question.content]
 * @param {string} question.confirm
 * @param {string} [question.cancel]
 * @param {(values: Record<string, any>) => unknown} question.task
 */
export function ask({ title, text, content = [], confirm, cancel = t("cancel"), task }) {
  /** @param {Record<string, any>} values */
  const submit = async (values) => {
    await task(values);
    dialog.close();
  };
  const dismiss = button(cancel, () => dialog.close(), "button");
  const body = form(
    submit,
    [h("h2", "", title), text && h("p", "soft", text), content],
    [dismiss, submitButton(confirm)],
  );
  const dialog = h("dialog", { "aria-label": title }, body);
  dialog.onclose = () => dialog.remove();
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * The field in which the host must type the event's id, which the server checks.
 * @param {Api.Event} event
 */
export const confirmation = ({ id }) => field(t("typeId"), textInput("confirm", "", { required: true }), id);
