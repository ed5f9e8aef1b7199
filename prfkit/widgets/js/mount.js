// What every explorer does: hold its values, draw its sliders and its view, and say its numbers.

import { h, patch } from "./dom.js";
import { keepKeys, stayInView } from "./jupyterlab.js";

/** @typedef {import("./numbers.js").Share} Share */
/** @typedef {Record<string, any>} Values */
/** @typedef {{label: string, options: number[], texts: string[]}} Slider */
/**
 * @typedef {object} Given What Python works out.
 * @property {string} title
 * @property {string} language
 * @property {Values} values
 * @property {Record<string, Slider>} sliders
 * @property {Share[]} shares
 * @property {Record<string, string>} words
 * @property {Record<string, string>} colours
 * @property {any} data
 */
/**
 * @typedef {object} Live
 * @property {number} width In pixels. Views draw at this size, so that text never shrinks.
 * @property {Share | undefined} lit The metric that the reader points at, or else has pinned.
 * @property {Share | undefined} pinned
 * @property {(changes: {pointed?: Share, pinned?: Share}) => void} light
 * @property {(changes: Values) => void} set Change values, and tell Python.
 * @property {(slider: string) => number} position
 * @property {(slider: string) => string} text
 * @property {(slider: string, position: number) => void} slide Python hears only at `release`.
 * @property {(slider?: string) => void} release A slider that is named takes the keyboard.
 */
/** @typedef {Given & Live} Scene */
/** @typedef {(scene: Scene) => {picture: import("./dom.js").Content, says: string[]}} View */

/**
 * Replace what `host` holds with a live explorer.
 * @param {HTMLElement} host @param {View} view @param {Given} given @param {string} css
 * @param {(values: Values) => void} report
 */
export function mount(host, view, given, css, report = () => {}) {
  const root = document.createElement("div");
  const values = { ...given.values };
  /** @type {{pointed?: Share, pinned?: Share}} */
  const attention = {};
  let width = 0;

  /** @param {Values} changes */
  function show(changes = {}) {
    Object.assign(values, changes);
    width = root.clientWidth || width || 800; // a hidden page has no width yet
    const { pointed, pinned } = attention;
    const scene = { ...given, ...actions, values, width, pinned, lit: pointed ?? pinned };
    const { picture, says } = view(scene);
    const sliders = Object.keys(given.sliders).map((name) => slider(scene, name));
    patch(root, [
      h("style", {}, css),
      sliders.length > 0 && h("div.sliders", {}, sliders),
      h("div.picture", {}, picture),
      h("div.spoken", { role: "status" }, says.join("\n")),
    ]);
  }

  /** @type {Omit<Live, "width" | "lit" | "pinned">} */
  const actions = {
    light(changes) {
      Object.assign(attention, changes);
      show();
    },
    set(changes) {
      show(changes);
      report(values);
    },
    position: (name) => given.sliders[name].options.indexOf(values[name]),
    text: (name) => given.sliders[name].texts[actions.position(name)],
    slide(name, position) {
      const { options } = given.sliders[name];
      const value = options[Math.max(0, Math.min(options.length - 1, Math.round(position)))];
      if (value !== values[name]) show({ [name]: value });
    },
    release(name) {
      report(values);
      const input = [...root.querySelectorAll("input")].find((each) => each.name === name);
      input?.focus({ preventScroll: true });
    },
  };

  root.className = "prfkit-explorer mathjax_ignore tex2jax_ignore"; // a user's $ is no formula
  Object.assign(root, { role: "group", ariaLabel: given.title, lang: given.language });
  for (const [name, ink] of Object.entries(given.colours)) root.style.setProperty(`--${name}`, ink);
  patch(root, h("style", {}, css));
  host.replaceChildren(root);
  host.classList.remove("prfkit-picture"); // the next script in this output looks for its own
  show();
  const redraw = () => root.clientWidth !== width && show();
  new ResizeObserver(() => requestAnimationFrame(redraw)).observe(root);
  keepKeys(root);
  stayInView(root);
  return show;
}

/** @param {Scene} scene @param {string} name */
function slider(scene, name) {
  const { label, options, texts } = scene.sliders[name];
  const longest = Math.max(...texts.map((text) => text.length));
  const input = h("input", {
    type: "range",
    name,
    max: options.length - 1,
    value: scene.position(name),
    "aria-label": label,
    "aria-valuetext": scene.text(name),
    oninput: (/** @type {{target: HTMLInputElement}} */ { target }) =>
      scene.slide(name, target.valueAsNumber),
    onchange: () => scene.release(),
  });
  const reading = h("b", { style: `min-width: ${longest}ch` }, scene.text(name));
  return h("label", {}, h("span", {}, label), input, reading);
}

/**
 * The same explorer as an anywidget, whose values Python can read, set and observe.
 * @param {View} view @param {string} css
 */
export function asWidget(view, css) {
  /** @param {{model: any, el: HTMLElement}} widget */
  function render({ model, el }) {
    /** @type {Given} */
    const given = model.get("_given");
    const names = Object.keys(given.values);
    const values = Object.fromEntries(names.map((name) => [name, model.get(name)]));
    el.classList.add("prfkit-widget");
    const show = mount(el, view, { ...given, values }, css, (now) => {
      for (const name of names) model.set(name, now[name]);
      model.save_changes();
    });
    for (const name of names) model.on(`change:${name}`, () => show({ [name]: model.get(name) }));
  }
  return { render };
}
