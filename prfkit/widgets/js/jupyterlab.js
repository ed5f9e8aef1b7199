// Living inside JupyterLab. On any other page these do no harm.

const SUPPRESS = "data-lm-suppress-shortcuts";

/**
 * JupyterLab takes arrows and letters from a focused element that does not itself forbid it.
 * Saving and running a cell still reach the notebook.
 * @param {HTMLElement} root
 */
export function keepKeys(root) {
  /** @param {Event & Partial<KeyboardEvent>} event */
  function claim({ target, ctrlKey, metaKey, shiftKey, key }) {
    if (!(target instanceof Element)) return;
    const isForNotebook = ctrlKey || metaKey || (shiftKey && (key === "Shift" || key === "Enter"));
    root.removeAttribute(SUPPRESS); // or it would hold back the keys of the controls inside it
    if (isForNotebook) target.removeAttribute(SUPPRESS);
    else target.setAttribute(SUPPRESS, "true");
  }
  root.tabIndex = -1; // a click between the controls keeps the keys here too
  for (const kind of ["focusin", "keydown", "keyup"]) root.addEventListener(kind, claim);
}

/**
 * Shift+Enter scrolls to the next cell before the output is there. Show the output instead.
 * @param {HTMLElement} root
 */
export function stayInView(root) {
  requestAnimationFrame(() => {
    const wasJustRun = root.closest(".jp-Cell.jp-mod-active, .jp-Cell:has(+ .jp-mod-active)");
    if (wasJustRun) root.scrollIntoView({ block: "nearest" });
  });
}
