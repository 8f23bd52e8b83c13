title: Revenue
version: 2
industries: [manufacturing, staffing]
instructions: |
  Audit the revenue of {{ client }} for the year ended {{ year_end }}. Establish that it occurred, at the right amounts
  and in the right year. The planning file gives materiality, the accounting policies and this area's test plan.

  In a Result column, report an Exception for any misstatement, however small. Report Unable to test where you have
  established no exception and the outside evidence that the procedure needs is not in the binder.
sheets:
  - include: lead
    with: {accounts: "account like '4%'", tolerance: 1, closed: true}
  - name: Reconciliation
    procedure: >-
      Reconcile the year's invoices to gross revenue, which is accounts 4000 to 4099, as the client recorded it. Here
      revenue is positive. Manual entries are vouched in another workpaper, so propose nothing for them.
    tables:
      - id: reconciliation
        title: Sales journal reconciled
        columns:
          Invoices of the year: money
          Manual entries: {type: money, note: The year's entries to those accounts whose source is Manual.}
          Increase in unbilled: {type: money, note: "Unbilled receivables now, less a year ago; 0 if the company has none."}
          Expected revenue: {type: money, formula: "[Invoices of the year] + [Manual entries] + [Increase in unbilled]"}
          Per trial balance: money
          Difference: {type: money, formula: "[Per trial balance] - [Expected revenue]"}
      - id: quarters
        title: Invoices by quarter
        procedure: By quarter of the fiscal year and invoice date, as recorded.
        key: [Quarter]
        columns:
          Quarter: id
          Invoiced: {type: money, total: true}
        closed: true
        prefill: select 'Q' || range as "Quarter" from range(1, 5)
  - name: Vouching
    procedure: >-
      Recompute each selected invoice from an outsider's proof of what was delivered or approved, at the prices that
      then bound the parties. Trace its payment to the bank. Payment alone does not prove an invoice, and an unpaid one is no exception.
    tables:
      - id: vouched
        title: Invoices vouched
        key: [Invoice]
        columns:
          Invoice: id
          Recorded: {type: money, total: true}
          Quantity proved: {type: number, note: "Units, or regular and overtime hours together."}
          Audited: {type: money, tolerance: 0.02}
          Overstated by: {type: money, tolerance: 0.02, formula: "[Recorded] - [Audited]"}
          Date per bank: {type: date, note: "When the bank credited the customer's payment. Leave it empty if there was none, or the bank took it back."}
          Source: {type: document, note: The proof of delivery or approval.}
          Result: {choice: [Agrees, Exception, Unable to test]}
          Notes: text
        closed: true
        prefill: select invoice as "Invoice" from vouched_sales order by 1
  - name: Cutoff
    procedure: >-
      List everything that the plan's cutoff test covers, and establish from outside evidence how much of each belongs
      to the year. Then review the credit memos raised after year end.
    tables:
      - id: cutoff
        title: Cutoff
        industries: [manufacturing]
        key: [Reference]
        spare_rows: 32
        columns:
          Reference: {type: id, note: The bill of lading's number.}
          Control passed: date
          Recorded in the year: {type: money, note: 0 if it was invoiced after year end.}
          Earned in the year: money
          Overstated by: {type: money, formula: "[Recorded in the year] - [Earned in the year]"}
          Source: document
          Result: {choice: [Agrees, Exception, Unable to test]}
          Notes: text
      - id: cutoff
        title: Cutoff
        industries: [staffing]
        key: [Reference]
        spare_rows: 32
        columns:
          Reference: {type: id, note: The timesheet's number.}
          Hours approved: {type: number, note: "Regular and overtime, for the whole week."}
          Recorded in the year: {type: money, note: "What was invoiced by year end, plus what was accrued as unbilled."}
          Earned in the year: {type: money, tolerance: 0.05}
          Overstated by: {type: money, tolerance: 0.05, formula: "[Recorded in the year] - [Earned in the year]"}
          Source: document
          Result: {choice: [Agrees, Exception, Unable to test]}
          Notes: text
      - id: credits
        title: Later credit memos
        procedure: >-
          List every credit memo dated after year end, other than refunds of placement fees. One that credits an invoice
          of the audited year belongs to that year, and is an exception.
        key: [Credit memo]
        columns:
          Credit memo: id
          Invoice date: {type: date, note: Of the invoice that it credits.}
          Belongs to the year: {type: money, note: "As a positive amount, or 0."}
          Result: {choice: [Agrees, Exception, Unable to test]}
          Notes: text
  - name: Rebates and refunds
    procedure: >-
      {% if industry == 'manufacturing' %}Recompute the rebates of every customer that is owed any, on the
      year's invoices as recorded.{% else %}List, by customer, the placement fees of the year that are due back for a hire
      who has left, and that had not been credited by year end. The client's log of leaving dates is evidence enough.{% endif %} Compare with what the client accrued.
    tables:
      - id: refunds
        title: Owed to customers
        key: [Customer]
        rows_add_up: true
        spare_rows: 10
        columns:
          Customer: name
          Owed: {type: money, total: true, tolerance: 1}
          Accrued: {type: money, total: true}
          Shortfall: {type: money, total: true, tolerance: 1, formula: "[Owed] - [Accrued]"}
  - include: conclusion
    with:
      tolerance: 1
      each: Each invoice is one misstatement, and the accrual for rebates or refunds as a whole is one.
      accounts: >-
        Correct an invoice, or a later credit to one, against 1100 and the revenue account that the invoice was credited
        to; leave cost of sales and unbilled receivables alone. Accrue
        {% if industry == 'manufacturing' %}rebates in 4150 and 2150{% else %}refunds in 4100 and 2155{% endif %}.
      judgmental: Rebates and refunds follow from what was agreed and are factual, so enter 0.
      projected: >-
        What the sample's invoices are overstated by, trivial amounts included, divided by the recorded amount of those
        that you could test, times the year's invoices that were not selected for vouching. Key items take no part.
      untested: The recorded amounts of the invoices marked Unable to test.
