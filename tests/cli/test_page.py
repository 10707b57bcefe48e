"""`explain --format html`, in a real browser."""

import html
import json
import os
import re
import shutil
import subprocess

import pytest

HOSTILE = "</script><img src=x onerror=document.title=1><!--&amp;"
CONFIG = f"zlib:\n  - 1.2\n  - 1.3\n  - 1.31\nhdf5:\n  - 1\nhdf5:\n  - '{HOSTILE}'\n"

# Drives the page from a frame around it, so that the page and its policy stay as they are.
DRIVER = """<iframe src="page.html" width="360" height="640"></iframe><pre id="seen"></pre><script>
onload = () => {
  const view = frames[0], page = view.document, one = (query) => page.querySelector(query);
  const filtered = (text) => {
    one("#filter").value = text;
    one("#filter").dispatchEvent(new view.Event("input", { bubbles: true }));
    return [...page.querySelectorAll("#grid tbody tr:not([hidden]) th")].map((e) => e.textContent);
  };
  const press = (key) =>
    page.activeElement.dispatchEvent(new view.KeyboardEvent("keydown", { key, bubbles: true }));
  const seen = { exact: filtered("zlib=1.3"), without: filtered("-1.3"), all: filtered("") };
  seen.overflow = page.documentElement.scrollWidth - view.innerWidth;
  one("#grid button").focus();
  press("ArrowDown");
  press("ArrowRight");
  page.activeElement.click();
  seen.value = [one("#panel-title").textContent, one("#panel mark").textContent];
  one("#close").click();
  one("#grid button").click();
  seen.job = one("#panel").textContent;
  one("#panel button[data-key=hdf5]").click();
  seen.hostile = one("#panel mark").textContent;
  seen.findings = one("#findings").textContent;
  seen.images = page.images.length;
  seen.title = page.title;
  document.getElementById("seen").textContent = JSON.stringify(seen);
};
</script>"""


def test_the_page_filters_and_leads_to_packages_and_source_lines(place):
    browser = shutil.which("chromium")
    if browser is None:
        pytest.skip("chromium is absent")
    place.write({"feedstock/recipe/conda_build_config.yaml": CONFIG, "driver.html": DRIVER})
    place.write({"page.html": place.call("explain", "--format=html").stdout})
    flags = ["--headless", "--disable-gpu", "--no-first-run", "--disable-background-networking"]
    flags += ["--disable-component-update", "--disable-sync", "--allow-file-access-from-files"]
    flags += [f"--user-data-dir={place / 'profile'}"] + ["--no-sandbox"] * (os.geteuid() == 0)
    command = [browser, *flags, "--dump-dom", (place / "driver.html").as_uri()]
    dom = subprocess.run(command, capture_output=True, text=True, timeout=120, check=True).stdout
    seen = json.loads(html.unescape(re.search(r'<pre id="seen">(.*?)</pre>', dom, re.S)[1]))

    assert seen["title"] == "p 1: build matrix"
    assert seen["all"] == ["linux_64_zlib1.2", "linux_64_zlib1.3", "linux_64_zlib1.31"]
    assert (seen["exact"], seen["without"]) == (["linux_64_zlib1.3"], ["linux_64_zlib1.2"])
    assert seen["value"] == ["zlib = 1.3 on linux-64", "3    - 1.3"]
    assert "linux-64/p-1-" in seen["job"]
    assert "repeated-key" in seen["findings"]
    assert HOSTILE in seen["hostile"]
    assert seen["images"] == 0
    assert seen["overflow"] <= 0
