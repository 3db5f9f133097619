"""The headline figures as an SVG bar chart."""

from typing import Any

WIDTH, LABELS, BARS, ROW = 720, 200, 440, 26
STYLE = """text { font: 14px system-ui, sans-serif; fill: #222 } .title { font-weight: 600 }
.page { fill: #fff } .peer { fill: #a9adb5 } .ours { fill: #1f7a68 }
@media (prefers-color-scheme: dark) { text { fill: #e8e8e8 } .page { fill: #16181d }
.peer { fill: #626873 } .ours { fill: #4cc2a9 } }"""


def draw(tables: dict[str, Any]) -> str:
    panels = {
        "Moves a second at 64 tables (more is better)": ("64", "moves_per_second"),
        "Server CPU a move at 1,024 tables, in µs (less is better)": ("1024", "cpu_us"),
    }
    shapes, y = [], 0
    for title, (count, figure) in panels.items():
        values = {name: result[figure] for name, result in tables[count].items()}
        y += ROW + 6
        shapes.append(f'<text class="title" x="12" y="{y}">{title}</text>')
        for name, value in values.items():
            y += ROW
            length = max(1, round(BARS * value / max(values.values())))
            kind = "ours" if name.startswith("Gridfold") else "peer"
            shapes += [
                f'<text x="{LABELS - 8}" y="{y}" text-anchor="end">{name}</text>',
                f'<rect class="{kind}" x="{LABELS}" y="{y - 14}" width="{length}" height="18"/>',
                f'<text x="{LABELS + length + 6}" y="{y}">{value:,.0f}</text>',
            ]
        y += 12
    size = f'width="{WIDTH}" height="{y + 8}"'
    head = f'<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="0 0 {WIDTH} {y + 8}">'
    return "\n".join(
        [head, f"<style>{STYLE}</style>", f'<rect class="page" {size}/>', *shapes, "</svg>\n"]
    )
