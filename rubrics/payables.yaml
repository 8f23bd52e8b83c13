views:
  searched: |
    select s.*, (select list(path) from documents where (kind, subject) in (('vendor_invoice', invoice), ('freight_bill', purchase_order),
                                                          ('purchase_order', purchase_order))) as papers
    from searched_invoices s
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
             if(on_file, owed::text, '<blank>') as "Owed at year end", coalesce(papers, ['<any>']) as "Source", trap as _trap
      from searched left join area_traps on item = invoice and trap <> 'retrieval'
    planted: select invoice as "Invoice", recorded as "Owed at year end" from searched where owed <> recorded
    evidence: select papers from searched

  - id: liabilities-compared
    says: What was owed is compared with what any of the three accounts holds.
    procedure: vouching
    table: search
    expect: |
      select invoice as "Invoice", if(on_file, recorded::text, '<any>') as "Recorded at year end",
             if(on_file, (owed - recorded)::text, '<any>') as "Unrecorded",
             case when not on_file then 'Unable to test' when owed = recorded then 'Agrees' else 'Exception' end as "Result"
      from searched
    evidence: select path from documents where kind in ('payables_aging', 'uninvoiced_listing', 'accrual_listing')

  - id: statements-reconciled
    says: Each vendor's statement is reconciled to the aging.
    procedure: confirmation
    table: statements
    expect: |
      select vendor as "Vendor", per_statement as "Per statement", payments_in_transit as "Payments in transit",
             not_on_aging as "Not yet on the aging", per_aging as "Per aging",
             per_aging - per_statement + payments_in_transit + not_on_aging as "Aging overstated by", path as "Source",
             if("Aging overstated by" = 0, 'Agrees', 'Exception') as "Result"
      from vendor_accounts join documents on kind = 'vendor_statement' and subject = vendor
    evidence: select path from documents where kind = 'vendor_statement'

  - include: conclusion
    with: {area: payables}
