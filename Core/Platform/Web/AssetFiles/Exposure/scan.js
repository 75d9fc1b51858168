// Turns a photo or a camera's frame into a small grey PNG, which is all that the server has to decode.
"use strict";

const PHOTO_SIDE = 1600;
const FRAME_SIDE = 960;
const FRAME_PAUSE = 300;

/**
 * @param {CanvasImageSource} source
 * @param {number} width
 * @param {number} height
 * @param {number} longestSide
 * @returns {Promise<Blob>}
 */
function greyPNG(source, width, height, longestSide) {
  const scale = Math.min(1, longestSide / Math.max(width, height));
  const canvas = document.createElement("canvas");
  canvas.width = Math.max(1, Math.round(width * scale));
  canvas.height = Math.max(1, Math.round(height * scale));
  const context = canvas.getContext("2d", { willReadFrequently: true });
  if (!context) throw new Error("no canvas");
  context.fillStyle = "#fff";
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.imageSmoothingQuality = "high";
  context.drawImage(source, 0, 0, canvas.width, canvas.height);
  const image = context.getImageData(0, 0, canvas.width, canvas.height);
  const { data } = image;
  for (let at = 0; at < data.length; at += 4) {
    // The lowest bits are a sensor's noise, which would not compress.
    data[at] = data[at + 1] = data[at + 2] = ((data[at] + 2 * data[at + 1] + data[at + 2]) >> 2) & 0xf8;
  }
  context.putImageData(image, 0, 0);
  return new Promise((resolve, reject) => canvas.toBlob((blob) => (blob ? resolve(blob) : reject(new Error("no PNG")))));
}

/** @param {HTMLInputElement} input */
function shrinkBeforeSending(input) {
  input.accept = "image/*";
  input.form?.addEventListener("submit", async (event) => {
    const file = input.files?.[0];
    if (!file) return;
    event.preventDefault();
    try {
      const photo = await createImageBitmap(file);
      const files = new DataTransfer();
      files.items.add(new File([await greyPNG(photo, photo.width, photo.height, PHOTO_SIDE)], "code.png"));
      input.files = files.files;
    } catch {
      // The file goes as it is, and the server says what is wrong with it.
    }
    input.form?.submit();
  });
}

/**
 * @param {HTMLVideoElement} video
 * @param {string} action
 * @returns {Promise<{next?: string, advice?: string}>}
 */
async function sendFrame(video, action) {
  const token = document.querySelector("meta[name=form-token]")?.getAttribute("content") ?? "";
  const body = await greyPNG(video, video.videoWidth, video.videoHeight, FRAME_SIDE);
  const reply = await fetch(action, { method: "POST", headers: { "X-Form-Token": token }, body });
  if (!reply.ok) throw new Error(`status ${reply.status}`);
  return reply.json();
}

/** @param {HTMLElement} card */
function offerCamera(card) {
  const video = /** @type {HTMLVideoElement} */ (card.querySelector("video"));
  const [status, start, stop] = ["[role=status]", "[data-start]", "[data-stop]"].map(
    (selector) => /** @type {HTMLElement} */ (card.querySelector(selector)),
  );
  const { action = "", looking, refused, failed } = card.dataset;
  const hint = status.textContent ?? "";

  /**
   * @param {MediaStream | null} stream
   * @param {string | undefined} message
   */
  function show(stream, message) {
    if (video.srcObject instanceof MediaStream) video.srcObject.getTracks().forEach((track) => track.stop());
    video.srcObject = stream;
    video.hidden = stop.hidden = !stream;
    start.hidden = Boolean(stream);
    status.textContent = message ?? "";
    (stream ? stop : start).focus({ preventScroll: true });
  }

  /** @param {MediaStream} stream */
  async function watch(stream) {
    await video.play();
    while (video.srcObject === stream) {
      const { next, advice } = await sendFrame(video, action);
      if (video.srcObject !== stream) return;
      if (next) {
        show(null, hint);
        return location.assign(next);
      }
      if (advice && advice !== status.textContent) status.textContent = advice;
      await new Promise((resolve) => setTimeout(resolve, FRAME_PAUSE));
    }
  }

  start.addEventListener("click", async () => {
    try {
      const stream = await navigator.mediaDevices.getUserMedia({ video: { facingMode: "environment", width: 1280 } });
      show(stream, looking);
      watch(stream).catch(() => video.srcObject === stream && show(null, failed));
    } catch {
      show(null, refused);
    }
  });
  stop.addEventListener("click", () => show(null, hint));
  document.addEventListener("visibilitychange", () => document.hidden && video.srcObject && show(null, hint));
}

const picture = document.querySelector("input[name=picture]");
if (picture instanceof HTMLInputElement) shrinkBeforeSending(picture);
const camera = document.getElementById("camera");
if (camera) offerCamera(camera);
