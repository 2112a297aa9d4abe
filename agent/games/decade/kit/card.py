"""One card's face. Its name runs along all four edges, to be read in a fan or from any seat."""

from reportlab.lib.units import mm
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.pdfgen.canvas import Canvas

from agent.games.decade.kit.colours import INK, PALETTES, SOFT, WHITE, Palette
from agent.games.decade.kit.lettering import size_to_fit, write
from agent.games.decade.kit.symbols import draw_symbol
from agent.ui.artwork import BOLD, ITALIC, REGULAR
from rules.decade.cards import FACES, Emotion

# Twelve fit on either paper, so the Classic mix fills exactly two pages for each player.
WIDTH, HEIGHT = 47 * mm, 80 * mm
BORDER = 1.6 * mm  # White all round, so that a wobbly cut shows nothing of the next card.

# Half-sizes: everything is placed from the middle of the card.
FRAME_X, FRAME_Y = WIDTH / 2 - BORDER, HEIGHT / 2 - BORDER
WINDOW_X, WINDOW_Y = FRAME_X - 5.6 * mm, FRAME_Y - 11.5 * mm
SENSE_SIZE = 9


def draw_card(canvas: Canvas, emotion: Emotion, save_ink: bool) -> None:
    """With its lower left corner at the origin."""
    face = FACES[emotion]
    palette = PALETTES[face.colour]
    canvas.saveState()
    canvas.translate(WIDTH / 2, HEIGHT / 2)
    _frame(canvas, palette, save_ink)
    if face.colour == "silver" and not save_ink:
        _sheen(canvas)
    _window(canvas, palette, save_ink)
    for _ in range(2):
        _names(canvas, emotion, palette, save_ink)
        canvas.rotate(180)

    write(canvas, 0, WINDOW_Y - 4.8 * mm, face.colour.upper(), BOLD, 7, palette.deep, align=0.5)
    draw_symbol(canvas, emotion, 0, 6.4 * mm, 25 * mm, palette, hollow=save_ink)
    for row, line in enumerate(_balanced(face.sense.replace("'", "’"))):
        write(canvas, 0, (-11.6 - 3.7 * row) * mm, line, ITALIC, SENSE_SIZE, align=0.5)
    write(canvas, 0, -WINDOW_Y + 5.6 * mm, "opposite of", REGULAR, 7.5, SOFT, align=0.5)
    write(canvas, 0, -WINDOW_Y + 2.6 * mm, face.opposite, REGULAR, 8.5, INK, align=0.5)
    canvas.restoreState()


def _frame(canvas: Canvas, palette: Palette, save_ink: bool) -> None:
    unseen = palette.fill == WHITE
    canvas.setFillColor(palette.fill)
    canvas.setStrokeColor(palette.deep if unseen else palette.fill)
    canvas.setLineWidth(1.3 if save_ink and not unseen else 0.5)
    canvas.roundRect(-FRAME_X, -FRAME_Y, 2 * FRAME_X, 2 * FRAME_Y, 2.6 * mm, fill=not save_ink)


def _sheen(canvas: Canvas) -> None:
    """No printer has silver, and plain pale grey would pass for Shame or Mildness."""
    canvas.saveState()
    frame = canvas.beginPath()
    frame.roundRect(-FRAME_X, -FRAME_Y, 2 * FRAME_X, 2 * FRAME_Y, 2.6 * mm)
    canvas.clipPath(frame, stroke=0)
    canvas.setStrokeColorRGB(0.91, 0.93, 0.95)
    for middle in (-30, 0, 30):
        for offset, width in ((-6, 1), (0, 5), (6, 1)):
            y = (middle + offset) * mm
            canvas.setLineWidth(width * mm)
            canvas.line(-WIDTH, y - WIDTH, WIDTH, y + WIDTH)
    canvas.restoreState()


def _window(canvas: Canvas, palette: Palette, save_ink: bool) -> None:
    unseen = palette.fill == WHITE
    canvas.setFillColor(WHITE)
    canvas.setStrokeColor(palette.deep if unseen else palette.fill)
    canvas.setLineWidth(0.4)
    canvas.roundRect(-WINDOW_X, -WINDOW_Y, 2 * WINDOW_X, 2 * WINDOW_Y, 2 * mm, fill=not save_ink)


def _names(canvas: Canvas, emotion: Emotion, palette: Palette, save_ink: bool) -> None:
    """Along the top, and down the left edge, which is all that shows of a card in a fan."""
    colour = INK if save_ink else palette.lettering
    size = size_to_fit(emotion, BOLD, 23, 2 * FRAME_X - 4 * mm)
    write(canvas, 0, (FRAME_Y + WINDOW_Y) / 2 - 0.28 * size, emotion, BOLD, size, colour, align=0.5)
    canvas.saveState()
    canvas.rotate(90)
    write(canvas, WINDOW_Y - 1 * mm, WINDOW_X + 1.6 * mm, emotion.upper(), BOLD, 10.5, colour, align=1)
    canvas.restoreState()


def _balanced(sense: str) -> list[str]:
    """Two lines: parted at a comma if that fits, and otherwise of about the same length."""
    clauses = sense.replace(", ", ",\n", 1).splitlines()
    if len(clauses) == 2 and stringWidth(clauses[1], ITALIC, SENSE_SIZE) < 2 * WINDOW_X - 3 * mm:
        return clauses
    words = sense.split()
    ways = [[" ".join(words[:cut]), " ".join(words[cut:])] for cut in range(1, len(words))]
    return min(ways, key=lambda lines: max(stringWidth(line, ITALIC, 1) for line in lines), default=words)
