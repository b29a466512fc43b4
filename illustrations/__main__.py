from pathlib import Path

from illustrations import gallery, texts

DOCS = Path(__file__).parent.parent / "docs"

for file, text in texts.made(DOCS).items():
    file.write_text(text, encoding="utf-8")
gallery.draw(DOCS / "pictures" / "screens.png")
