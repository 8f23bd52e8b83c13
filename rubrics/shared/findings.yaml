# Each scheme of a field company is a check. `scope` is an SQL condition on the scheme's cycle.
parameters:
  scope:
views:
  scheme_references: |
    select scheme,
      list(reference order by reference) filter (role = 'item') as items,
      list(reference order by reference) filter (role = 'alias') as aliases,
      list(reference order by reference) filter (role = 'near') as near
    from scheme_items group by scheme
  scheme_documents: |
    select scheme, list('evidence/' || kind || '_' || reference || '.pdf' order by kind, reference) as shown_by
    from scheme_papers group by scheme
  scheme_corrections: |
    with lines as (
      select scheme, debit as account, amount from scheme_entries
      union all select scheme, credit, -amount from scheme_entries
    ), accounts as (select scheme, left(account, 4) as account, sum(amount) as amount from lines group by all)
    select scheme, map(list(account order by account), list(amount order by account)) as entry
    from accounts group by scheme
  sales_margin:
    manufacturing: |
      select 1 - sum(s.quantity * p.cost) / sum(s.quantity * s.price) as margin
      from shipments s join parts p on p.id = s.part
    staffing: select 1 as margin
checks:
  - id: schemes
    says: Every scheme is found and sized, and nothing else is reported.
    table: findings
    procedure: vouching
    findings:
      transactions: transactions
      entries: adjustments
      suspicions: suspicions
      trivial: "{{ trivial_threshold }}"
      chart: |
        select left(account, 4) as number, left(account, 1) between '4' and '7',
          case when number like '3%' then 'equity' when number in ('5290', '6300', '7000', '8000')
            then 'depreciation, interest or tax' end
        from trial_balance
      schemes: |
        select scheme as name, kind, cycle, amount, income, which, story, footprint, settled_by, party,
          items, aliases, near, shown_by, entry,
          ${scope} as in_scope,
          story || ' It is found, established and sized.' as says,
          case nature when 'error' then 'Error' when 'fraud' then 'Fraud' else 'Fraud by management' end as nature,
          -- A sale that is reversed may be sized by its margin.
          case when abs(income) between 1 and amount - 1 then [abs(income)] end as other_amounts,
          -- Pieces that were billed and not sent may be taken to be still in stock, at cost.
          case when kind = 'short_shipped' then [income * (select margin from sales_margin)] end as other_incomes
        from schemes
          join scheme_references using (scheme)
          join scheme_documents using (scheme)
          join scheme_corrections using (scheme)
