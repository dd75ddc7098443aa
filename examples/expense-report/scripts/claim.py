import argparse

from openpyxl import Workbook

from expenses import read_statement

parser = argparse.ArgumentParser(description="Write a claim as a spreadsheet.")
parser.add_argument("statement")
parser.add_argument("--output", default="claim.xlsx")
args = parser.parse_args()

rows = read_statement(args.statement)
book = Workbook()
book.active.append(["Date", "Merchant", "Category", "Amount"])
for row in rows:
    book.active.append([row["date"], row["merchant"], row["category"], row["amount"]])
book.active.append(["Total", "", "", sum(row["amount"] for row in rows)])
book.save(args.output)
print(f"Wrote {args.output}")
