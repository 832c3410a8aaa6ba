"""Draws the JPEGs that the `image` crate cannot write, for the tests in src/picture/decode. Needs Pillow."""

import random

from PIL import Image

random.seed(1)
picture = Image.new("RGB", (75, 53))
picture.putdata([(3 * x, x * y % 256, random.randrange(120)) for y in range(53) for x in range(75)])
picture.save("progressive.jpg", quality=85, progressive=True)
picture.save("restarts.jpg", quality=85, optimize=True, restart_marker_rows=1)
Image.new("CMYK", (8, 8), (255, 0, 0, 0)).save("cyan.jpg", quality=100)
