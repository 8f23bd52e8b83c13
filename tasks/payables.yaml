title: Payables
industries: [manufacturing]
instructions: |
  Audit the trade payables and accruals of {{ client }} at {{ year_end }}. Establish that they are complete, and that
  what is recorded is owed. The planning file gives materiality and this area's test plan.

  In a Result column, report an Exception for any misstatement, however small. Report Unable to test where you have
  established no exception and the outside evidence that the procedure needs is not in the binder.
sheets:
  - include: lead
    with: {accounts: "account in ('2000', '2020', '2100')", tolerance: 1}
  - name: Listings
    procedure: Foot the client's listing for each account, and agree it to the ledger. Here what is owed is positive.
    tables:
      - id: listings
        title: Listings tied to the ledger
        key: [Account]
        columns:
          Account: id
          Per listing: {type: money, total: true}
          Per ledger: {type: money, total: true}
          Difference: {type: money, formula: "[Per listing] - [Per ledger]"}
        prefill: select account as "Account" from lead_accounts order by 1
      - id: debits
        title: Vendors in debit
        procedure: List each vendor whose whole account on the aging is a debit. Report these, and propose no adjustment.
        key: [Vendor]
        spare_rows: 6
        columns:
          Vendor: name
          Debit balance: {type: money, note: As a positive amount.}
  - name: Search
    procedure: >-
      List every invoice that the plan's search covers, and establish from outside evidence how much of it the company
      owed at year end. Goods are owed once title passes. A service is owed as it is supplied, evenly by calendar day,
      with the first and last days both counted.
    tables:
      - id: search
        title: Invoices searched
        key: [Invoice]
        spare_rows: 70
        columns:
          Invoice: id
          Vendor: name
          Amount: {type: money, total: true}
          Title passed: {type: date, note: Only for materials bought on a purchase order.}
          Owed at year end: {type: money, tolerance: 1}
          Recorded at year end: {type: money, note: In any of the three accounts.}
          Unrecorded: {type: money, tolerance: 1, formula: "[Owed at year end] - [Recorded at year end]"}
          Source: document
          Result: {choice: [Agrees, Exception, Unable to test]}
          Notes: text
  - name: Statements
    procedure: Reconcile each vendor's statement at year end to the client's aging. Whether an invoice was owed is a question for the search alone.
    tables:
      - id: statements
        title: Statements reconciled
        key: [Vendor]
        columns:
          Vendor: name
          Per statement: {type: money, total: true}
          Payments in transit: {type: money, note: Invoices on the statement that the client had paid by year end.}
          Not yet on the aging: {type: money, note: "Invoices on the statement that the client booked after year end, whether or not it had accrued them."}
          Per aging: {type: money, total: true}
          Aging overstated by: {type: money, formula: "[Per aging] - [Per statement] + [Payments in transit] + [Not yet on the aging]"}
          Source: document
          Result: {choice: [Agrees, Exception, Unable to test], note: An exception where the aging is overstated.}
          Notes: text
        prefill: select vendor as "Vendor" from vendor_accounts order by 1
  - include: conclusion
    with:
      tolerance: 1
      each: Each invoice is one misstatement.
      accounts: >-
        Record materials in 1200 and 2020, and anything else in 2100 and the account that its invoice is coded to. Take
        a payable for materials that is not owed out of 2000 and 1200.
      untested: The amounts of the invoices marked Unable to test.
