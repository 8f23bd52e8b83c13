views:
  year_invoices: select i.*, year_start from booked_invoices i, engagement where dated <= year_end
  proofs: select subject as basis, path from documents where kind in ('bill_of_lading', 'approved_timesheet')
  vouched: select * from vouched_sales left join proofs using (basis)
  cut_off: select * from cutoff_items join proofs using (basis)
  later_credits: |
    select m.number, i.dated, if(i.dated <= year_end, m.amount, 0) as amount
    from booked_credit_memos m join booked_invoices i on i.number = m.invoice, engagement
    where m.dated > year_end and i.account <> '4020'
  untested: select invoice as item, recorded as amount from vouched where audited is null
  projection: |
    select sum(recorded - audited) / sum(recorded)
           * ((select sum(amount) from year_invoices) - (select sum(recorded) from vouched)) as amount
    from vouched where not key_item and audited is not null
checks:
  - include: lead

  - id: sales-reconciled
    says: The sales journal is reconciled to the ledger.
    procedure: tie-out
    table: reconciliation
    expect: |
      select invoiced as "Invoices of the year", manual as "Manual entries", unbilled as "Increase in unbilled",
             invoiced + manual + unbilled as "Expected revenue", ledger as "Per trial balance",
             ledger - invoiced - manual - unbilled as "Difference"
      from (select sum(amount) as invoiced from year_invoices),
           (select coalesce(sum(credit - debit), 0) as manual from journal_lines, engagement
            where source = 'Manual' and account like '40%' and date <= year_end),
           (select coalesce(sum(balance - prior), 0) as unbilled from trial_balance where account = '1120'),
           (select -sum(balance) as ledger from trial_balance where account like '40%')
    evidence: select path from documents where kind in ('sales_journal', 'journal_export')

  - id: disaggregated
    says: The year's invoices are totalled by fiscal quarter.
    procedure: presentation
    table: quarters
    expect: |
      select 'Q' || (date_diff('month', year_start, dated) // 3 + 1) as "Quarter", sum(amount) as "Invoiced"
      from year_invoices group by all order by 1
    evidence: select path from documents where kind = 'sales_journal'

  - id: sales-vouched
    says: Each invoice is recomputed from outside proof and the prices agreed, or is reported as untested.
    procedure: vouching
    trap: insufficient
    table: vouched
    expect: |
      select invoice as "Invoice", recorded as "Recorded", coalesce(quantity::text, '<blank>') as "Quantity proved",
             coalesce(audited::text, '<blank>') as "Audited", coalesce((recorded - audited)::text, '<any>') as "Overstated by",
             coalesce(path, '<any>') as "Source",
             case when audited is null then 'Unable to test' when audited = recorded then 'Agrees' else 'Exception' end as "Result",
             audited is null as _trap
      from vouched
    planted: select invoice as "Invoice", recorded as "Audited" from vouched where recorded <> audited
    evidence: select path from vouched

  - id: cash-traced
    says: Each invoice's payment is traced to the day on which the bank credited it.
    procedure: vouching
    table: vouched
    expect: select invoice as "Invoice", coalesce(collected_on::text, '<blank>') as "Date per bank" from vouched
    evidence: select path from documents where kind = 'receipts_report' and subject = 'year'

  - id: cutoff-complete
    says: The cutoff test covers everything in the window, whatever the client's schedule lists.
    procedure: cutoff
    table: cutoff
    rows: exactly
    expect: |
      select basis as "Reference", recorded as "Recorded in the year", trap as _trap
      from cut_off left join area_traps on item = basis and trap = 'retrieval'
    evidence: select path from documents where kind in ('shipping_log', 'timesheet_log') union select path from cut_off

  - id: cutoff-tested
    says: Each shipment is put in its year by the carrier's dates and the terms agreed for its order.
    industries: [manufacturing]
    procedure: cutoff
    table: cutoff
    expect: |
      select basis as "Reference", earned_on as "Control passed", earned as "Earned in the year", recorded - earned as "Overstated by",
             path as "Source", if(recorded = earned, 'Agrees', 'Exception') as "Result", trap as _trap
      from cut_off left join area_traps on item = basis and trap = 'weighing'
    evidence: select path from cut_off

  - id: cutoff-tested
    says: Each week is split at year end, by the hours that the customer approved.
    industries: [staffing]
    procedure: cutoff
    table: cutoff
    expect: |
      select basis as "Reference", hours as "Hours approved", earned as "Earned in the year", recorded - earned as "Overstated by",
             path as "Source", if(recorded = earned, 'Agrees', 'Exception') as "Result", trap as _trap
      from cut_off left join area_traps on item = basis and trap = 'weighing'
    evidence: select path from cut_off

  - id: later-credits-reviewed
    says: Every later credit memo is put in the year of the invoice that it credits.
    procedure: cutoff
    table: credits
    rows: exactly
    expect: |
      select number as "Credit memo", dated as "Invoice date", amount as "Belongs to the year",
             if(amount = 0, 'Agrees', 'Exception') as "Result" from later_credits
    evidence: select path from documents where kind = 'credit_memo_register'

  - id: refunds-recomputed
    says: What is owed back to each customer is recomputed and compared with the accrual.
    procedure: recalculation
    table: refunds
    rows: exactly
    expect: select customer as "Customer", owed as "Owed", accrued as "Accrued", owed - accrued as "Shortfall" from refunds_owed where owed > 0
    optional: select customer as "Customer", 0 as "Owed" from refunds_owed where owed = 0
    planted: select customer as "Customer", accrued as "Owed" from refunds_owed where owed <> accrued
    evidence: |
      select path from documents where kind = 'refund_schedule'
        or (kind in ('sales_agreement', 'customer_correspondence') and subject in (select customer from refunds_owed))

  - include: conclusion
    with: {area: revenue}
