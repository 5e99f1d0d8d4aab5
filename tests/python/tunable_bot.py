"""A bot with five options whose best values are known. The further off they are, the likelier it
is to resign. Otherwise it plays at random."""
import json
import math
import random
import sys

BEST = {"a": 0.2, "b": 0.75, "c": 0.5, "d": 0.35, "e": 0.8}

if __name__ == "__main__":
    print("ready", flush=True)
    for line in sys.stdin:
        request = json.loads(line)
        values = [float(request["options"].get(name, best)) for name, best in BEST.items()]
        random.seed(repr([values, request["moves"]]))
        off = math.dist(BEST.values(), values)
        resigns = random.random() < off
        print(json.dumps("resign" if resigns else random.choice(request["legal"])), flush=True)
