"""Every smoother on two columns of any table, and the result to take away."""

import math
import re
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

import lecturekit as lk
from lecturekit import datasets, inputs
from lecturekit.inputs import Array, Function
from lecturekit.lessons.common import palette
from lecturekit.lessons.nb13_your_own_data import fits
from lecturekit.live import Choice, Demo, Panel, Pen, Plugin, Slider, Toggle, number
from lecturekit.live.marks import Setting
from lecturekit.textbook import uncertainty

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure

__all__ = ["own_data"]

STYLES = {str(s.label): s for s in (palette.LLR, palette.NADARAYA_WATSON, palette.LOCAL_AVERAGE, palette.LOWESS)}
MOST_ROWS = 1_000_000


def own_data(
    table: Any = None, x: str = "time", y: str = "acceleration", standard_error: Function | None = None, **start: Any
) -> "OwnData":
    """Smooth column `y` of a pandas `table` against column `x`, which may hold dates. σ is then in days.

    With no table, the motorcycle data stand in. Rows that lack a value take no part in the fit.
    """
    if table is None:
        return OwnData(dict(zip((x, y), datasets.motorcycle(), strict=True)), x, y, standard_error, start)
    if not hasattr(table, "columns"):
        raise ValueError(f"table must be a pandas DataFrame, not a {type(table).__name__}.")
    for name in (x, y):
        if list(table.columns).count(name) != 1:
            advice = f"datasets.read(path, {x!r}, {y!r}) finds a file's header and separator."
            raise ValueError(f"The table needs one column {name!r}, and has {list(table.columns)}. {advice}")
    if len(table) > MOST_ROWS:
        raise ValueError(
            f"table has {len(table):,} rows, and the limit is {MOST_ROWS:,}. Take a table.sample(100_000)."
        )
    return OwnData({x: table[x].copy(), y: table[y].copy()}, x, y, standard_error, start)


class OwnData(Demo):
    """The figure. `table()` and `save("name.csv")` give what it shows now, at every row."""

    def __init__(self, columns: dict[str, Any], x: str, y: str, se: Function | None, start: dict[str, Any]) -> None:
        self.columns, self.names, self.has_dates = columns, (x, y), columns[x].dtype.kind == "M"
        self.rows, values = _numbers(columns[x], x, may_be_dates=True), _numbers(columns[y], y, may_be_dates=False)
        order = np.lexsort((values, self.rows))
        complete = order[~np.isnan(self.rows + values)[order]]
        self.x, self.y = self.rows[complete], values[complete]
        if len(distinct := np.unique(self.x)) < 4:
            raise ValueError(f"column {x!r} needs at least 4 different values, each with its {y!r}, to smooth over.")
        self.best = float(f"{lk.select_bandwidth(self.x, self.y, held_out=5000).sigma:.3g}")
        self.spread = Plugin(se, uncertainty.standard_error, (np.ones(3), np.ones(3)))
        self.fit = lru_cache(400)(lambda name, sigma: fits.fit(self.x, self.y, name, sigma))
        self.band = lru_cache(100)(lambda sigma: fits.band(self.x, self.y, sigma))

        extent = np.ptp(distinct)
        narrowest = min(max(np.quantile(np.diff(distinct), 0.75) / 2, extent / 500), self.best / 2)
        low = 10 ** (math.floor(10 * math.log10(narrowest)) / 10)
        high = 10 ** (math.ceil(10 * math.log10(max(extent / 2, self.best))) / 10)
        slider = Slider("σ (days)" if self.has_dates else "σ", low, high, self.best, step=0.1, log=True)
        self.costly: set[float] = set()  # the σ that a drag only sketches, until it rests on one
        for sigma in slider.options:
            if len(distinct) > 2000 and sigma <= extent / 700:
                self.costly.add(sigma)
            elif len(self.x) > 500:  # fitted now, so that a drag only has to draw
                self.band(sigma)
                for name in STYLES:
                    self.fit(name, sigma)

        reach = 1.15 * max(np.quantile(np.abs(self.fit("LLR", sigma).dots[1]), 0.995) for sigma in (self.best, high))
        xlim, reach = _limits(self.x, 0.02), max(reach, 1e-6 * np.ptp(self.y)) or 1.0
        top = "The band is for the true f, and the bars show only noise", "", _label(y, 40), xlim, _limits(self.y, 0.1)
        bottom = "A good fit leaves no pattern in its residuals", _label(x, 90), "residual", xlim, (-reach, reach)
        super().__init__(
            self._draw,
            [Panel(*top, share=2, backdrop=self._data), Panel(*bottom, backdrop=self._zero)],
            {
                "sigma": slider,
                "smoother": Choice("smoother", list(STYLES)),
                "others": Toggle("the other smoothers", True),
                "band": Toggle("band and bars", True),
            },
            start=start,
            uses=[self.spread],
            height=460,
            stacked=True,
        )

    def move(self, values: Setting, hurried: bool = False) -> None:
        wanted = self.values | dict(values)
        self.is_sketch = hurried and wanted["sigma"] in self.costly and wanted["smoother"] in fits.LINEAR
        super().move(values, hurried)
        self.is_rough = self.is_rough or self.is_sketch

    def table(self) -> "pd.DataFrame":
        """Your two columns, with the curve and the band that are on screen. They are NaN where no data are near."""
        import pandas as pd

        smoother, sigma = self.values["smoother"], self.values["sigma"]
        curves = self.fit(smoother, sigma).curve, *self.band(sigma)
        result = pd.DataFrame(self.columns)
        for suffix, curve in zip(("fit", "low", "high"), curves, strict=True):
            result[f"{self.names[1]} {suffix}"] = np.interp(self.rows, curve.grid, curve.values, np.nan, np.nan)
        for name, value in {"smoother": smoother, "sigma (days)" if self.has_dates else "sigma": sigma}.items():
            result.insert(len(result.columns), name, value, allow_duplicates=True)
        return result

    def figure(self) -> "Figure":
        """It has no sentence, so it names the smoother and σ in a corner."""
        page = super().figure()
        page.axes[0].set_title(f"{self.values['smoother']}, {self._width()}", loc="right", size="medium")
        return page

    def save(self, path: str | Path) -> None:
        """Write the picture to a .png, .svg or .pdf file, or `table()` to a .csv file."""
        inputs.one_of(ending := Path(path).suffix.lower(), "the ending of path", (".csv", ".png", ".svg", ".pdf"))
        if ending == ".csv":  # the byte-order mark is how Excel knows UTF-8
            self.table().rename(columns=_as_text).to_csv(path, index=False, encoding="utf-8-sig")
        else:
            super().save(path)

    def _draw(self, top: Pen, bottom: Pen, sigma: float, smoother: str, others: bool, band: bool) -> str:
        style, at = STYLES[smoother], self._width()
        if self.is_sketch:
            curve = fits.sketch(self.x, self.y, smoother, sigma)
            top.line(curve.grid, curve.values, style)
            return f"At {at}, this is the curve at {fits.SKETCH} places only. Pause to see all of it, and its errors."

        self.costly.discard(sigma)
        fit = self.fit(smoother, sigma)
        if band:
            low, high = self.band(sigma)
            shown = np.union1d(low.shown, high.shown)
            top.band(low.grid[shown], low.values[shown], high.values[shown], palette.WINDOW, label="band for f")
        for name in [*(name for name in STYLES if others and name != smoother), smoother]:
            curve, width = self.fit(name, sigma).curve, style.width if name == smoother else 1.2
            top.line(curve.grid[curve.shown], curve.values[curve.shown], STYLES[name], width=width)
        if band and fit.terms:
            middle = np.interp(fit.bars, fit.curve.grid, fit.curve.values)
            half = 2 * np.array([self.spread(s, residuals) for s, residuals in fit.terms])
            top.segments(fit.bars, middle - half, fit.bars, middle + half, palette.ACTIVE, width=1.5, label="± 2 s.e.")
        bottom.points(*fit.dots, style, label=None, size=4 if len(self.x) < 300 else 2.5, alpha=0.7)

        errors = ", ".join(f"{name} {_error(self.fit(name, sigma).error)}" for name in fits.LINEAR)
        sentences = [f"Leave-one-out RMS error at {at}: {errors}."]
        sentences.append(f"For LLR it is least near σ = {number(self.best, '.3g')}.")
        if band and sigma > 1.5 * self.best:
            sentences.append(
                "So far above that, the band is biased too, and may hold f much less than 95% of the time."
            )
        if smoother == "LOWESS":
            sentences.append("LOWESS has no bars, and its residuals are not left out.")
        if missing := len(self.rows) - len(self.x):
            sentences.append(f"{missing:,} of the {len(self.rows):,} rows lack a value.")
        return " ".join(sentences)

    def _width(self) -> str:
        return f"σ = {number(self.values['sigma'], '.3g')}{' days' if self.has_dates else ''}"

    def _data(self, pen: Pen) -> None:
        pen.points(self.x, self.y, palette.DATA, size=np.clip(60 / len(self.x) ** 0.5, 1.2, 4.5), alpha=0.6)
        self._ticks(pen.ax)
        pen.ax.tick_params(labelbottom=False)
        pen.ax.xaxis.get_offset_text().set_visible(False)

    def _zero(self, pen: Pen) -> None:
        pen.hline(0, palette.GUIDE)
        self._ticks(pen.ax)

    def _ticks(self, ax: Any) -> None:
        """Dates stay dates, and each y is written in full: a multiplier would lie under the title."""
        from matplotlib import dates

        digits = 3 - math.floor(math.log10(np.ptp(ax.get_ylim())))
        ax.yaxis.set_major_formatter(lambda tick, _: number(round(tick, digits), ",.12g"))
        if self.has_dates:
            zone, most = self.columns[self.names[0]].dt.tz, max(int(1.4 * ax.figure.get_figwidth()), 6)
            ax.xaxis.set_major_locator(locator := dates.AutoDateLocator(zone, minticks=2, maxticks=most))
            ax.xaxis.set_major_formatter(dates.ConciseDateFormatter(locator, zone))
        else:
            ax.ticklabel_format(axis="x", useOffset=True)


def _numbers(column: Any, name: str, may_be_dates: bool) -> Array:
    """A column as floats, with NaN where it has no value. Dates become days since 1970, as matplotlib counts them."""
    if isinstance(column, np.ndarray):
        return column
    if may_be_dates and column.dtype.kind == "M":
        column = (column.dt.tz_convert(None) if column.dt.tz else column) - np.datetime64("1970-01-01")
        column = column / np.timedelta64(1, "D")
    filled = inputs.vector(column.astype(object).where(column.notna(), 0).infer_objects(), f"column {name!r}")
    return np.where(column.notna(), filled, np.nan)


def _as_text(name: object) -> str:
    """With an apostrophe wherever a spreadsheet, whatever its separator, might see the start of a formula."""
    return re.sub(r"""(^|[;,\t\r\n])(?=[\s"]*[=+\-@])""", r"\1'", str(name))


def _limits(values: Array, margin: float) -> tuple[float, float]:
    room = margin * (np.ptp(values) or abs(values[0]) or 1.0)
    return values.min() - room, values.max() + room


def _label(name: object, length: int) -> str:
    text = " ".join(str(name).split())
    return text if len(text) <= length else text[: length - 1] + "…"


def _error(value: float) -> str:
    return "undefined (an empty window)" if np.isnan(value) else number(value, ",.4g")
