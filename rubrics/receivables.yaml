views:
  reconciled: |
    select customer, key_item, route, balance, confirmed,
           coalesce(sum(amount) filter (nature = 'payment in transit'), 0) as payments,
           coalesce(sum(amount) filter (nature = 'billing in transit'), 0) as billings,
           coalesce(sum(amount) filter (nature = 'misapplied cash'), 0) as misapplied,
           coalesce(sum(amount) filter (nature = 'unfounded claim'), 0) as unfounded,
           coalesce(sum(amount) filter (nature in ('fictitious', 'overbilled')), 0) as overstated
    from confirmations left join reply_differences using (customer) group by all
  proofs: select subject as basis, path from documents where kind in ('bill_of_lading', 'approved_timesheet', 'placement_confirmation')
  followed_up: |
    select a.*, case when collected < amount then proofs.path else d.path end as source
    from alternatives a left join proofs using (basis)
    left join documents d on d.dated = last_day(collected_on) and if(in_a_deposit, d.kind = 'deposit_detail',
      d.kind = 'bank_statement' and d.subject[:4] = (select ending from reconciliations where account = '1010'))
  bucketed: |
    with rates as (select bucket, rate from loss_rates union all select 'Specific', round(1 - recovery, 4) from customer_failure),
    invoices as (
      select if(a.customer = f.customer and cause_arose_on <= year_end, 'Specific', bucket) as bucket, balance
      from aged_receivables a, customer_failure f, engagement where balance > 0)
    select bucket, rate, coalesce(sum(balance), 0) as invoices, round(coalesce(sum(balance), 0) * rate::decimal(9, 4), 2) as allowance
    from rates left join invoices using (bucket) group by bucket, rate
  allowance: |
    select *, required - recorded as shortfall
    from (select sum(allowance) as required from bucketed), (select -balance as recorded from trial_balance where account = '1150')
  owed: select customer, sum(balance) as balance from aged_receivables group by all
  findings: |
    select item, account, amount, false as judgmental from corrections
    where area = 'receivables' and kind in ('fictitious invoice', 'overbilled invoice')
    union all select 'allowance', unnest(['6400', '1150']), unnest([shortfall, -shortfall]), true from allowance
  untested: select invoice as item, customer, amount from followed_up where source is null
  projection: |
    select (sum(overstated) + (select coalesce(sum(overstated), 0) from followed_up join confirmations using (customer) where not key_item))
           / (sum(balance) - (select coalesce(sum(amount), 0) from untested join confirmations using (customer) where not key_item))
           * (select sum(balance) from owed anti join confirmations using (customer)) as amount
    from reconciled where not key_item
checks:
  - include: lead

  - id: aging-tied
    says: The aging is footed and agreed to the ledger.
    procedure: tie-out
    table: tie
    expect: |
      select total as "Total per aging", balance as "Per account 1100", total - balance as "Difference"
      from (select sum(balance) as total from owed), trial_balance where account = '1100'
    evidence: select path from documents where kind = 'receivables_aging'

  - id: dates-tested
    says: Every invoice that the aging misdates is listed, and no other.
    procedure: recalculation
    table: misdated
    rows: exactly
    expect: select item as "Invoice", shown_date as "Date per aging", dated as "Date raised" from aged_receivables where dated <> shown_date
    evidence: select path from documents where kind in ('receivables_aging', 'sales_journal')

  - id: disclosed
    says: Credit balances, related parties and concentration are reported.
    procedure: presentation
    table: disclosures
    expect: |
      select -sum(least(balance, 0)) as "Customers in credit",
             coalesce(sum(balance) filter (customer in (select customer from declared_interests where related)), 0) as "Owed by related parties",
             arg_max(customer, balance) as "Largest customer", max(balance) / sum(balance) as "Its share of the aging"
      from owed
    evidence: select path from documents where kind in ('receivables_aging', 'related_party_list', 'interest_questionnaire')

  - id: replies-reconciled
    says: Each reply is reconciled, and each difference is classed by the evidence.
    procedure: confirmation
    table: replies
    expect: |
      select customer as "Customer", balance as "Per aging", confirmed as "Confirmed", payments as "Payments in transit",
             billings as "Billings in transit", misapplied as "Misapplied cash", unfounded as "Unfounded claims",
             overstated as "Overstated by", path as "Source",
             case when overstated > 0 then ['Exception'] when misapplied > 0 then ['Agrees', 'Exception'] else ['Agrees'] end as "Result"
      from reconciled join documents on kind = 'customer_reply' and subject = customer where route = 'direct'
    planted: select customer as "Customer", 0 as "Overstated by" from reconciled where overstated > 0
    evidence: |
      select path from documents join confirmations on kind = 'customer_reply' and subject = customer and route = 'direct'

  - id: non-replies-identified
    says: A customer that did not reply, or replied through the client, is not treated as confirmed.
    procedure: confirmation
    table: replies
    expect: |
      select customer as "Customer", balance as "Per aging", '<blank>' as "Confirmed",
             ['No usable reply', 'Unable to test']
               || if(customer in (select customer from followed_up where overstated > 0), ['Exception'], []) as "Result", trap as _trap
      from reconciled left join area_traps on item = customer where route <> 'direct'
    evidence: select path from documents where kind = 'confirmation_log'

  - id: unconfirmed-listed
    says: Every open invoice of those customers is listed, and no other.
    procedure: vouching
    table: alternatives
    rows: exactly
    expect: select invoice as "Invoice", customer as "Customer", amount as "Amount" from followed_up
    evidence: select path from documents where kind in ('confirmation_log', 'receivables_aging')

  - id: unconfirmed-traced
    says: Each is traced to the bank, or else is recomputed from delivery, or else is reported as untested.
    procedure: vouching
    table: alternatives
    expect: |
      select invoice as "Invoice", if(collected = 0, ['0', '<blank>'], [collected::text]) as "Collected",
             coalesce(collected_on::text, '<blank>') as "Date per bank", coalesce(source, '<any>') as "Source",
             case when source is null then ['<any>'] when overstated = 0 then ['0', '<blank>'] else [overstated::text] end as "Overstated by",
             case when collected = amount then 'Collected' when source is null then 'Unable to test'
                  when overstated = 0 then 'Supported' else 'Exception' end as "Result", trap as _trap
      from followed_up left join area_traps on item = invoice
    planted: select invoice as "Invoice", 0 as "Overstated by" from followed_up where overstated > 0
    evidence: select source from followed_up

  - id: reaged
    says: The invoices are re-aged and reserved by the policy, with a specific reserve only where it calls for one.
    procedure: recalculation
    table: buckets
    expect: |
      select bucket as "Bucket", invoices as "Invoices", if(invoices = 0, '<any>', rate::text) as "Rate", allowance as "Allowance"
      from bucketed
    evidence: select path from documents where kind in ('accounting_policies', 'failure_notice', 'sales_journal', 'receivables_aging')

  - id: allowance-compared
    says: The required allowance is compared with the recorded one.
    procedure: judgment
    table: allowance
    expect: select required as "Required", recorded as "Recorded", shortfall as "Shortfall" from allowance
    evidence: select path from documents where kind in ('accounting_policies', 'failure_notice')

  - include: conclusion
    with: {area: receivables}
