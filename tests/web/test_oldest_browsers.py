"""The bundles use nothing that iOS 15.4, Chrome 98, Samsung Internet 18 or Firefox 104 lacks.

The bundler rewrites newer syntax. It cannot do that for the features listed here.
"""

import re

import pytest

from spit.pages.assets import WEB

# Each is a pattern, and a use that it must find.
TOO_NEW = {
    ".css": [
        (r"@container|[{;]container(-type|-name)?:", "a{container:table/size}"),
        (r"\dcq(w|h|i|b|min|max)\b", "5cqw"),
        (r"\d[dsl]v(w|h|i|b|min|max)\b|\dr?lh\b", "100dvh"),
        (
            r":has\(|:user-(in)?valid|:popover-open|:modal|:dir\(|:nth-[a-z-]+\([^)]* of ",
            "a:has(b)",
        ),
        (r"[{;](translate|rotate|scale):", "a{scale:2}"),
        (r"(?<![\w-])(round|mod|rem|abs|sign|sin|cos|tan|pow|sqrt|hypot)\(", "round(1px,2px)"),
        (r"color-mix\(|light-dark\(|\b(ok)?l(ab|ch)\(|\(from ", "color-mix(in srgb,red,blue)"),
        (r"@(layer|scope|starting-style)\b|\bsubgrid\b|\banchor(-name:|\()", "@layer a"),
        (
            r"[{;](field-sizing|content-visibility|offset-path|animation-timeline):",
            "{offset-path:a",
        ),
        (r"\{(?![^{}]*-webkit-mask)([^{}]*;)?mask(-image)?:", "a{mask:none}"),
    ],
    ".js": [
        (r"\.inert\b", "a.inert=!0"),
        (r"[{,](translate|rotate|scale):|style\.(translate|rotate|scale)\b", "{translate:[]}"),
        (r":has\(|:modal\b", "a:has(b)"),
        (r"\.(toSorted|toReversed|toSpliced|with|groupBy|fromAsync|withResolvers)\(", "a.with(1)"),
        (r"\.(union|intersection|difference|isSubsetOf|isSupersetOf|isDisjointFrom)\(", ".union("),
        (
            r"\.(keys|values|entries)\(\)\.(map|filter|find|some|every|reduce|toArray)\(",
            ".keys().map(",
        ),
        (r"\(\?<[=!]", "/(?<=a)b/"),
        (r"AbortSignal\.(timeout|any)|URL\.(canParse|parse)|Promise\.try", "URL.parse(a)"),
        (
            r"\.(requestSubmit|checkVisibility|(show|hide|toggle)Popover|showPicker)\(",
            ".showPicker(",
        ),
        (r"\.(startViewTransition|isWellFormed|toWellFormed|roundRect)\(", "a.roundRect("),
        (
            r"requestIdleCallback\(|new (OffscreenCanvas|(Dec|C)ompressionStream)",
            "new OffscreenCanvas",
        ),
        (r"new Intl\.(Segmenter|DurationFormat)", "new Intl.Segmenter"),
    ],
}
BUNDLES = sorted(path for path in (WEB / "bundles").iterdir() if path.suffix in TOO_NEW)


@pytest.mark.parametrize("bundle", BUNDLES, ids=lambda path: path.name)
def test_a_bundle_uses_nothing_too_new(bundle):
    text, found = bundle.read_text(encoding="utf-8"), []
    for pattern, example in TOO_NEW[bundle.suffix]:
        assert re.search(pattern, example), pattern
        found += [text[max(0, m.start() - 30) : m.end() + 15] for m in re.finditer(pattern, text)]
    assert found == []
