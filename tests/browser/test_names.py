"""Right-to-left names, as Chromium lays them out."""

import sqlite3
from contextlib import closing

from playwright.sync_api import expect

from tests.programs import PIN, Dicewell

# Each line that holds a name, with its letters in the order that they are drawn.
DRAWN = """() => {
  const blocks = new Map();
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    let block = walker.currentNode.parentElement;
    while (getComputedStyle(block).display === "inline") block = block.parentElement;
    const letters = blocks.get(block) ?? [];
    blocks.set(block, letters);
    walker.currentNode.data.split("").forEach((letter, place) => {
      const range = new Range();
      range.setStart(walker.currentNode, place);
      range.setEnd(walker.currentNode, place + 1);
      const box = range.getBoundingClientRect();
      if (box.width && /[\\p{L}\\p{N}]/u.test(letter)) letters.push({ letter, box });
    });
  }
  const words = (letters) => letters.map((each) => each.letter).join("");
  const above = (a, b) => a.box.bottom <= b.box.top + 4;
  const byPlace = (a, b) => (above(a, b) ? -1 : above(b, a) ? 1 : a.box.x - b.box.x);
  return [...blocks.values()].map((letters) => [words(letters), words(letters.toSorted(byPlace))]);
}"""
SARAH, GATE = "שרה", "שער"


def test_no_name_moves_the_text_around_it_on_any_page(started, visit, data):
    table = started(Dicewell(data, "run"))
    table.post("/api/join", pin=PIN)
    table.post("/api/gm/commands/seats", names=[SARAH, "Ada"])
    table.post("/api/gm/commands/new-clock", kind="goal", name=GATE, filled=2)
    for seat in table.state["seats"][::-1]:
        table.post("/api/gm/commands/enter-dice", dice=[2, 4], character=seat["id"])
    table.stop()
    with closing(sqlite3.connect(next(data.glob("campaigns/*/journal.sqlite")))) as db, db:
        db.execute("UPDATE things SET fields = replace(fields, 'Ada', ?)", ["Ada\u202e"])  # as 0.1.0 allowed
    table.start()
    page = visit(f"{table.url}/gm", tv=True)
    page.get_by_label("PIN").fill(PIN)
    page.press_button("Enter")
    expect(page.locator("main")).to_contain_text(SARAH)
    for path in ("gm", "screen", "overlay", "recap", "stats", "sheets"):
        page.goto(f"{table.url}/{path}")
        expect(page.locator("body")).to_contain_text(SARAH)
        for written, drawn in page.evaluate(DRAWN):
            assert drawn == written.replace(SARAH, SARAH[::-1]).replace(GATE, GATE[::-1]), path
