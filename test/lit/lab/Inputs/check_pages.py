"""usage: check_pages.py FOLDER

Opens the pages of report.test in headless Chromium, uses each view, and leaves a screenshot of each in the folder.
"""

import os
import shutil
import sys
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

folder = Path(sys.argv[1]).resolve()
options = webdriver.ChromeOptions()
options.binary_location = shutil.which("chromium")
for flag in ("headless", "disable-gpu", "disable-background-networking", "disable-component-update", "window-size=1200,800"):
    options.add_argument(f"--{flag}")
if os.geteuid() == 0:
    options.add_argument("--no-sandbox")
browser = webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options)


def text():
    return browser.find_element(By.ID, "view").text


def expect(wanted):
    WebDriverWait(browser, 20).until(lambda _: wanted in text(), f"{wanted!r} is not in:\n{text()}")


def follow(link, wanted):
    browser.find_element(By.LINK_TEXT, link).click()
    expect(wanted)
    browser.save_screenshot(str(folder / f"{Path(browser.title.split()[-1]).stem}-{link.strip('#')}.png"))
    assert not browser.execute_script("return 'hacked' in window")
    assert not browser.find_elements(By.CSS_SELECTOR, "#view script, #view img")
    assert not browser.execute_script("return performance.getEntriesByType('resource')")
    assert not (complaints := browser.get_log("browser")), complaints


def frames_of(name):
    """Each frame of the flame graph with that name, and its colour."""
    script = """return [...document.querySelectorAll('#flames g')].filter(frame => frame.__data__.data.name === arguments[0])
                       .map(frame => [frame, frame.querySelector('rect').getAttribute('fill')])"""
    return browser.execute_script(script, name)


def points_in_charts():
    return browser.execute_script("return openCharts.map(chart => chart.data.datasets.map(set => set.data.length))")


try:
    browser.get((folder / "payroll.html").as_uri())
    follow("Overview", "Payroll.java:26: monomorphic_call failed")
    traps, _, optimized, *_ = points_in_charts()[0]
    assert traps >= 1 and optimized >= 2
    follow("Ledger", "met Payroll$Hourly")
    browser.find_element(By.CSS_SELECTOR, "input").send_keys("monomorphic_call")
    assert "non_null" not in text()
    follow("Payroll.java:26", "long gross = staff[i].pay(hours);\nmonomorphic_call (Payroll$Salaried")
    follow("Methods", "Compilations")
    browser.find_element(By.CSS_SELECTOR, "input").send_keys("payAll")
    row = browser.find_element(By.XPATH, "//tr[td[3] = '4']//a")
    follow(row.text, "Payroll$Salaried::pay")
    for part in ("invokeinterface", "guard", "define", "mov "):
        expect(part)

    browser.get((folder / "slow.html").as_uri())
    follow("Overview", "Slow.java:5 in Slow::sum\nLinkedList::get")
    follow("Slow.java:5 in Slow::sum", "sum += list.get(i);\nspent in LinkedList::get")
    assert browser.find_element(By.CSS_SELECTOR, ".chosen .heat").text.endswith("%")
    follow("Overview", "Diagnosis")
    follow("Slow.java:5", "spent in LinkedList::get")
    follow("Overview", "Diagnosis")
    follow("flames", "inlined at tier 4")
    assert frames_of("Slow::sum") and {fill for _, fill in frames_of("Slow::sum")} == {"#e879f9"}
    assert frames_of("LinkedList::node")
    browser.execute_script("arguments[0].dispatchEvent(new MouseEvent('click'))", frames_of("Slow::sum")[0][0])
    follow("source", "static long sum(")

    browser.get((folder / "javac.html").as_uri())
    follow("Overview", "the tier-4 compiler")
    follow("Flame graph", "inlined at tier 4")
    assert frames_of("JavaCompiler::compile") and frames_of("the tier-4 compiler")
    follow("Methods", "com.sun.tools.javac")

    browser.get((folder / "markup.html").as_uri())
    follow("Flame graph", "<script>window hacked<")
    follow("Overview", "<script>window hacked<")
    follow("Source", '</script><script>window.hacked = 1</script><img src=x onerror="window.hacked = 1">')
    follow("Ledger", "<script>window hacked<")
    follow("Methods", "<script>window hacked<")
    follow("Bench", "Warm-up")
    ratios, curves = points_in_charts()
    assert ratios == [1, 1] and len(curves) == 2 and min(curves) >= 10
finally:
    browser.quit()
