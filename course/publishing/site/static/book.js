// Every page: its questions, the progress, and finding one's way.

import { all } from "./page.js";
import { wirePractice } from "./practice.js";
import { wireProgress } from "./progress.js";
import { wire } from "./question.js";

for (const form of document.forms) if (form.dataset.asks) wire(form);
wireProgress();
all(".practice").forEach(wirePractice);

// Only the browser knows where the site is served from.
for (const each of all("[data-address]"))
  each.textContent = new URL(each.dataset.address ?? "", location.href).href;

// A part has the same number in every language.
for (const link of document.querySelectorAll("a")) {
  if (!link.hreflang) continue;
  link.addEventListener("click", () => {
    const parts = all(".block[id], main > section");
    const first = parts.find((part) => part.getBoundingClientRect().bottom > 100);
    link.hash = (scrollY && (first?.id || first?.querySelector("h2")?.id)) || "";
    link.search = location.search;
  });
}

const sections = all(".sections a");
for (const link of sections) link.addEventListener("click", () => all("#menu")[0].hidePopover());
addEventListener("scroll", () => {
  const top = (/** @type {HTMLElement} */ link) =>
    all(link.getAttribute("href") ?? "")[0].getBoundingClientRect().top;
  const current = sections.findLast((link) => top(link) < innerHeight / 3);
  for (const link of sections) link.ariaCurrent = link === current ? "location" : null;
});

addEventListener("beforeprint", () => {
  for (const picture of document.images) picture.loading = "eager";
});

// What scrolls sideways must be reachable by keyboard too.
const scrollers = new ResizeObserver((entries) => {
  for (const { target } of entries)
    if (target.scrollWidth > target.clientWidth) target.setAttribute("tabindex", "0");
});
for (const each of all("main :is(pre, table, .formula)")) scrollers.observe(each);
