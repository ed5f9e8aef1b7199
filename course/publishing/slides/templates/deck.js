// Fit each slide to its sheet, then hand the deck to reveal.js, which scales it to the screen.

const TYPE_SIZES = [1, 0.92, 0.84, 0.76, 0.7]; // of the line, the largest first
const ENOUGH = 1.3; // an exhibit this much enlarged is worth no smaller type

/** Enlarge the exhibit until it fills its stage, and give the scale. */
function fill(stage) {
  const exhibit = stage.firstElementChild;
  const { offsetWidth, offsetHeight } = exhibit;
  const scale = Math.min(stage.clientWidth / offsetWidth, stage.clientHeight / offsetHeight, 3);
  if (offsetWidth) exhibit.style.scale = scale; // a hidden slide has no size
  return scale;
}

/** Put the line under the exhibit or beside it, whichever leaves the exhibit larger. */
function arrange(body) {
  const stage = body.querySelector(".stage");
  const line = body.querySelector(".wording");
  if (body.closest("[data-kind=explorer]")) return fill(stage);
  const use = ({ size, beside }) => {
    body.classList.toggle("beside", beside);
    line.style.fontSize = `${size}em`;
    const fits = line.offsetHeight <= body.clientHeight && line.scrollWidth <= line.clientWidth;
    return fits ? (stage ? fill(stage) : ENOUGH) : 0;
  };
  const layouts = TYPE_SIZES.flatMap((size) =>
    (stage ? [false, true] : [false]).map((beside) => {
      const scale = use({ size, beside });
      const worth = Math.min(scale, ENOUGH) * size + scale / (beside ? 110 : 100);
      return { size, beside, worth };
    }),
  );
  use(layouts.reduce((best, each) => (each.worth > best.worth ? each : best)));
}

const inExplorer = (event) => event.target.closest?.(".prfkit-explorer");

// An explorer keeps its keys, except Escape and the two that a presenter's remote sends.
addEventListener(
  "keydown",
  (event) => {
    if (!inExplorer(event) || !["Escape", "PageDown", "PageUp"].includes(event.key)) return;
    event.preventDefault();
    event.stopPropagation();
    event.target.blur();
    if (event.key === "PageDown") Reveal.next();
    if (event.key === "PageUp") Reveal.prev();
  },
  { capture: true },
);

// A chart takes a pointer's place in its own pixels, and knows nothing of being enlarged.
function unscale(event) {
  const chart = event.target.closest?.("svg.draggable");
  if (!chart) return;
  const { left, top, width } = chart.getBoundingClientRect();
  const scale = width / chart.clientWidth;
  Object.defineProperties(event, {
    clientX: { value: left + (event.clientX - left) / scale },
    clientY: { value: top + (event.clientY - top) / scale },
  });
}
for (const kind of ["pointerdown", "pointermove", "pointerup"]) {
  addEventListener(kind, unscale, { capture: true });
}

addEventListener("load", async () => {
  for (const section of document.querySelectorAll(".slides > section")) {
    section.style.display = "block";
    arrange(section.querySelector(".body"));
    section.style.display = "";
  }
  for (const explorer of document.querySelectorAll(".prfkit-explorer")) {
    new ResizeObserver(() => fill(explorer.closest(".stage"))).observe(explorer);
  }
  Reveal.on("slidechanged", () => document.activeElement.blur());
  Reveal.on("pdf-ready", () => print());
  await Reveal.initialize({
    width: 1280,
    height: 720,
    margin: 0,
    maxScale: 4,
    center: false,
    hash: true,
    transition: "none",
    slideNumber: "c/t",
    controlsTutorial: false,
    scrollActivationWidth: 0,
    pdfMaxPagesPerSlide: 1,
    keyboardCondition: (event) => !inExplorer(event),
    plugins: [RevealNotes],
  });
});
