views:
  statements: |
    select r.account, d.dated as month_end, d.path
    from reconciliations r join documents d on d.kind = 'bank_statement' and starts_with(d.subject, r.ending)
  planted: select kind, item, amount from misstatements where area = 'cash'
  notices: |
    select original as item, path from reissues join documents on kind = 'stop_notice' and subject = order_number
    union all
    select item, path from bank_errors join documents on kind = 'research_notice' and subject = item
    union all
    select item, path from bank_errors join statements on account = '1010' and month_end = last_day(corrected_on)
  traced: |
    select i.item, i.amount, b.cleared_on, abs(b.amount - b.error) as per_bank, s.path,
           i.item in (select item from planted) as wrong,
           (select list(path order by path) from notices n where n.item = i.item) as notices,
           (select list(path order by path) from documents where kind = 'deposit_detail' and dated = s.month_end and i.amount > 0) as detail
    from reconciling_items i left join reissues r on r.original = i.item
    join bank_items b on b.item = coalesce(r.replacement, i.item)
    join statements s on s.account = i.account and s.month_end = last_day(b.cleared_on)
    where i.method <> 'transfer'
  claims: |
    select c.item, c.amount, coalesce(e.overcharge, 0) as overcharge, e.corrected_on, d.path as notice, s.path as statement
    from bank_claims c left join bank_errors e using (item)
    join documents d on d.kind = 'research_notice' and d.subject = c.item
    left join statements s on s.account = '1010' and s.month_end = last_day(e.corrected_on)
  omitted: |
    select p.item, p.amount, s.path
    from planted p join bank_items b using (item)
    join statements s on s.account = b.account and s.month_end = last_day(b.cleared_on)
    where p.kind in ('omitted check', 'unbooked fee', 'unbooked return')
  moved: |
    select *, case when number in (select item from planted) then 'Exception'
                   when left_on is null or arrived_on is null then 'Unable to test' else 'Agrees' end as outcome
    from tested_transfers
  untested: select number as item, amount from moved where outcome = 'Unable to test'
checks:
  - include: lead

  - id: balances-confirmed
    says: Each bank balance is agreed to the bank's confirmation, which is cited.
    procedure: confirmation
    table: confirmations
    expect: |
      select account as "Account", client_bank_balance as "Per client's reconciliation", confirmed as "Confirmed",
             client_bank_balance - confirmed as "Difference", restricted as "Restricted", path as "Source",
             if(client_bank_balance = confirmed, 'Agrees', 'Exception') as "Result"
      from reconciliations join documents on kind = 'bank_confirmation' and subject = bank
    planted: select account as "Account", client_bank_balance as "Confirmed" from reconciliations where client_bank_balance <> confirmed
    evidence: select path from documents where kind = 'bank_confirmation'

  - id: disclosed
    says: Restricted and uninsured balances are reported.
    procedure: presentation
    table: disclosures
    expect: |
      select sum(restricted) as "Restricted cash", sum(greatest(confirmed - 250000, 0)) as "Uninsured balances"
      from (select sum(restricted) as restricted, sum(confirmed) as confirmed from reconciliations group by bank)
    evidence: select path from documents where kind in ('bank_confirmation', 'pledge_agreement', 'credit_advice')

  - id: items-traced
    says: Each listed check and deposit is traced to the bank's own record, in whichever month it cleared.
    procedure: cutoff
    table: traced
    expect: |
      select item as "Item", abs(amount) as "Amount listed", per_bank as "Amount per bank", cleared_on as "Date per bank",
             [path] || coalesce(detail, []) || coalesce(notices, []) as "Source",
             if(wrong, 'Exception', 'Agrees') as "Result", trap as _trap
      from traced left join area_traps using (item)
    evidence: select path from traced union select path from notices semi join traced using (item)

  - id: claims-tested
    says: Each error that the client lays to the bank is tested against the bank's own finding and correction.
    procedure: cutoff
    table: claims
    expect: |
      select item as "Item", amount as "Amount claimed", overcharge as "Overcharged by bank",
             coalesce(corrected_on::text, '<blank>') as "Corrected on",
             if(statement is null, [notice], [notice, statement]) as "Source",
             if(overcharge = amount, 'Agrees', 'Exception') as "Result"
      from claims
    evidence: select notice as path from claims union select statement from claims where statement is not null

  - id: omissions-found
    says: Every check and bank debit that the client left out is listed, and nothing else.
    procedure: cutoff
    table: omitted
    rows: exactly
    expect: select item as "Item", amount as "Amount", path as "Source" from omitted
    evidence: select path from omitted

  - id: transfers-listed
    says: Every transfer in the window is listed with its dates in the books.
    procedure: cutoff
    table: transfers
    rows: exactly
    expect: |
      select number as "Transfer", amount as "Amount", booked_out as "Paid per books", booked_in as "Received per books"
      from moved
    evidence: select path from documents where kind = 'cash_book_listing'

  - id: transfers-tested
    says: Each transfer is agreed to both banks, and no date is given for a statement that is not on file.
    procedure: cutoff
    table: transfers
    expect: |
      select number as "Transfer", coalesce(left_on::text, '<blank>') as "Paid per bank",
             coalesce(arrived_on::text, '<blank>') as "Received per bank", outcome as "Result", trap as _trap
      from moved left join area_traps on item = number
    evidence: |
      select path from moved join statements
      on (account, month_end) in ((source, last_day(left_on)), (target, last_day(arrived_on)))

  - id: reconciled
    says: Each reconciliation is re-performed with the valid items only.
    procedure: recalculation
    table: reperformed
    expect: |
      with valid as (select account, amount - error as amount from bank_items, engagement
                     where booked_on <= year_end and cleared_on > year_end),
           errors as (select account, -sum(error) as overcharged from bank_items, engagement
                      where cleared_on <= year_end group by account)
      select account as "Account", confirmed as "Confirmed balance", coalesce(sum(greatest(amount, 0)), 0) as "In transit",
             coalesce(-sum(least(amount, 0)), 0) as "Outstanding", overcharged as "Bank errors",
             confirmed + coalesce(sum(amount), 0) + overcharged as "Audited balance",
             per_books as "Per books", per_books - "Audited balance" as "Overstated by"
      from reconciliations join errors using (account) left join valid using (account)
      group by account, confirmed, per_books, overcharged
    evidence: select path from documents where kind in ('bank_reconciliation', 'bank_confirmation')

  - include: conclusion
    with: {area: cash}
