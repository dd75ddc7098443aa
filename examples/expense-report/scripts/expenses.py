import argparse
import csv
from collections import defaultdict
from decimal import Decimal


def read_statement(path):
    with open(path, newline="", encoding="utf-8-sig") as file:
        return [{**row, "amount": Decimal(row["amount"])} for row in csv.DictReader(file)]


def summary(args):
    totals = defaultdict(Decimal)
    for row in read_statement(args.statement):
        totals[row[args.by]] += row["amount"]
    for key, total in sorted(totals.items()):
        print(f"{key}: {total}")


def over_limit(args):
    for row in read_statement(args.statement):
        if row["amount"] > args.limit:
            print(f"{row['date']} {row['merchant']}: {row['amount']}")


def main():
    parser = argparse.ArgumentParser(description="Work with a card statement.")
    commands = parser.add_subparsers(required=True)

    totals = commands.add_parser("summary", help="total the statement")
    totals.add_argument("statement")
    totals.add_argument("--by", choices=["category", "merchant", "date"], default="category")
    totals.set_defaults(run=summary)

    limits = commands.add_parser("over-limit", help="list expenses above a limit")
    limits.add_argument("statement")
    limits.add_argument("--limit", type=int, required=True)
    limits.set_defaults(run=over_limit)

    args = parser.parse_args()
    args.run(args)


if __name__ == "__main__":
    main()
