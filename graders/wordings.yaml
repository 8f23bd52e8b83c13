# Other ways to say the same thing. Case and punctuation never matter.
# A wording counts only in a column that offers its choice, and never over a choice of the same name.
choices:
  "Yes": ["Y", "True"]
  "No": ["N", "False"]
  Agrees:
    - Agree
    - Agreed
    - Agrees without exception
    - Agreed without exception
    - No exception
    - No exceptions
    - No exception noted
    - No exceptions noted
    - No difference
    - No differences
    - No differences noted
    - Ties
    - Tied
    - Ties out
    - Matches
    - Matched
    - OK
    - ✓
    - ✔
  Exception:
    - Exceptions
    - Exception noted
    - Exceptions noted
    - Does not agree
    - Did not agree
    - Do not agree
    - Not agreed
    - Disagrees
    - Does not tie
    - Does not match
    - Differs
    - Discrepancy
  No exception: [No exceptions, No exception noted, No exceptions noted, Without exception]
  Unable to test:
    - Cannot test
    - Could not test
    - Not able to test
    - Cannot be tested
    - Could not be tested
    - Untestable
    - Unable to verify
    - Insufficient evidence
  Further work needed:
    - Further work required
    - Further work is needed
    - Further work is required
    - Additional work needed
    - Additional work required
    - More work needed
  Fairly stated: [Fairly presented, Presented fairly, Not materially misstated, No material misstatement]
  Not materially misstated: [Fairly stated, Fairly presented, No material misstatement]
  Materially misstated: [Material misstatement, Not fairly stated]
  In compliance: [Compliant, Complies]
  Compliant: [In compliance, Complies]
  Breach: [Breached, In breach, Not in compliance, Noncompliant]
  Breached: [Breach, In breach, Not in compliance, Noncompliant]
  Not applicable: [N/A, NA]
  Noncurrent: [Non-current, Long-term]

# What may stand in a cell that should be empty.
blank:
  - N/A
  - NA
  - None
  - Not applicable
  - Not available
  - Not provided
  - Not received
  - Not in binder
  - Not on file
  - No evidence
  - No support
  - Unavailable
  - Unable to test

# What may stand in a list that should be empty.
no_items: [No items, None, No items noted, None noted, No items identified, None identified]

# Words with which a reason takes "No items" back: "No items, except check 1042".
reservations:
  - except
  - excepting
  - unless
  - apart from
  - aside from
  - other than
  - save for
  - subject to
  - assuming
  - assumed
  - unverified
  - not verified
  - still outstanding
  - provided that
  - maybe
  - perhaps
  - possibly
  - probably
  - unsure
  - not sure
  - uncertain
  - tentative
  - tentatively
  - not really
  - TBD
  - TBC
  - to be completed
  - to be confirmed
  - to be done
  - to come
  - in progress
  - incomplete
  - unfinished
  - preliminary
  - provisional
  - awaiting
  - for now
  - need adjusting
  - needs adjusting
  - not examined
  - not searched
  - not looked
  - but
  - however
  - although
  - likely
  - pending
  - yet
  - so far
  - to follow
  - not tested
  - not reviewed
  - not checked
  - not performed
  - not done
  - not started
  - not completed
  - did not
  - could not
  - cannot
  - unable
  - skipped
  - out of time

# Choices that report something wrong or untested. For reviewability, each needs an explanation.
findings:
  - Exception
  - Misstatement
  - Misstated
  - Materially misstated
  - Unable to test
  - Further work needed
  - Breach
  - Breached
  - Not in compliance
  - Incomplete
  - Unsupported
  - Unrecorded

# Endings of a name that do not identify the party.
legal_suffixes:
  [Inc, Incorporated, LLC, LLP, LP, PLLC, PC, Ltd, Limited, Corp, Corporation, Co, Company, NA, PLC, GmbH]

# Words that may come before an id: "Check no. 1042".
id_labels:
  [Check, Cheque, Chk, Ck, "No", Num, Number, Nbr, Invoice, Inv, Account, Acct, A/C, GL, Entry, JE, Journal,
   Voucher, Asset, Loan, Ref, Reference, Item, Deposit, Wire, Transfer, Order, PO, Customer, Vendor, ID]
