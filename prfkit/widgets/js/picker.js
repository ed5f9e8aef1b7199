// A button that sends a file to the kernel in pieces, each when the kernel asks for it.

import { keepKeys } from "./jupyterlab.js";

/** @param {{model: any, el: HTMLElement}} widget */
function render({ model, el }) {
  const button = document.createElement("button");
  button.className = "jupyter-button widget-button mod-primary";
  button.style.cssText = "width: auto; padding: 0 1.5em";
  button.textContent = model.get("label");
  const input = Object.assign(document.createElement("input"), { type: "file", hidden: true });
  const progress = document.createElement("span");
  progress.style.cssText = "margin-left: 1em; overflow-wrap: anywhere";
  el.append(button, input, progress);
  keepKeys(el);

  let [file, id] = [new File([], ""), ""];
  // The last file's numbers go at once, even if the kernel is too busy to clear them.
  const showSending = (/** @type {string} */ text) => {
    progress.textContent = text;
    el.closest(".prfkit-upload")?.classList.toggle("prfkit-sending", Boolean(text));
  };

  button.addEventListener("click", () => input.click());
  input.addEventListener("change", () => {
    if (!input.files?.length) return;
    [file, id] = [input.files[0], String(Math.random())];
    input.value = ""; // so that the same file can be chosen again once it is mended
    showSending(`${file.name}: ${model.get("waiting")}`);
    model.send({ id, name: file.name, size: file.size });
  });

  /** @param {{id: string, done: boolean, start: number, stop: number}} asked */
  const answer = async (asked) => {
    if (asked.id !== id) return;
    if (asked.done) return showSending("");
    showSending(`${file.name} ${Math.floor((100 * asked.start) / file.size)}%`);
    try {
      const piece = await file.slice(asked.start, asked.stop).arrayBuffer();
      model.send({ id: asked.id }, undefined, [piece]);
    } catch {
      model.send({ id: asked.id }); // the file was moved or changed meanwhile
    }
  };
  model.on("msg:custom", answer);
  return () => model.off("msg:custom", answer);
}

export const picker = { render };
