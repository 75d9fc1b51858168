import { box, fetchJSON, Refusal } from "./page.js";

const sending = box("sending");
const form = /** @type {HTMLFormElement} */ (sending.closest("form"));
const picker = /** @type {HTMLInputElement} */ (form.querySelector("[type=file]"));
const button = /** @type {HTMLButtonElement} */ (form.querySelector("button"));
const progress = /** @type {HTMLProgressElement} */ (sending.querySelector("progress"));
const complaint = /** @type {HTMLElement} */ (sending.querySelector(".mistake"));
const token = document.querySelector("meta[name=form-token]")?.getAttribute("content") ?? "";
const [limit, pieceBytes] = [Number(sending.dataset.limit), Number(sending.dataset.piece)];
const attempts = 4;

/** @param {number} milliseconds */
const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/**
 * @param {string} path
 * @param {URLSearchParams | ArrayBuffer} body
 */
function post(path, body) {
  return fetchJSON(`/admin/site/map/uploads${path}`, {
    method: "POST", body, headers: { "X-Form-Token": token, "Accept-Language": document.documentElement.lang },
  });
}

/**
 * A piece can be sent twice without harm, so a dropped connection does not lose the whole upload.
 * @param {string} path
 * @param {Blob} piece
 */
async function postPiece(path, piece) {
  for (let attempt = 1; ; attempt++) {
    try {
      return await post(path, await piece.arrayBuffer());
    } catch (error) {
      if (attempt === attempts || (error instanceof Refusal && error.status < 500)) throw error;
      await pause(500 * attempt ** 2);
    }
  }
}

/** @param {File[]} files */
async function send(files) {
  const size = files.reduce((sum, file) => sum + file.size, 0);
  if (size > limit) throw new Refusal(sending.dataset.tooLarge ?? "", 413);
  const fields = [...new FormData(form)].map(([name, value]) => [name, value instanceof File ? value.name : value]);
  const { id } = await post("", new URLSearchParams(fields));
  Object.assign(progress, { max: size || 1, value: 0, hidden: false });
  for (const [number, file] of files.entries()) {
    for (let start = 0; start < file.size; start += pieceBytes) {
      const piece = file.slice(start, start + pieceBytes);
      await postPiece(`/${id}/files/${number}/${start / pieceBytes}`, piece);
      progress.value += piece.size;
    }
  }
  await post(`/${id}/finish`, new URLSearchParams({ size: String(size) }));
}

/** Takes the history from a fresh copy of the page, which leaves the form as it is. */
async function reloadHistory() {
  const response = await fetch(location.pathname, { headers: { Accept: "text/html" } });
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html").getElementById("history");
  if (fresh) box("history").replaceChildren(...fresh.children);
}

async function watchImports() {
  for (;;) {
    await pause(700);
    const waiting = [...document.querySelectorAll("[data-pending]")].pop();
    if (!waiting) continue;
    try {
      const { state } = await fetchJSON(`/admin/site/map/uploads/${waiting.getAttribute("data-pending")}`);
      if (state === "done" || state === "failed") await reloadHistory();
    } catch (error) {
      if (error instanceof Refusal && error.status < 500) return location.reload();
    }
  }
}

picker.multiple = true;
form.addEventListener("submit", async (event) => {
  event.preventDefault();
  button.disabled = true;
  complaint.textContent = "";
  try {
    await send([...(picker.files ?? [])]);
    picker.value = "";
    await reloadHistory();
    box("history").focus();
  } catch (error) {
    complaint.textContent = error instanceof Refusal ? error.message : sending.dataset.failed ?? "";
  }
  button.disabled = false;
  progress.hidden = true;
});
watchImports();
