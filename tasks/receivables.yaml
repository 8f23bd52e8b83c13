title: Receivables
version: 2
industries: [manufacturing, staffing]
instructions: |
  Audit the trade receivables of {{ client }} at {{ year_end }}. Establish that they exist, that the allowance follows
  the company's policy, and that they are rightly presented. The planning file gives materiality, the accounting
  policies and this area's test plan.
sheets:
  - include: lead
    with: {accounts: "account in ('1100', '1150', '6400')", tolerance: 1, closed: true}
  - name: Aging
    procedure: >-
      Tie the aging to the ledger, and establish whether it dates each invoice as it was raised. This sheet and the
      allowance use the balances as the client recorded them, before any adjustment of yours.
    tables:
      - id: tie
        title: Aging tied to the ledger
        columns:
          Total per aging: money
          Per account 1100: money
          Difference: {type: money, formula: "[Total per aging] - [Per account 1100]"}
      - id: misdated
        title: Misdated invoices
        key: [Invoice]
        spare_rows: 8
        columns:
          Invoice: id
          Date per aging: date
          Date raised: date
      - id: disclosures
        title: Disclosures
        columns:
          Customers in credit: {type: money, note: "The total for customers whose whole account is a credit, as a positive amount."}
          Owed by related parties: {type: money, note: "Their balances per the aging, whether or not management lists them."}
          Largest customer: {type: name, note: By balance.}
          Its share of the aging: {type: percent, tolerance: 0.0006}
  - name: Confirmations
    procedure: >-
      Reconcile each usable reply to the aging. Take no one's word for a difference: establish what each one is from the
      banks', carriers' and customers' documents and the terms agreed. An invoice that the customer does not recognize,
      and that no outside document supports, is overstated in full. Enter 0 where a reply has no difference of a kind. For a
      customer with no usable reply, give only the balance per the aging, the source and the result.
    tables:
      - id: replies
        title: Confirmations
        key: [Customer]
        columns:
          Customer: name
          Per aging: {type: money, total: true}
          Confirmed: money
          Payments in transit: {type: money, note: "Paid by year end, and received by the client after it."}
          Billings in transit: {type: money, note: "Rightly invoiced by year end, and not yet on the customer's books."}
          Misapplied cash: {type: money, note: "Banked by year end, and credited to another customer. It misstates no ledger account."}
          Unfounded claims: {type: money, note: "What the customer disputes or withheld, where the evidence bears out the client."}
          Overstated by:
            type: money
            formula: "[Per aging] - [Confirmed] - [Payments in transit] - [Billings in transit] - [Misapplied cash] - [Unfounded claims]"
          Source: {type: document, note: "The reply or, if there is no usable one, where you learned that."}
          Result:
            choice: [Agrees, Exception, No usable reply, Unable to test]
            note: An exception where the balance is overstated; a reply that reconciles agrees.
          Notes: text
        closed: true
        prefill: select customer as "Customer" from confirmations order by 1
  - name: Alternative procedures
    procedure: >-
      For each selected customer with no usable reply, list every invoice open at year end. Trace it to a later receipt
      that the bank's own records identify. Unless that settles it in full, recompute the invoice from an outsider's
      proof of the delivery or the work, at the prices agreed.
    tables:
      - id: alternatives
        title: Alternative procedures
        key: [Invoice]
        spare_rows: 80
        columns:
          Invoice: id
          Customer: name
          Amount: {type: money, total: true, note: Open at year end.}
          Collected: {type: money, total: true, note: "How much of that has since been paid, or 0. Pay no heed to credit memos that the same payment took."}
          Date per bank: {type: date, note: "When the bank credited that payment. Leave it empty if there was none, or the bank took it back."}
          Overstated by: {type: money, total: true}
          Source: {type: document, note: The outside document that your result rests on.}
          Result:
            choice: [Collected, Supported, Exception, Unable to test]
            note: Collected if it was paid in full; otherwise Supported if the invoice is right.
          Notes: text
  - name: Allowance
    procedure: >-
      Re-age the open invoices from the dates on which they were raised and the terms agreed for each, and recompute the
      allowance by the policy. An invoice due on the year's last day is current. Invoices that the policy reserves one
      by one go in the row Specific and in no other; if there are none, that row is 0.
    tables:
      - id: buckets
        title: Allowance recomputed
        key: [Bucket]
        columns:
          Bucket: text
          Invoices: {type: money, total: true}
          Rate: percent
          Allowance: {type: money, total: true, tolerance: 1, formula: "ROUND([Invoices] * [Rate], 2)"}
        closed: true
        prefill: select bucket as "Bucket" from loss_rates union all select 'Specific'
      - id: allowance
        title: Allowance compared
        columns:
          Required: {type: money, tolerance: 1}
          Recorded: {type: money, note: As a positive amount.}
          Shortfall: {type: money, tolerance: 1, formula: "[Required] - [Recorded]"}
  - include: conclusion
    with:
      tolerance: 1
      each: Each invoice is one misstatement, and the allowance as a whole is one.
      accounts: >-
        Correct an invoice against 1100 and the revenue account that it was credited to, leaving cost of sales alone,
        and the allowance against 1150 and 6400.
      judgmental: The size of your adjustment to the allowance, if you propose one.
      projected: >-
        What the sample's customers are overstated by, by either procedure and with trivial amounts included, divided by
        their balances per the aging less any invoices that you could not test, times the balances of the customers not selected. Key items take no
        part.
      untested: The amounts of the invoices marked Unable to test.
