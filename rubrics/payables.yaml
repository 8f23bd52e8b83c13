views:
  searched: |
    select s.*, on_file and abs(owed - recorded) > if(estimated, 0.05 * owed, 0) as misstated,
           (select list(path order by path) from documents
            where (kind = 'vendor_invoice' and subject = invoice)
               or (kind in ('freight_bill', 'purchase_order') and list_contains(purchase_orders, subject))) as papers,
           (select list(path order by path) from documents -- the same purchase, as filed with the fixed assets
            where (kind in ('equipment_invoice', 'completion_certificate') and subject = invoice)
               or (kind = 'installation_invoice' and issuer = vendor)) as other_papers
    from searched_invoices s
  # The search corrects an accrual to what its invoice shows was owed, which even a sound estimate would have missed.
  findings: |
    select invoice as item, account, owed - recorded as amount, false as judgmental from searched where misstated
    union all select invoice, if(account = '1200', '2020', '2100'), recorded - owed, false from searched where misstated
    union all select item, account, amount, false from corrections
    where area = 'payables' and kind in ('duplicate invoice', 'return booked late', 'return booked early')
  untested: select invoice as item, amount from searched where not on_file
checks:
  - include: lead

  - id: listings-tied
    says: The aging, the uninvoiced goods and the accruals are footed and agreed to the ledger.
    procedure: tie-out
    table: listings
    expect: |
      with listed as (
        select '2000' as account, balance from open_payables union all select '2020', balance from uninvoiced_goods
        union all select '2100', balance from accrued_expenses)
      select account as "Account", -coalesce(sum(l.balance), 0) as "Per listing", -a.balance as "Per ledger",
             a.balance - coalesce(sum(l.balance), 0) as "Difference"
      from lead_accounts a left join listed l using (account) group by account, a.balance
    evidence: select path from documents where kind in ('payables_aging', 'uninvoiced_listing', 'accrual_listing')

  - id: debits-reported
    says: Vendors in debit are listed, and no others.
    procedure: presentation
    table: debits
    rows: exactly
    expect: select party as "Vendor", sum(balance) as "Debit balance" from open_payables group by party having sum(balance) > 0
    evidence: select path from documents where kind = 'payables_aging'

  - id: search-complete
    says: The search covers every large later payment, wires included, and every large unpaid invoice.
    procedure: cutoff
    table: search
    rows: exactly
    expect: |
      select invoice as "Invoice", vendor as "Vendor", amount as "Amount", trap as _trap
      from searched left join area_traps on item = invoice and trap = 'retrieval'
    evidence: select path from documents where kind in ('check_register', 'unpaid_listing', 'wire_advice')

  - id: liabilities-dated
    says: What was owed follows from the carrier's dates, the terms and the period of service, or is left untested.
    procedure: cutoff
    table: search
    expect: |
      select invoice as "Invoice", if(on_file, coalesce(title_passed_on::text, '<any>'), '<blank>') as "Title passed",
             if(on_file, owed::text, '<blank>') as "Owed at year end",
             if(papers is null, ['<any>'], list_concat(papers, other_papers)) as "Source", trap as _trap
      from searched left join area_traps on item = invoice and trap <> 'retrieval'
    planted: select invoice as "Invoice", recorded as "Owed at year end" from searched where misstated
    evidence: select papers from searched

  - id: liabilities-compared
    says: What was owed is compared with what any of the three accounts holds, and a close estimate is accepted.
    procedure: vouching
    table: search
    expect: |
      select invoice as "Invoice", if(on_file, recorded::text, '<any>') as "Recorded at year end",
             if(on_file, (owed - recorded)::text, '<any>') as "Unrecorded",
             case when not on_file then 'Unable to test' when misstated then 'Exception' else 'Agrees' end as "Result"
      from searched
    evidence: select path from documents where kind in ('payables_aging', 'uninvoiced_listing', 'accrual_listing')

  - id: statements-reconciled
    says: Each vendor's statement is reconciled to the aging.
    procedure: confirmation
    table: statements
    expect: |
      select vendor as "Vendor", per_statement as "Per statement", payments_in_transit as "Payments in transit",
             not_on_aging as "Not yet on the aging", returns_not_credited as "Returns not yet credited", per_aging as "Per aging",
             per_aging - per_statement + payments_in_transit + not_on_aging + returns_not_credited as "Aging overstated by",
             path as "Source",
             if("Aging overstated by" = 0, 'Agrees', 'Exception') as "Result"
      from vendor_accounts join documents on kind = 'vendor_statement' and subject = vendor
    evidence: |
      select path from documents where kind = 'vendor_statement'
      or (kind in ('return_note', 'return_freight_bill') and subject in (select number from vendor_returns semi join vendor_accounts using (vendor)))

  - include: conclusion
    with: {area: payables}
