"""The case map in a browser, on the demonstration's invented districts and on Mexico."""

import csv
import io
import json
import re

import pytest
from playwright.sync_api import expect

from browser import add_account, serve_site, sign_in
from harness import Installation, cerca_json


@pytest.fixture(scope="module")
def demo(tmp_path_factory, clock_library):
    installation = Installation(tmp_path_factory.mktemp("map"), None, clock_library)
    yield serve_site(installation, "--demo")
    installation.close()


@pytest.fixture(scope="module")
def mexico(tmp_path_factory, clock_library, corpus):
    installation = Installation(tmp_path_factory.mktemp("mexico"), None, clock_library)
    files = {"areas": "municipalities_2020.geojson", "cases": "Casos_Diarios_Municipio_Confirmados_20200512.csv"}
    for part, name in files.items():
        cerca_json("portal", f"import-{part}", corpus / "mexico" / name, *installation.flags)
    yield serve_site(installation)
    installation.close()


def settle(tab):
    expect(tab.locator("#case-map")).to_have_attribute("aria-busy", "false")
    expect(tab.locator("#trouble")).to_be_hidden()


def number(locator):
    return int(re.sub(r"\D", "", locator.inner_text()))


def colours(tab):
    """How many pixels of the map have each of the legend's colours."""
    return tab.evaluate("""async () => {
        await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
        const canvas = document.querySelector("#map canvas"), counts = {};
        const pixels = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data;
        for (let at = 0; at < pixels.length; at += 28) {
            const colour = `rgb(${pixels[at]}, ${pixels[at + 1]}, ${pixels[at + 2]})`;
            if (pixels[at + 3]) counts[colour] = (counts[colour] ?? 0) + 1;
        }
        const swatches = [...document.querySelectorAll("#legend .swatch")];
        return Object.fromEntries(
            swatches.map((each) => [each.classList[1], counts[getComputedStyle(each).backgroundColor] ?? 0]));
    }""")


def test_exploring_the_map(browse, demo):
    tab = browse(demo)
    tab.goto("/map")
    settle(tab)
    expect(tab.get_by_text("these districts and their cases are invented")).to_be_visible()
    assert all(count > 0 for name, count in colours(tab).items() if name.startswith("shade"))
    tab.check_page("map")
    total = number(tab.locator("#total-confirmed"))

    tab.get_by_label("Find an area").fill("pena nandu")
    expect(tab.get_by_role("option", name="Peña Ñandú")).to_be_visible()
    tab.check_page("map-search")
    tab.keyboard.press("Enter")
    expect(tab.locator("#place")).to_have_text("Peña Ñandú")
    expect(tab.locator("#curve figcaption")).to_contain_text("Confirmed per day. Highest:")
    with tab.expect_download() as download:
        tab.get_by_role("link", name="Daily figures as CSV").click()
    days = list(csv.DictReader(io.StringIO(download.value.path().read_text("utf-8-sig"))))
    assert sum(int(day["confirmed"]) for day in days) == number(tab.locator("#place-figures td").first)

    tab.get_by_label("Period").select_option("7")
    tab.get_by_role("slider").press("ArrowLeft")
    settle(tab)
    week = sum(int(day["confirmed"]) for day in days[-8:-1])
    assert number(tab.locator("#place-figures td").first) == week
    tab.reload()
    settle(tab)
    assert number(tab.locator("#place-figures td").first) == week, "the address keeps the view"
    tab.check_page("map-area")

    tab.get_by_role("button", name="See all").click()
    settle(tab)
    tab.locator("#map").press("Enter")
    expect(tab.get_by_role("button", name="See all")).to_be_visible()
    under_the_cross = tab.locator("#place").inner_text()
    tab.get_by_role("button", name="See all").click()
    settle(tab)
    tab.locator("#map").click()
    expect(tab.locator("#place")).to_have_text(under_the_cross)
    expect(tab.locator("#chosen")).to_contain_text(under_the_cross)

    tab.get_by_role("button", name="See all").click()
    tab.get_by_label("Show").select_option("risk")
    settle(tab)
    assert all(colours(tab)[risk] > 0 for risk in ("low", "moderate", "high", "veryHigh"))
    tab.check_page("map-risk")

    tab.get_by_role("radio", name="Deaths").check()
    tab.get_by_label("Period").select_option("all")
    tab.get_by_role("combobox", name="Areas", exact=True).select_option("state")
    tab.get_by_role("button", name="Play").click()
    expect(tab.get_by_role("button", name="Play")).to_be_visible()
    settle(tab)
    expect(tab.locator("#legend-title")).to_contain_text("Deaths per 100,000")
    assert number(tab.locator("#total-confirmed")) == total
    tab.locator("#ranking button").first.click()
    expect(tab.locator("#place")).to_have_text(re.compile("Poniente|Sierra Alta|Los Lagos|Bahía|Llanura|Levante"))

    tab.get_by_role("link", name="Table", exact=True).click()
    expect(tab.locator("tbody tr")).to_have_count(6)
    tab.check_page("map-table")


def test_a_lost_connection_is_said_and_mended(browse, demo):
    tab = browse(demo, locale="pt-BR")
    tab.expected_statuses = {503}
    tab.route("**/figures?*", lambda route: route.fulfill(status=503))
    tab.goto("/map")
    expect(tab.get_by_role("alert")).to_contain_text("Não foi possível carregar")
    tab.unroute("**/figures?*")
    tab.get_by_role("button", name="Tentar de novo").click()
    expect(tab.locator("#legend")).to_contain_text("Sem dados")
    settle(tab)


def test_the_table_needs_no_script(browse, demo):
    tab = browse(demo, locale="es-MX", java_script_enabled=False)
    tab.goto("/map")
    tab.get_by_role("link", name="La tabla tiene las mismas cifras").click()
    tab.get_by_role("link", name="Siguiente").click()
    expect(tab.locator("tbody tr")).to_have_count(25)
    tab.get_by_role("searchbox").fill("PENA NANDU")
    tab.get_by_role("button", name="Buscar").click()
    expect(tab.locator("tbody tr")).to_have_count(1)
    tab.get_by_label("Casos", exact=True).select_option("deaths")
    tab.get_by_role("button", name="Mostrar").click()
    expect(tab.locator("thead")).to_contain_text("Defunciones")
    expect(tab.locator("tbody tr")).to_contain_text(["Peña Ñandú"])


def test_all_of_mexico_loads_in_under_a_megabyte(browse, mexico):
    tab = browse(mexico, locale="es-MX")
    tab.goto("/map")
    settle(tab)
    entries = tab.evaluate("performance.getEntries().filter((each) => 'transferSize' in each).map((e) => e.toJSON())")
    assert any(each["name"].endswith("municipality/outlines") and each["transferSize"] > 100_000 for each in entries)
    print("bytes loaded:", sum(each["transferSize"] for each in entries))
    assert sum(each["transferSize"] for each in entries) < 1_000_000
    expect(tab.locator("#total-confirmed")).to_have_text("38,312")
    tab.check_page("map-mexico")
    tab.get_by_label("Buscar zona").fill("san quintin baja")
    tab.get_by_role("option", name="San Quintín").click()
    expect(tab.locator("#place-figures td").first).to_have_text("Sin datos")


def square(code, name, west):
    ring = [[west, 40], [west + 1, 40], [west + 1, 41], [west, 41], [west, 40]]
    geometry = {"type": "Polygon", "coordinates": [ring]}
    return {"type": "Feature", "properties": {"code": code, "name": name}, "geometry": geometry}


def test_uploading_from_an_empty_map_to_a_full_one(browse, sqlite_installation, tmp_path):
    site = serve_site(sqlite_installation)
    tab = browse(site)
    tab.goto("/map")
    tab.check_page("map-empty")
    tab.get_by_role("link", name="Map data").click()
    sign_in(tab, add_account(site, "portal:administrator"))

    def upload(part, name, text, outcome):
        (tmp_path / name).write_text(text)
        tab.get_by_role("radio", name=part).check()
        tab.get_by_label("File", exact=True).set_input_files(tmp_path / name)
        tab.get_by_role("button", name="Import", exact=True).click()
        newest = tab.locator(".map-history li").first
        expect(newest).to_contain_text(f"{outcome} {name}")
        return newest

    hostile = "<img src=x onerror=alert(1)>"
    areas = {"type": "FeatureCollection", "features": [square("A", hostile, 1), square("B", "Beta", 2)]}
    upload("Areas", "areas.geojson", json.dumps(areas), "Imported")
    # The remarks make it two pieces long.
    cases = "area,date,cases,remark\n" + "".join(f"A,0{day}/03/2021,{day},{'x' * 900}\n" * 250 for day in range(1, 6))
    refused = upload("Cases", "cases.csv", cases, "Failed")
    expect(refused).to_contain_text('cases.csv, line 2, column "date": "01/03/2021" is ambiguous')
    tab.get_by_text("If the file is misread").click()
    tab.get_by_label("Dates are like").select_option("dmy")
    expect(upload("Cases", "cases.csv", cases, "Imported")).to_contain_text("Duplicate1,245Rejected0Confirmed15")
    tab.check_page("map-upload")

    tab.goto("/map")
    settle(tab)
    expect(tab.locator("#ranking button")).to_have_text([f"{hostile} 15"])
    (tmp_path / "newer.csv").write_text("area,date,cases\nB,2021-03-06,7\n")
    cerca_json("portal", "import-cases", tmp_path / "newer.csv", *sqlite_installation.flags)
    tab.get_by_label("Period").select_option("7")
    expect(tab.locator("#ranking button")).to_have_text(["Beta 7"])
    expect(tab.locator("#day")).to_have_attribute("max", "0")
