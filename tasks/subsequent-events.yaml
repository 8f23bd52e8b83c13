title: Subsequent events
version: 2
industries: [manufacturing, staffing]
instructions: |
  Review the events after the year end of {{ client }}, {{ year_end }}. The company numbers each legal, insurance or
  business matter (M-123). Customers' failures belong to the receivables workpaper, and journal vouchers to journal
  entry testing. The planning file gives materiality.
sheets:
  - include: lead
    with: {accounts: "account in ('2160', '6410')", closed: true}
  - name: Matters
    procedure: >-
      List every numbered matter that was concluded after year end, wherever the binder mentions it, and establish its
      facts from an outsider's report. A loss whose cause arose by year end is recognized, at the amount fixed since.
      Any other matter is disclosed if its amount reaches performance materiality, and otherwise needs neither.
    tables:
      - id: matters
        title: Matters reviewed
        key: [Matter]
        spare_rows: 18
        columns:
          Matter: id
          Cause arose: date
          Amount fixed: money
          Treatment: {choice: [Recognize, Disclose, Neither, Unable to test]}
          Should be accrued: money
          Accrued: {type: money, note: "By the client, at year end."}
          Shortfall: {type: money, formula: "[Should be accrued] - [Accrued]"}
          Source: document
          Notes: text
  - include: conclusion
    with:
      each: Each matter is one misstatement.
      accounts: Use 6410 and 2160.
      judgmental: Each amount has been fixed and is no longer an estimate, so enter 0.
      untested: Management's figures for the matters marked Unable to test.
