title: Debt
version: 2
industries: [manufacturing, staffing]
instructions: |
  Audit the borrowings of {{ client }} at {{ year_end }}. Establish what is owed, what it cost, and whether it is
  rightly classified. Work from the loan documents as they stood for each month. The planning file gives materiality
  and the accounting policies. Outside the lead schedule and the adjustments, amounts are positive.
sheets:
  - include: lead
    with: {accounts: "account in ('2140', '2300', '2400', '2500', '2550', '7000')", tolerance: 2, closed: true}
  - name: Balances
    procedure: Roll each loan's principal through the year, and agree it to its lender's confirmation.
    tables:
      - id: roll
        title: Loans rolled forward
        key: [Loan]
        columns:
          Loan: id
          Opening: {type: money, total: true}
          Borrowed: {type: money, total: true}
          Repaid: {type: money, total: true}
          Closing: {type: money, total: true, formula: "[Opening] + [Borrowed] - [Repaid]"}
          Confirmed: {type: money, total: true}
          Source: {type: document, note: The confirmation.}
          Result: {choice: [Agrees, Exception, Unable to test], note: Whether the principal in the books is confirmed.}
          Notes: text
        closed: true
        prefill: select loan as "Loan" from loan_positions
  - name: Interest
    procedure: Recompute interest and issuance costs from the agreements, and compare interest with what the client recorded.
    tables:
      - id: months
        title: Term loan by month
        key: [Month ended]
        columns:
          Month ended: date
          Principal: {type: money, tolerance: 1, note: That bore the month's interest.}
          Rate: {type: percent, note: On the month's last day.}
          Interest: {type: money, tolerance: 1, total: true}
        closed: true
        prefill: |
          select period_end as "Month ended" from installments join loans on number = loan, engagement
          where name = 'Term loan' and period_end between year_start and year_end order by 1
      - id: interest
        title: Interest recomputed
        key: [Loan]
        columns:
          Loan: id
          Interest: {type: money, tolerance: 2, total: true, note: "For the year, before the amortization of issuance costs."}
          Recorded interest: {type: money, total: true}
          Understated by: {type: money, tolerance: 2, formula: "[Interest] - [Recorded interest]"}
          Accrued: {type: money, tolerance: 2, total: true, note: Unpaid at year end.}
          Recorded accrual: {type: money, total: true, note: Negative if the client's balance is a debit.}
          Costs amortized: {type: money, tolerance: 2, note: "In the year. Each month counts from the month of funding."}
          Costs unamortized: {type: money, tolerance: 2, note: At year end.}
        closed: true
        prefill: select loan as "Loan" from loan_positions
  - name: Covenants
    procedure: Recompute the term loan's covenants by the agreement's own definitions, against the limits in force at year end.
    tables:
      - id: inputs
        title: Covenant inputs
        columns:
          EBITDA: {type: money, tolerance: 1}
          Debt service: {type: money, tolerance: 1}
          Funded debt: {type: money, tolerance: 1}
      - id: covenants
        title: Covenants tested
        key: [Covenant]
        columns:
          Covenant: {type: text, width: 26}
          Actual: {type: number, tolerance: 0.006, width: 16, note: "A ratio to at least two decimals, or dollars and cents."}
          Required: {type: number, width: 16}
          Result: {choice: [In compliance, Breach, Unable to test]}
          Notes: text
        closed: true
        prefill: [{Covenant: Debt service coverage}, {Covenant: Leverage}, {Covenant: Net worth}]
      - id: waiver
        title: Waiver
        columns:
          Waiver of any breach:
            choice: [Not needed, Evidenced, Lapses too soon, Not evidenced]
            note: Only the lender's own letter is evidence. It lapses too soon if it does not keep the loan long-term.
  - name: Presentation
    procedure: >-
      Classify each loan's principal. A loan that its lender can demand because of a breach, now or within twelve months
      of year end, is current in full. Do not anticipate next year's tests. Then schedule the maturities of the two installment loans by their agreements, whatever the
      covenants show.
    tables:
      - id: classification
        title: Classification
        key: [Loan]
        columns:
          Loan: id
          Current: {type: money, tolerance: 2, total: true}
          Shown as current: {type: money, total: true}
          To reclassify: {type: money, tolerance: 2, formula: "[Current] - [Shown as current]"}
        closed: true
        prefill: select loan as "Loan" from loan_positions
      - id: maturities
        title: Maturities
        key: [Fiscal year]
        columns:
          Fiscal year: {type: text, note: Year 1 is the twelve months after year end.}
          Principal due: {type: money, tolerance: 2, total: true}
        closed: true
        prefill: select if(range = 6, 'Thereafter', 'Year ' || range) as "Fiscal year" from range(1, 7)
  - include: conclusion
    with:
      tolerance: 2
      each: For each loan, its interest is one misstatement and its classification is another.
      accounts: Correct interest in 7000 and 2140, and classification in 2500 and 2400. Leave issuance costs where they are.
      untested: A waiver that is not evidenced counts as no waiver, and is not an untested amount. Give the principal of any loan marked Unable to test, or 0.
