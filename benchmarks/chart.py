"""Draws speed-ups as an SVG bar chart."""
from html import escape

LABEL_WIDTH, BAR_WIDTH, ROW_HEIGHT = 330, 400, 28


def draw(title: str, speedups: dict[str, float]) -> str:
    scale = BAR_WIDTH / max(1.0, *speedups.values())
    height = ROW_HEIGHT * (len(speedups) + 2)
    parts = [f'<svg xmlns="http://www.w3.org/2000/svg" width="{LABEL_WIDTH + BAR_WIDTH + 70}" '
             f'height="{height}" font-family="sans-serif" font-size="13">',
             '<rect width="100%" height="100%" fill="white"/>',
             f'<text x="10" y="19" font-weight="bold">{escape(title)}</text>']
    for row, (label, speedup) in enumerate(speedups.items(), start=1):
        top, width = row * ROW_HEIGHT + 4, speedup * scale
        parts += [f'<text x="{LABEL_WIDTH - 8}" y="{top + 15}" text-anchor="end">{escape(label)}</text>',
                  f'<rect x="{LABEL_WIDTH}" y="{top}" width="{width:.0f}" height="20" fill="#3b74b8"/>',
                  f'<text x="{LABEL_WIDTH + width + 6:.0f}" y="{top + 15}">{speedup:.1f}x</text>']
    peer = f"{LABEL_WIDTH + scale:.0f}"
    parts += [f'<path d="M{peer} {ROW_HEIGHT}V{height - 22}" stroke="#222" stroke-dasharray="3"/>',
              f'<text x="{peer}" y="{height - 8}" text-anchor="middle">peer</text>', "</svg>"]
    return "\n".join(parts) + "\n"
