// What every page shares. Pages work without it.
"use strict";

document.documentElement.classList.add("js");

document.addEventListener("DOMContentLoaded", () => {
  const format = new Intl.DateTimeFormat(document.documentElement.lang, { dateStyle: "medium", timeStyle: "short" });
  for (const time of document.querySelectorAll("time[data-local]")) {
    time.setAttribute("title", time.textContent ?? "");
    time.textContent = format.format(new Date(time.getAttribute("datetime") ?? ""));
  }
  const tab = document.querySelector(".tabs [aria-current]");
  const row = tab?.closest("ul");
  if (tab && row) {
    const box = tab.getBoundingClientRect();
    row.scrollLeft += box.left + (box.width - row.clientWidth) / 2;
  }
  const mistake = document.querySelector("[aria-invalid=true]");
  if (mistake instanceof HTMLElement) mistake.focus();
});

document.addEventListener("click", async (event) => {
  const button = event.target instanceof Element ? event.target.closest("button") : null;
  if (!button) return;
  if (button.classList.contains("menu")) {
    button.setAttribute("aria-expanded", String(button.getAttribute("aria-expanded") !== "true"));
  }
  if (button.dataset.print !== undefined) window.print();
  if (button.dataset.copy !== undefined) await copy(button);
});

document.addEventListener("submit", (event) => {
  const question = event.target instanceof HTMLFormElement ? event.target.dataset.confirm : undefined;
  if (question && !window.confirm(question)) event.preventDefault();
});

/**
 * Where the clipboard is closed to the page, the text is shown for copying by hand.
 * @param {HTMLButtonElement} button
 */
async function copy(button) {
  const text = button.dataset.copy ?? "";
  try {
    await navigator.clipboard.writeText(text);
    button.textContent = button.dataset.done ?? "";
  } catch {
    window.prompt(button.textContent ?? "", text);
  }
}
