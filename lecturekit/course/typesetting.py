"""Markdown as HTML that needs nothing else: its mathematics is drawn as SVG."""

import re
from functools import lru_cache
from xml.etree import ElementTree

import ziamath
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath

SIZE, EM = 22, 20  # mathematics is drawn a little larger than the text, whose letters are wider
ziamath.config.precision = 2
ziamath.config.svg2 = False  # outlines in place, with no ids to clash within a page


class _Renderer(IPythonRenderer):
    def inline_math(self, body: str) -> str:
        return formula(body, inline=True)

    def block_math(self, body: str) -> str:
        return f'<span class="display">{formula(body, inline=False)}</span>'

    def link(self, text: str, url: str, title: str | None = None) -> str:
        return super().link(text, re.sub(r"^(\w+)\.ipynb", r"\1.html", url), title)


def markdown(text: str) -> str:
    """Links to other notebooks become links to their pages."""
    return MarkdownWithMath(renderer=_Renderer(escape=False, exclude_anchor_links=True)).render(text)


@lru_cache(maxsize=4096)
def formula(latex: str, inline: bool) -> str:
    drawing = ziamath.Latex(" ".join(latex.split()), size=SIZE, inline=inline, color="currentColor")
    svg = drawing.svgxml()
    width, height = (float(svg.attrib[name]) / EM for name in ("width", "height"))
    drop = (drawing.getyofst() - 1) / EM
    style = f"width: {width:.3f}em; height: {height:.3f}em; vertical-align: {drop:.3f}em"
    svg.attrib |= {"role": "img", "aria-label": " ".join(latex.split()), "style": style}
    return ElementTree.tostring(svg, encoding="unicode")
