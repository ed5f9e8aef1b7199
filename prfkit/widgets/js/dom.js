// A view describes what to show, and `patch` makes the page match. Text is never read as HTML.

/** @typedef {Record<string, any>} Props */
/** @typedef {{tag: string, props: Props, children: Shape[]} | string} Shape */
/** @typedef {Shape | false | undefined | Shapes} Content */
/** @typedef {Content[]} Shapes */

const SVG = "http://www.w3.org/2000/svg";
/** @type {WeakMap<Node, Props>} */
const lastProps = new WeakMap();

/**
 * An element, such as h("div.row", {title: "…"}, children). A new `key` makes a new element.
 * @param {string} selector @param {Props} props @param {Shapes} content @returns {Shape}
 */
export function h(selector, props = {}, ...content) {
  const [tag, ...classes] = selector.split(".");
  const names = [...classes, props.class].filter(Boolean).join(" ") || undefined;
  return { tag, props: { ...props, class: names }, children: flatten(content) };
}

/** @param {Content} content @returns {Shape[]} */
function flatten(content) {
  return Array.isArray(content) ? content.flatMap(flatten) : content ? [content] : [];
}

/**
 * Elements are kept where they can be, so that focus, drags and transitions last.
 * @param {Element} parent @param {Content} content
 */
export function patch(parent, content) {
  const shapes = flatten(content);
  shapes.forEach((shape, index) => {
    const old = parent.childNodes[index];
    const node = old && fits(old, shape) ? old : create(parent, shape);
    if (typeof shape !== "string") update(/** @type {Element} */ (node), shape);
    else if (node.nodeValue !== shape) node.nodeValue = shape;
    if (!old) parent.append(node);
    else if (node !== old) old.replaceWith(node);
  });
  while (parent.childNodes.length > shapes.length) parent.lastChild?.remove();
}

/** @param {Node} node @param {Shape} shape */
function fits(node, shape) {
  if (typeof shape === "string") return node instanceof Text;
  return node.nodeName.toLowerCase() === shape.tag && lastProps.get(node)?.key === shape.props.key;
}

/** @param {Element} parent @param {Shape} shape */
function create(parent, shape) {
  if (typeof shape === "string") return new Text();
  return document.createElementNS(shape.tag === "svg" ? SVG : parent.namespaceURI, shape.tag);
}

/** @param {Element} element @param {Exclude<Shape, string>} shape */
function update(element, { props, children }) {
  const before = lastProps.get(element) ?? {};
  for (const name of Object.keys({ ...before, ...props })) {
    const value = props[name];
    if (name === "value" || name.startsWith("on")) Object.assign(element, { [name]: value });
    else if (value === undefined) element.removeAttribute(name);
    else if (value !== before[name]) element.setAttribute(name, value);
  }
  lastProps.set(element, props);
  patch(element, children);
}
