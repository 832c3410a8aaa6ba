"""Draws variable.ttf: one bar, for I, Armenian ayb and the kanji for east, that is 20 units wide at its
default weight of 100 and 340 at 900. Its advance is 200 more."""

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib.tables.TupleVariation import TupleVariation

pen = TTGlyphPen(None)
pen.moveTo((100, 0))
for corner in [(100, 700), (120, 700), (120, 0)]:
    pen.lineTo(corner)
pen.closePath()

font = FontBuilder(1000)
font.setupGlyphOrder([".notdef", "bar"])
font.setupCharacterMap({ord(letter): "bar" for letter in "Iա東"})
font.setupGlyf({".notdef": TTGlyphPen(None).glyph(), "bar": pen.glyph()})
font.setupHorizontalMetrics({".notdef": (500, 0), "bar": (220, 100)})
font.setupHorizontalHeader(ascent=800, descent=-200)
font.setupNameTable({"familyName": "Bar", "styleName": "Thin", "psName": "Bar-Thin"})
font.setupOS2(usWeightClass=100, fsType=0)
font.setupPost()
font.setupFvar([("wght", 100, 100, 900, "Weight")], [])
# The four corners, then the four points that hold the glyph's metrics.
moves = [(x, 0) for x in [0, 0, 320, 320, 0, 320, 0, 0]]
font.setupGvar({"bar": [TupleVariation({"wght": (0, 1, 1)}, moves)]})
font.save("variable.ttf")
