"""What can be seen of a page without scrolling. Each returns what is wrong."""

SMALL_PHONE, LARGE_PHONE = {"width": 375, "height": 550}, {"width": 430, "height": 932}
SMALL_BOARD, LARGE_BOARD = {"width": 1366, "height": 650}, {"width": 1920, "height": 1080}

_HELPERS = """
    const shown = (it) => it.checkVisibility() && !it.closest(".unseen, .definitions");
    const words = (it) => it.textContent.trim().replace(/\\s+/g, " ").slice(0, 50);
    const name = (it) => `${it.id || it.className || it.tagName}: ${words(it)}`;
    const within = (box, from) => {
        const holds = (outer) => box.top >= outer.top - 2 && box.bottom <= outer.bottom + 2
            && box.left >= outer.left - 2 && box.right <= outer.right + 2;
        for (let it = from; it && it !== document.body; it = it.parentElement)
            if (getComputedStyle(it).overflow !== "visible" && !holds(it.getBoundingClientRect())) return false;
        return holds({top: 0, left: 0, bottom: innerHeight, right: innerWidth});
    };
"""
_OUT_OF_VIEW = f"""(selector) => {{ {_HELPERS}
    return [...document.querySelectorAll(selector)]
        .filter((it) => shown(it) && !within(it.getBoundingClientRect(), it.parentElement)).map(name);
}}"""
_ILLEGIBLE = f"""([selector, whole]) => {{ {_HELPERS}
    const found = new Set(), range = document.createRange();
    for (const region of document.querySelectorAll(selector)) {{
        const walker = document.createTreeWalker(region, NodeFilter.SHOW_TEXT);
        for (let node; (node = walker.nextNode()); ) {{
            const it = node.parentElement, style = getComputedStyle(it);
            if (!node.data.trim() || !shown(it) || it.closest("svg, select")) continue;
            if (parseFloat(style.fontSize) * it.currentCSSZoom < 11.9) found.add(`small: ${{name(it)}}`);
            let shortened = false;
            for (let up = it; up; up = up.parentElement)
                shortened ||= getComputedStyle(up).textOverflow === "ellipsis"
                    || getComputedStyle(up).webkitLineClamp !== "none";
            for (const {{ index, 0: word }} of node.data.matchAll(/[\\p{{L}}\\p{{N}}]+/gu)) {{
                range.setStart(node, index);
                range.setEnd(node, index + word.length);
                const boxes = [...range.getClientRects()].filter((box) => box.width > 0), [box] = boxes;
                const broken = boxes.some((other) => other.top > box.top + box.height / 2);
                if (broken && word.length <= 20) found.add(`broken "${{word}}": ${{name(it)}}`);
                if (!box || !whole || shortened) continue;
                const {{ left, right, top, bottom, height }} = box;
                const letters = {{ left, right, top: top + height / 4, bottom: bottom - height / 4 }};
                if (!within(letters, it)) found.add(`cut off: ${{name(it)}}`);
            }}
        }}
    }}
    return [...found];
}}"""
_SCROLLS = "['Width', 'Height'].filter((way) => document.documentElement['scroll' + way] > window['inner' + way])"
_SMALL_FIELDS = """[...document.querySelectorAll("input[type=text], input:not([type]), select")]
    .filter((it) => parseFloat(getComputedStyle(it).fontSize) < 16).map((it) => `iOS would zoom in on ${it.name}`)"""


def out_of_view(page, selector):
    assert page.locator(selector).count(), f"There is no {selector}"
    return page.evaluate(_OUT_OF_VIEW, selector)


def on_a_phone(page):
    """The safety buttons, what is awaited and what is needed to decide it are in view, and all can be read."""
    return [
        *page.evaluate(_SCROLLS),
        *out_of_view(page, "#safety button, #waiting, #focus, #offers .big, #say"),
        *page.evaluate(_SMALL_FIELDS),
        *page.evaluate(_ILLEGIBLE, ["#table > header, #now, #focus, #offers .big", True]),
        *page.evaluate(_ILLEGIBLE, ["#offers, #mine, #scene", False]),
    ]


def on_a_board(page):
    """At the smallest size and the largest, everything but a set-up form is in view and can be read."""
    found, size = [], page.viewport_size
    for each in (LARGE_BOARD, SMALL_BOARD):
        resize(page, each)
        found += [
            f"{each['width']}: {fault}"
            for fault in (
                *page.evaluate(_SCROLLS),
                *out_of_view(page, "#safety button, #say, #offers .offer:not(.form), #chairs button, #scene"),
                *page.evaluate(_ILLEGIBLE, ["#table > header, #now, #scene, #mine, #offers .offer:not(.form)", True]),
            )
        ]
    resize(page, size)
    return found


def resize(page, size):
    if page.viewport_size != size:
        page.set_viewport_size(size)
    page.evaluate(
        "document.fonts.ready.then(() => new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn))))"
    )
