"""Draws layers.ttf, a COLR font of version 1. Its cake is a square that runs from red on the left to blue on
the right, with a smaller one in the text's own colour moved to its top right corner."""

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib.tables.otTables import PaintFormat

pen = TTGlyphPen(None)
pen.moveTo((0, 0))
for corner in [(0, 800), (800, 800), (800, 0)]:
    pen.lineTo(corner)
pen.closePath()

ramp = {
    "Format": PaintFormat.PaintLinearGradient,
    "ColorLine": {"ColorStop": [(0.0, 0), (1.0, 1)]},
    "x0": 0, "y0": 0, "x1": 800, "y1": 0, "x2": 0, "y2": 800,
}
own = {"Format": PaintFormat.PaintSolid, "PaletteIndex": 0xFFFF, "Alpha": 1.0}
corner_square = {
    "Format": PaintFormat.PaintTransform,
    "Transform": (0.25, 0, 0, 0.25, 600, 600),
    "Paint": (PaintFormat.PaintGlyph, own, "square"),
}

font = FontBuilder(1000)
font.setupGlyphOrder([".notdef", "cake", "square"])
font.setupCharacterMap({ord("🎂"): "cake"})
font.setupGlyf({".notdef": TTGlyphPen(None).glyph(), "cake": TTGlyphPen(None).glyph(), "square": pen.glyph()})
font.setupHorizontalMetrics({".notdef": (500, 0), "cake": (800, 0), "square": (800, 0)})
font.setupHorizontalHeader(ascent=800, descent=-200)
font.setupNameTable({"familyName": "Layers", "styleName": "Regular", "psName": "Layers"})
font.setupOS2(fsType=0)
font.setupPost()
font.setupCPAL([[(1.0, 0.0, 0.0, 1.0), (0.0, 0.0, 1.0, 1.0)]])
layers = [(PaintFormat.PaintGlyph, ramp, "square"), corner_square]
font.setupCOLR({"cake": (PaintFormat.PaintColrLayers, layers)}, clipBoxes={"cake": (0, 0, 800, 800)})
font.save("layers.ttf")
