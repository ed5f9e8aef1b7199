// A box for code: it grows, keeps the indent, and can go back to its starter code.

/** @param {HTMLTextAreaElement} editor */
export function wireEditor(editor) {
  // Unlike setting the value, this can be undone.
  const insert = (/** @type {string} */ text) => document.execCommand("insertText", false, text);

  // Tab is left to move the focus.
  editor.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    if (event.shiftKey) return editor.form?.requestSubmit();
    const line = editor.value.slice(0, editor.selectionStart).split("\n").at(-1) ?? "";
    const indent = line.length - line.trimStart().length;
    const step = line.endsWith(":") ? 4 : line.trimStart().startsWith("return") ? -4 : 0;
    insert(`\n${" ".repeat(Math.max(0, indent + step))}`);
  });
  editor.form?.querySelector(".starter")?.addEventListener("click", () => {
    editor.focus();
    editor.select();
    insert(editor.defaultValue);
  });
}

/** An unseen copy of the text gives the box its height, on paper too. @param {Element} editor @param {string} text */
export function fit(editor, text) {
  editor.closest(".editor")?.setAttribute("data-text", text);
}
