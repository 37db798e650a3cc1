"""Draws the comparison as SVG."""

import math
from html import escape

from benchmarks.job import COMPILED, OURS

_WIDTH, _LEFT, _RIGHT, _ROW = 760, 170, 90, 19


def duration(seconds):
    if seconds >= 1e-3:
        return f"{seconds * 1e3:,.1f} ms"
    return f"{seconds * 1e6:.{0 if seconds >= 1e-4 else 1}f} µs"


def chart(results):
    """`results` maps each job's title to the seconds of its contenders."""
    parts, y = [_text(12, 24, "Mean time for one document. The scale is logarithmic.")], 34
    times = [seconds for job in results.values() for seconds in job.values()]
    low, high = math.floor(math.log10(min(times)) - 0.1), math.log10(max(times))

    def x(seconds):
        return _LEFT + (math.log10(seconds) - low) / (high - low) * (_WIDTH - _LEFT - _RIGHT)

    for title, job in results.items():
        y += _ROW + 12
        parts.append(_text(12, y, title.replace("`", ""), 'font-weight="bold"'))
        for name, seconds in sorted(job.items(), key=lambda item: item[1]):
            y += _ROW
            colour = "#1668c1" if name in (OURS, COMPILED) else "#b4bac2"
            parts += [
                _text(_LEFT - 8, y, name, 'text-anchor="end"'),
                f'<rect x="{_LEFT}" y="{y - 11}" width="{x(seconds) - _LEFT:.0f}" height="13" '
                f'fill="{colour}"/>',
                _text(round(x(seconds)) + 6, y, duration(seconds)),
            ]
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{_WIDTH}" height="{y + 16}" '
        'font-family="sans-serif" font-size="13" fill="#1f2328">\n'
        '<rect width="100%" height="100%" fill="white"/>\n' + "\n".join(parts) + "\n</svg>\n"
    )


def _text(x, y, content, attributes=""):
    return f'<text x="{x}" y="{y}" {attributes}>{escape(content)}</text>'
