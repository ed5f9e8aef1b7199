// The place to answer a practice question in a notebook. prfkit/exercises/desk.py does the judging.

import { keepKeys } from "./jupyterlab.js";
import { read } from "./typed.js";

const DESK = `
.prfkit-form { margin: 0 2px; color: var(--jp-content-font-color1); line-height: 1.5 }
.prfkit-form label { display: flex; gap: 0.5em; align-items: baseline; margin-bottom: 0.4em }
.prfkit-form input[type=text] {
  width: 14em; min-width: 0; padding: 0.3em; border: 1px solid #888; border-radius: 4px;
  background: none; color: inherit; font: inherit
}
.prfkit-form .jupyter-button { width: auto; margin: 0.3em 0.6em 0.6em 0; padding: 0 1.2em }
.prfkit-form [hidden] { display: none }
.prfkit-form img { max-width: 100% }
.prfkit-desk .jp-OutputPrompt { display: none }
.prfkit-desk .jp-RenderedHTMLCommon table { margin-left: 0 }
.prfkit-desk .widget-html { margin-top: 0.5em }`;

/** @param {string} tag @param {object} properties @param {(string | Node)[]} content @returns {any} */
function element(tag, properties, ...content) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...content);
  return made;
}

/** @param {{model: any, el: HTMLElement}} widget */
function render({ model, el }) {
  const shown = () => model.get("shown");
  const { words } = shown();
  /** @param {string} name @param {string} type */
  const button = (name, type = "button") =>
    element("button", { type, name, className: "jupyter-button widget-button" }, words[name]);
  const [check, giveUp, next] = [button("check", "submit"), button("giveUp"), button("another")];
  const [place, reply] = [element("div", {}), element("div", { role: "status" })];
  const form = element("form", { className: "prfkit-form" }, place, check, next, giveUp, reply);
  el.append(element("style", {}, DESK), form);
  keepKeys(el);

  let [id, timer] = ["", 0];
  /** @param {object} message */
  function send(message) {
    model.send({ id, ...message });
    clearTimeout(timer); // a kernel that is busy, or has died, says nothing
    timer = setTimeout(() => reply.replaceChildren(words.waiting), 2000);
  }

  form.addEventListener("submit", (/** @type {Event} */ event) => {
    event.preventDefault();
    const typed = String(new FormData(form).get("answer") ?? "");
    if (shown().options.length) {
      if (typed) send({ does: "check", typed, answer: typed });
      else reply.replaceChildren(words.choose);
      return;
    }
    const found = read(typed);
    if ("value" in found) send({ does: "check", typed, answer: found.value });
    else reply.replaceChildren(words[found.problem].split("{typed}").join(typed.slice(0, 60)));
  });
  // The second half of a double click may land on a button that was not there for the first.
  for (const each of [giveUp, next])
    each.addEventListener("click", (/** @type {MouseEvent} */ event) => {
      if (event.detail < 2) send({ does: each.name });
    });

  /** @param {string[]} option */
  const choice = ([value, html]) =>
    element(
      "label",
      {},
      element("input", { type: "radio", name: "answer", value }),
      element("b", {}, value),
      element("span", { innerHTML: html }),
    );

  function draw() {
    clearTimeout(timer);
    const { options, status } = shown();
    if (id !== shown().id) {
      id = form.dataset.id = shown().id;
      const hadFocus = form.contains(document.activeElement);
      const box = element("input", { type: "text", name: "answer", autocomplete: "off" });
      const field = element("label", {}, words.yourAnswer, box);
      place.replaceChildren(...(options.length ? options.map(choice) : [field]));
      if (hadFocus) place.querySelector("input").focus();
    }
    reply.innerHTML = shown().reply;
    giveUp.hidden = status !== "unattempted";
    check.classList.toggle("mod-primary", status !== "right");
    next.classList.toggle("mod-primary", status === "right");
  }
  model.on("change:shown", draw);
  draw();
  return () => model.off("change:shown", draw);
}

export const desk = { render };
