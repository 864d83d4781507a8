"""Checks of whatever a page shows right now."""

from pathlib import Path

AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"
CHECKS = Path(__file__).with_suffix(".js")


def accessibility_faults(page):
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text(encoding="utf-8"))
    return _run(page, "accessibilityFaults")


def layout_faults(page):
    return _run(page, "layoutFaults")


def _run(page, check):
    return page.evaluate(f"() => {{ {CHECKS.read_text(encoding='utf-8')}; return {check}(); }}")
