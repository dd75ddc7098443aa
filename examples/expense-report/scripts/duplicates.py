import sys
from collections import Counter

from expenses import read_statement

if len(sys.argv) != 2:
    sys.exit("Usage: duplicates.py STATEMENT")

charges = Counter((row["date"], row["merchant"], row["amount"]) for row in read_statement(sys.argv[1]))
for (date, merchant, amount), times in charges.items():
    if times > 1:
        print(f"{date} {merchant}: {amount} charged {times} times")
