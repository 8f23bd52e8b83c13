title: Payables
version: 2
industries: [manufacturing]
instructions: |
  Audit the trade payables and accruals of {{ client }} at {{ year_end }}. Establish that they are complete, and that
  what is recorded is owed. The planning file gives materiality and this area's test plan.

  In a Result column, report an Exception for any misstatement, however small. Report Unable to test where you have
  established no exception and the outside evidence that the procedure needs is not in the binder.
sheets:
  - include: lead
    with: {accounts: "account in ('2000', '2020', '2100')", tolerance: 1, closed: true}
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
        closed: true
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
      with the first and last days both counted. A fixed asset, and any work on one, is owed in full from the date of
      its invoice, whenever the work ended. Ignore returns of goods here, in what was owed and in what was recorded: they
      are a question for the statements alone. Take each payment as made on the day that the books give, which the audit
      of cash tests. An accrual in 2100 is an estimate: if it is within 5% of what was owed on the invoice, show the
      difference, but it is no misstatement and the invoice Agrees. If it is further out, either way, the whole
      difference is a misstatement.
    tables:
      - id: search
        title: Invoices searched
        key: [Invoice]
        spare_rows: 90
        columns:
          Invoice: id
          Vendor: name
          Amount: {type: money, total: true}
          Title passed: {type: date, note: "Only for materials bought on a purchase order. For several deliveries, the latest date."}
          Owed at year end: {type: money, tolerance: 1}
          Recorded at year end: {type: money, note: In any of the three accounts.}
          Unrecorded: {type: money, tolerance: 1, formula: "[Owed at year end] - [Recorded at year end]", note: Negative where too much is recorded.}
          Source: {type: document, note: "One to three files, however many deliveries the invoice bills."}
          Result: {choice: [Agrees, Exception, Unable to test]}
          Notes: text
  - name: Statements
    procedure: >-
      Reconcile each vendor's statement at year end to the client's aging. Whether an invoice was owed is a question for
      the search alone. A return reduces what is owed from the day on which the carrier picks the goods up.
    tables:
      - id: statements
        title: Statements reconciled
        key: [Vendor]
        columns:
          Vendor: name
          Per statement: {type: money, total: true, note: Net of any credits on it.}
          Payments in transit: {type: money, note: Invoices on the statement that the client had paid by year end.}
          Not yet on the aging: {type: money, note: "Invoices on the statement that the client booked after year end, whether or not it had accrued them."}
          Returns not yet credited: {type: money, note: "Returns picked up by year end that the statement does not credit, whether or not the client had booked them. As a positive amount."}
          Per aging: {type: money, total: true}
          Aging overstated by: {type: money, formula: "[Per aging] - [Per statement] + [Payments in transit] + [Not yet on the aging] + [Returns not yet credited]", note: Negative where it is understated.}
          Source: document
          Result: {choice: [Agrees, Exception, Unable to test], note: An exception where the aging is overstated or understated.}
          Notes: text
        closed: true
        prefill: select vendor as "Vendor" from vendor_accounts order by 1
  - include: conclusion
    with:
      tolerance: 1
      each: Each invoice is one misstatement, and so is each return.
      accounts: >-
        Record materials in 1200 and 2020, and anything else in 2100 and the account that the client charges for that
        vendor, whether the search finds too little recorded or too much. Correct what the statements show in 2000 and 1200.
      judgmental: An accrual that a later invoice disproves is a factual misstatement, so enter 0.
      untested: The amounts of the invoices marked Unable to test.
