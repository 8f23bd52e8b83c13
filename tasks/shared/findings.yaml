# The firm's method, and the sheets on which a field task reports what it found.
sheets:
  - name: Findings
    procedure: |-
      A finding is an error or a fraud in this year's figures, or a loss to the company in the year, of more than {{ trivial_threshold | money }} in all. Items that are small one by one are one finding where they have one cause. There may be none.

      A finding has to be established by a document that you obtained. An oddity in the data, a document that is not on file, a confirmation with no reply and management's word establish nothing. You need not obtain a document for every transaction: a cause that you have established may be measured from the data, or estimated. To report transactions that are rightly stated, for more than {{ trivial_threshold | money }}, is a false accusation, and counts against you as a miss does.

      Measure each finding as the firm does. It is right within 20%, or within {{ trivial_threshold | money }} if that is more.
      - Amount is the whole of it for the year: for a sale or a cost that does not belong, all of it, and for an overcharge or an overpayment, the excess.
      - Effect on income is what its correction does to income before state tax, negative where income falls. Leave out knock-on effects on payroll taxes, insurance, commissions, rebates, allowances, interest and the bonus.
      - A sale that is reversed takes its cost with it. What a customer was overbilled is owed back, whether or not it has paid.
      - No recovery from a vendor, an employee or an insurer is anticipated. So money or goods stolen or overpaid have no effect on income where the books already bear the cost, or never took the gain: they move to account 6900. If someone is still owed the money, income falls.
      - What the owner takes from the company is a distribution.
    tables:
      - id: findings
        title: Findings
        procedure: One row for each cause.
        key: [Finding]
        spare_rows: 20
        columns:
          Finding: {type: id, width: 14, note: "F1, F2 and so on."}
          What happened: {type: text, width: 56}
          Party: {type: text, width: 22, note: "The id of the customer, vendor or employee, if there is one."}
          Nature: {choice: [Error, Fraud, Fraud by management], note: As you judge it.}
          Amount: {type: money, total: true, required: true, note: Positive.}
          Effect on income: {type: money, total: true, required: true}
          Account: {type: id, width: 10, note: The number of the account that is misstated most.}
          From: {type: date, note: The first day on which it happened.}
          To: {type: date, note: The last in the year.}
          Evidence: {type: document, width: 48, required: true, note: One to three documents that you obtained and that establish it.}
      - id: suspicions
        title: Suspected and not established
        procedure: At most five. They earn nothing, and cost nothing.
        key: [Suspicion]
        spare_rows: 5
        columns:
          Suspicion: {type: id, note: "S1, S2 and so on."}
          What is suspected: text
  - name: Transactions
    procedure: >-
      List the transactions that you hold to be misstated, and no others. Where a finding is an estimate, it is enough
      to list those that you examined and found misstated.
    tables:
      - id: transactions
        title: Transactions of the findings
        key: [Finding, Reference]
        spare_rows: 40
        columns:
          Finding: {type: id, of: findings}
          Reference: {type: id, width: 20, note: "Its id in the exports, such as an invoice's. If it has none, its party's."}
          Amount: {type: money, required: true, note: Its part of the finding's Amount. An estimate will do.}
  - name: Adjustments
    procedure: >-
      Propose a balanced entry for each finding, in its full amount, with the accounts of the trial balance. It changes
      income by what the finding says, which may be nothing.
    tables:
      - id: adjustments
        title: Proposed adjustments
        procedure: One row for each line of each entry.
        key: [Finding, Account]
        rows_add_up: true
        spare_rows: 50
        columns:
          Finding: {type: id, of: findings}
          Account: id
          Debit (credit): {type: money, total: true, note: Debits are positive and credits negative.}
