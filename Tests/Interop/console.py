"""Pictures of patients' codes, and steps in the health console, for its tests."""

import ctypes

from PIL import Image, ImageFilter, ImageOps
from playwright.sync_api import expect


def press(tab, name):
    with tab.expect_navigation():
        tab.get_by_role("button", name=name, exact=True).click()


def register(tab, name):
    tab.get_by_label("Patient's name").fill(name)
    tab.get_by_label("Test ID").fill("LAB-7741")
    press(tab, "Register the test")
    expect(tab.locator(".facts")).to_contain_text(name)


class QRCode(ctypes.Structure):
    _fields_ = [("version", ctypes.c_int), ("width", ctypes.c_int), ("data", ctypes.POINTER(ctypes.c_ubyte))]


def qr_picture(text):
    library, level_m = ctypes.CDLL("libqrencode.so.4"), 1
    library.QRcode_encodeString8bit.restype = ctypes.POINTER(QRCode)
    code = library.QRcode_encodeString8bit(text.encode(), 0, level_m).contents
    pixels = bytes(0 if module & 1 else 255 for module in code.data[: code.width**2])
    modules = ImageOps.expand(Image.frombytes("L", (code.width, code.width), pixels), 4, 255)
    return modules.resize((modules.width * 8, modules.height * 8), Image.NEAREST).convert("RGB")


def photograph(picture, size):
    """The picture tilted and blurred, on a desk."""
    side = size[1] * 2 // 3
    tilted = picture.filter(ImageFilter.GaussianBlur(1)).rotate(7, Image.BICUBIC, expand=True, fillcolor="tan")
    photo = Image.new("RGB", size, "tan")
    photo.paste(tilted.resize((side, side)), (size[0] // 4, size[1] // 6))
    return photo


def camera_flags(text, folder):
    """Gives Chromium a camera that sees an empty desk, and then the code."""
    size, film = (960, 720), folder / "camera.y4m"
    frames = [Image.new("RGB", size, "tan")] + [photograph(qr_picture(text), size)] * 4
    no_colour = b"\x80" * (size[0] * size[1] // 2)
    header = b"YUV4MPEG2 W%d H%d F2:1 Ip A1:1 C420jpeg\n" % size
    film.write_bytes(header + b"".join(b"FRAME\n" + frame.convert("L").tobytes() + no_colour for frame in frames))
    return (
        "--use-fake-ui-for-media-stream",
        "--use-fake-device-for-media-stream",
        f"--use-file-for-fake-video-capture={film}",
    )
