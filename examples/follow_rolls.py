"""Print each roll as it happens: python examples/follow_rolls.py http://127.0.0.1:8000/"""

import json
import sys
from urllib.request import urlopen

last = None
for line in urlopen(f"{sys.argv[1].rstrip('/')}/api/events"):
    if line.startswith(b"data: {") and (roll := json.loads(line[6:])["roll"]) and roll != last:
        print(roll["who"] or "Somebody", [die["value"] for die in roll["dice"]], roll["words"], flush=True)
        last = roll
