"""A picture for each emotion, told apart by outline alone.

The drawings are SVG paths (absolute M, L, C and Z only) in a box 100 wide, with y running down.
"""

import re
from collections.abc import Callable
from enum import Enum, auto
from math import cos, radians, sin

from reportlab.pdfgen.canvas import Canvas

from agent.games.decade.kit.colours import WHITE, Palette
from rules.decade.cards import Emotion


class Stroke(Enum):
    BODY = auto()  # outlined, and filled with the colour
    LIGHT = auto()  # outlined, and left white
    DARK = auto()
    LINE = auto()
    GLEAM = auto()  # a line on top of the body


BODY, LIGHT, DARK, LINE, GLEAM = Stroke
Drawing = list[tuple[Stroke, str]]


def oval(x: float, y: float, across: float, down: float | None = None) -> str:
    a, b = across, down or across
    c, d = a * 0.5523, b * 0.5523
    return (
        f"M{x - a} {y} C{x - a} {y - d} {x - c} {y - b} {x} {y - b} C{x + c} {y - b} {x + a} {y - d} {x + a} {y} "
        f"C{x + a} {y + d} {x + c} {y + b} {x} {y + b} C{x - c} {y + b} {x - a} {y + d} {x - a} {y} Z"
    )


def turned(drawing: Drawing, degrees: float, x: float = 50, y: float = 50) -> Drawing:
    """Clockwise, about a point."""
    c, s = cos(radians(degrees)), sin(radians(degrees))

    def move(point: re.Match[str]) -> str:
        dx, dy = float(point[1]) - x, float(point[2]) - y
        return f"{x + dx * c - dy * s:.2f} {y + dx * s + dy * c:.2f}"

    return [(part, re.sub(r"(-?[\d.]+) (-?[\d.]+)", move, path)) for part, path in drawing]


FLAME: Drawing = [
    (
        BODY,
        "M50 97 C28 97 13 82 13 63 C13 50 19 42 19 30 C27 35 31 42 32 49 C30 30 46 22 45 2 "
        "C62 12 70 28 67 45 C73 41 77 35 78 27 C85 39 88 51 88 63 C88 82 72 97 50 97 Z",
    ),
    (
        LIGHT,
        "M50 97 C39 97 32 89 32 80 C32 75 34 71 36 68 C38 72 40 74 43 75 C42 65 47 57 53 52 "
        "C54 64 68 68 68 81 C68 90 61 97 50 97 Z",
    ),
]
DOVE: Drawing = [
    (BODY, "M50 46 C46 30 52 15 63 6 C69 19 69 32 64 46 Z"),
    (
        BODY,
        "M96 42 L87 46 C86 68 72 80 50 78 C42 80 34 87 28 95 C24 92 22 89 22 85 C17 85 13 82 12 78 "
        "C7 77 4 73 3 68 C15 70 27 68 36 63 C27 61 22 57 20 51 C14 48 11 42 11 36 C6 29 6 20 9 11 "
        "C24 28 52 25 63 46 C66 38 70 32 77 32 C82 32 85 35 87 39 Z",
    ),
    (LINE, "M11 36 C18 41 25 44 33 45 M20 51 C26 54 33 55 40 55 M12 78 L28 74 M22 85 L33 78"),
    (DARK, oval(78.5, 41, 1.1)),
]
HEART: Drawing = [
    (
        BODY,
        "M50 93 C38 78 5 62 5 34 C5 20 15 11 28 11 C38 11 46 17 50 27 C54 17 62 11 72 11 "
        "C85 11 95 20 95 34 C95 62 62 78 50 93 Z",
    ),
    (GLEAM, "M15 36 C15 27 20 21 28 21"),
]
DAGGER = turned(
    [
        (LIGHT, "M39 32 L61 32 C62 62 60 88 50 111 C40 88 38 62 39 32 Z"),
        (DARK, "M50 32 L61 32 C62 62 60 88 50 111 Z"),
        (BODY, "M45 0 L55 0 L56 27 L44 27 Z"),
        (GLEAM, "M47.5 10 L52.5 8 M47.5 16 L52.5 14 M47.5 22 L52.5 20"),
        (BODY, "M23 37 C26 26 38 26 50 26 C62 26 74 26 77 37 C68 32 60 33 50 37 C40 33 32 32 23 37 Z"),
        (BODY, oval(50, -3, 7)),
    ],
    38,
)
GHOST: Drawing = [
    (
        BODY,
        "M50 4 C70 4 81 19 81 40 C81 60 82 76 90 92 C82 95 76 92 71 85 C68 98 55 99 50 86 "
        "C45 99 32 98 29 85 C24 92 18 95 10 92 C18 76 19 60 19 40 C19 19 30 4 50 4 Z",
    ),
    (DARK, oval(38, 36, 4, 6.5) + oval(62, 36, 4, 6.5) + oval(50, 60, 5.5, 9.5)),
    (LINE, "M31 25 C35 24 39 22 42 19 M69 25 C65 24 61 22 58 19"),
]
CROWN: Drawing = [
    (BODY, "M18 75 L8 31 C18 44 26 51 33 52 C41 46 47 33 50 19 C53 33 59 46 67 52 C74 51 82 44 92 31 L82 75 Z"),
    (BODY, "M18 75 L82 75 L82 88 L18 88 Z"),
    (LIGHT, oval(8, 28, 5.5) + oval(50, 15, 6.5) + oval(92, 28, 5.5) + "M50 49 L57 59 L50 69 L43 59 Z"),
    (GLEAM, "M27 81.5 L73 81.5"),
]
MASK: Drawing = [
    (
        BODY,
        "M14 7 C36 16 64 16 86 7 C92 50 80 88 50 97 C20 88 8 50 14 7 Z",
    ),
    (LIGHT, "M23 46 C27 39 34 37 43 39 C41 48 31 51 23 46 Z M77 46 C73 39 66 37 57 39 C59 48 69 51 77 46 Z"),
    (LIGHT, "M34 77 C36 59 64 59 66 77 C57 72 43 72 34 77 Z"),
    (GLEAM, "M23 34 C31 33 38 30 42 25 M77 34 C69 33 62 30 58 25"),
]
PLUME: Drawing = [
    (BODY, "M50 70 C46 52 38.5 36 38.5 27 C38.5 19 45 15 50 12 C55 15 61.5 19 61.5 27 C61.5 36 54 52 50 70 Z"),
    (DARK, oval(50, 27, 2.6, 3.8)),
]
PEACOCK: Drawing = [
    *(part for degrees in (-105, 105, -70, 70, -35, 35, 0) for part in turned(PLUME, degrees, 50, 62)),
    (LINE, "M46 84 L45 94 L40 95 M54 84 L55 94 L60 95"),
    (
        LIGHT,
        "M50 86 C40 86 36 79 37 72 C38 64 46 62 45 53 C43 44 47 40 52 40 C55 40 57 42 58 44 L64 47 L56 50 "
        "C54 60 63 64 63 73 C63 81 58 86 50 86 Z",
    ),
    (DARK, oval(52, 45.5, 0.3)),
]
GIFT: Drawing = [
    (BODY, "M16 48 L84 48 L84 94 L16 94 Z"),
    (BODY, "M10 32 L90 32 L90 49 L10 49 Z"),
    (LIGHT, "M43 32 L57 32 L57 94 L43 94 Z"),
    (LIGHT, "M50 32 C44 12 29 2 23 12 C17 24 32 32 50 32 Z M50 32 C56 12 71 2 77 12 C83 24 68 32 50 32 Z"),
    (LINE, "M50 32 C44 25 39 21 33 19 M50 32 C56 25 61 21 67 19 M43 49 L57 49"),
]
EYE: Drawing = [
    (LINE, "M50 30 L50 14 M33 33 L27 19 M67 33 L73 19 M17 42 L8 31 M83 42 L92 31"),
    (LIGHT, "M2 57 C26 21 74 21 98 57 C74 91 26 91 2 57 Z"),
    (BODY, oval(50, 56, 23)),
    (DARK, "M50 39 C58 48 58 64 50 73 C42 64 42 48 50 39 Z"),
    (GLEAM, "M34 55 C34 50 36 46 40 43"),
]
SCALES: Drawing = [
    (LINE, "M20 32 L5 67 M20 32 L35 67 M80 14 L65 49 M80 14 L95 49"),
    (BODY, "M3 67 L37 67 C34 84 6 84 3 67 Z M63 49 L97 49 C94 66 66 66 63 49 Z"),
    (BODY, "M47 22 L53 22 L54 86 L46 86 Z"),
    (BODY, "M29 96 C31 88 40 85 50 85 C60 85 69 88 71 96 Z"),
    *turned([(BODY, "M17 21.5 L50 19 L83 21.5 L83 24.5 L50 27 L17 24.5 Z")], -16.7, 50, 23),
    (LIGHT, oval(50, 23, 6)),
]
TEAR: Drawing = [
    (BODY, "M50 2 C57 26 81 44 81 66 C81 84 67 97 50 97 C33 97 19 84 19 66 C19 44 43 26 50 2 Z"),
    (GLEAM, "M29 66 C29 77 36 85 46 87"),
]

SYMBOLS = {
    Emotion.ANGER: FLAME,
    Emotion.MILDNESS: DOVE,
    Emotion.LOVE: HEART,
    Emotion.HATE: DAGGER,
    Emotion.FEAR: GHOST,
    Emotion.CONFIDENCE: CROWN,
    Emotion.SHAME: MASK,
    Emotion.SHAMELESSNESS: PEACOCK,
    Emotion.BENEVOLENCE: GIFT,
    Emotion.ENVY: EYE,
    Emotion.INDIGNATION: SCALES,
    Emotion.PITY: TEAR,
}


def draw_symbol(
    canvas: Canvas, emotion: Emotion, x: float, y: float, size: float, palette: Palette, hollow: bool
) -> None:
    """Centred on the point."""
    fills = {BODY: WHITE if hollow else palette.fill, LIGHT: WHITE, DARK: palette.deep}
    canvas.saveState()
    canvas.transform(size / 100, 0, 0, -size / 100, x - size / 2, y + size / 2)
    canvas.setLineWidth(max(2.3, 55 / size))  # Small copies need a heavier line to print at all.
    canvas.setLineCap(1)
    canvas.setLineJoin(1)
    for part, outline in SYMBOLS[emotion]:
        path = canvas.beginPath()
        steps: dict[str, Callable[..., None]] = {"M": path.moveTo, "L": path.lineTo, "C": path.curveTo, "Z": path.close}
        for step, numbers in re.findall(r"([MLCZ])([^MLCZ]*)", outline):
            steps[step](*map(float, numbers.split()))
        canvas.setStrokeColor(WHITE if part is GLEAM and not hollow else palette.deep)
        canvas.setFillColor(fills.get(part, WHITE))
        canvas.drawPath(path, fill=part in fills)
    canvas.restoreState()
