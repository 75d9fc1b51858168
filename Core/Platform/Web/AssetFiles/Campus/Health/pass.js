// Keeps the pass on the screen fresh while it is being looked at.
"use strict";

const RENEWAL_MILLISECONDS = 45_000;

async function renewPass() {
  if (document.hidden) return;
  try {
    const reply = await fetch(location.pathname, { headers: { Accept: "text/html" }, cache: "no-store" });
    const fresh = new DOMParser().parseFromString(await reply.text(), "text/html").getElementById("pass");
    if (fresh) document.getElementById("pass")?.replaceWith(fresh);
  } catch {
    // Without signal the old pass stays, and shows when it ends.
  }
}

setInterval(renewPass, RENEWAL_MILLISECONDS);
document.addEventListener("visibilitychange", renewPass);
