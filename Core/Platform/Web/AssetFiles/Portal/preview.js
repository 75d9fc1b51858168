// Keeps each editor's preview in step with its text. The server renders it, so it is what readers will get.
"use strict";

for (const editor of document.querySelectorAll(".editor")) {
  const [area, preview] = [editor.querySelector("textarea"), editor.querySelector(".preview")];
  if (area && preview) follow(area, preview, editor.getAttribute("data-preview") ?? "");
}

/**
 * One request runs at a time, so an old answer never covers a newer one.
 * @param {HTMLTextAreaElement} area
 * @param {Element} preview
 * @param {string} url
 */
function follow(area, preview, url) {
  let isBusy = false;
  area.addEventListener("input", async () => {
    if (isBusy) return;
    isBusy = true;
    let sent;
    while (sent !== area.value) {
      await new Promise((resolve) => setTimeout(resolve, 300));
      sent = area.value;
      const html = await render(sent, url);
      preview.classList.toggle("stale", html === null);
      if (html !== null) preview.innerHTML = html;
    }
    isBusy = false;
  });
}

/**
 * @param {string} text
 * @param {string} url
 * @returns {Promise<string | null>} Null when the server cannot be reached, or the sign-in has ended.
 */
async function render(text, url) {
  const token = document.querySelector("meta[name=form-token]")?.getAttribute("content") ?? "";
  try {
    const body = new URLSearchParams({ text });
    const reply = await fetch(url, { method: "POST", headers: { "X-Form-Token": token }, body });
    return reply.ok ? await reply.text() : null;
  } catch {
    return null;
  }
}
