"""Markdown as HTML that needs nothing else: its mathematics is drawn as SVG. The site's worker runs this too."""

import html
import re
from functools import lru_cache
from xml.etree import ElementTree

import mistune

SIZE, EM = 22, 20  # mathematics is drawn a little larger than the text, whose letters are wider
CODE_OR_MATH = re.compile(
    r"(?<!`)(?P<ticks>`+)(?!`).+?(?<!`)(?P=ticks)(?!`)|\\\$"
    r"|\$\$(?P<display>.+?)\$\$|(?P<environment>\\begin\{(?P<name>[a-z*]+)\}.+?\\end\{(?P=name)\})"
    r"|\$(?P<inline>(?:[^$\n]|\n(?!\n))+?)\$(?P<stop>[,.;:?]*)",
    re.DOTALL,
)
SIGN = re.compile(r"((?<!\\)[(\[,=](?:\\[ ,;]| )*)-")  # ziamath would space this minus as a subtraction
PLACEHOLDER = re.compile("\ue000\\d+\ue001")
WIDE, SMALLEST = 22, 0.75  # a formula of more ems than a phone can show shrinks to this share, and then scrolls


class _Renderer(mistune.HTMLRenderer):
    def __init__(self, highlight: bool) -> None:
        super().__init__(escape=False)
        self.highlight = highlight

    def heading(self, text: str, level: int, **attrs: object) -> str:
        anchor = "-".join(re.sub("<[^>]*>", "", PLACEHOLDER.sub("", text)).split())  # as Jupyter's
        return super().heading(text, level, id=anchor)

    def link(self, text: str, url: str, title: str | None = None) -> str:
        return super().link(text, re.sub(r"^([\w%-]+)\.ipynb", r"\1.html", url), title)

    def block_code(self, code: str, info: str | None = None) -> str:
        return python(code) if self.highlight and info == "python" else preformatted(code)


def markdown(text: str, highlight: bool = True) -> str:
    """Links to other notebooks become links to their pages. To `highlight` code takes Pygments."""
    formulas: dict[str, str] = {}

    def set_aside(match: re.Match[str]) -> str:
        """As in Jupyter, Markdown never sees the mathematics, whose _, * and | are not its own."""
        latex = match["inline"] or match["display"] or match["environment"]
        if not latex:
            return match[0]
        placeholder = f"\ue000{len(formulas)}\ue001"
        formulas[placeholder] = _inline(latex, match["stop"]) if match["inline"] else _display(latex)
        return placeholder

    render = mistune.create_markdown(renderer=_Renderer(highlight), plugins=["table", "strikethrough", "url"])
    page = str(render(CODE_OR_MATH.sub(set_aside, text)))
    return scrolling_tables(PLACEHOLDER.sub(lambda match: formulas.get(match[0], match[0]), page))


def python(code: str) -> str:
    from pygments import formatters, highlight, lexers

    coloured = highlight(code, lexers.PythonLexer(), formatters.HtmlFormatter(nowrap=True))
    return f'<pre class="code">{coloured.rstrip()}</pre>\n'


def preformatted(text: str) -> str:
    """Text whose columns matter. On a narrow screen it scrolls, so the keyboard must be able to reach it."""
    return f'<pre class="output" tabindex="0">{html.escape(text.rstrip())}</pre>\n'


def scrolling_tables(page: str) -> str:
    return page.replace("<table", '<div class="wide" tabindex="0"><table').replace("</table>", "</table></div>")


def _inline(latex: str, stop: str) -> str:
    """A browser would break the line between a picture and the comma after it."""
    drawn = formula(latex, inline=True)
    return f'<span class="unbroken">{drawn}{stop}</span>' if stop else drawn


def _display(latex: str) -> str:
    """Formulas that stand side by side are drawn apart, so that a narrow page can put one under the other."""
    parts = latex.split(r"\qquad")
    if not all(map(_is_balanced, parts)):
        parts = [latex]
    drawn = "".join(formula(part, inline=False) for part in parts if part.strip())
    reachable = ' tabindex="0"' if "min-width" in drawn else ""  # by the keyboard, since it may scroll
    return f'<span class="display"{reachable}>{drawn}</span>'


def _is_balanced(latex: str) -> bool:
    pairs = ("{", "}"), (r"\left", r"\right"), (r"\begin", r"\end")
    return all(latex.count(opening) == latex.count(closing) for opening, closing in pairs)


@lru_cache(maxsize=4096)
def formula(latex: str, inline: bool) -> str:
    import ziamath  # slow to load in a browser, and most verdicts do without it

    ziamath.config.precision = 2
    ziamath.config.svg2 = False  # outlines in place, with no ids to clash within a page
    latex = " ".join(latex.split())
    drawing = ziamath.Latex(SIGN.sub(r"\1{-}", latex), size=SIZE, inline=inline, color="currentColor")
    svg = drawing.svgxml()
    width = float(svg.attrib["width"]) / EM
    style = f"width: {width:.3f}em; vertical-align: {(drawing.getyofst() - 1) / EM:.3f}em"
    if not inline and width > WIDE:
        style += f"; min-width: {SMALLEST * width:.3f}em"
    svg.attrib |= {"class": "math", "role": "img", "aria-label": latex, "style": style}
    for path in svg.iterfind(".//path"):
        path.set("d", re.sub(r" ?([A-Z]) ?| (?=-)", r"\1", path.attrib["d"]))  # without its needless spaces
    return ElementTree.tostring(svg, encoding="unicode")
