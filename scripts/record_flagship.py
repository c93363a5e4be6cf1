"""Write the README's moving picture: `python scripts/record_flagship.py`."""

from pathlib import Path

import numpy as np
from PIL import Image

from lecturekit import demos

demo = demos.boundary_bias(sigma=0.04, average=False)
frames, durations = [], []


def shoot(milliseconds: int = 70, **values: object) -> None:
    demo.set(**values)
    frames.append(demo.canvas.picture(sharp=True).convert("RGB").reduce(2))
    durations.append(milliseconds)


for sigma in [*np.linspace(0.04, 0.26, 18), *np.linspace(0.26, 0.18, 6)]:
    shoot(sigma=sigma)
shoot(900)
for x0 in np.linspace(0, 1, 26):
    shoot(x0=x0)
shoot(900)
shoot(2500, llr=True)

colours = frames[-1].quantize(64, Image.Quantize.MAXCOVERAGE, kmeans=2)
first, *rest = (frame.quantize(palette=colours, dither=Image.Dither.NONE) for frame in frames)
first.save(
    Path(__file__).parent.parent / "docs/flagship.gif", save_all=True, append_images=rest, duration=durations, loop=0
)
