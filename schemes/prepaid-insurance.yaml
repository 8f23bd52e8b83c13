# A worked example of a scheme of your own. docs/schemes.md goes through it.
story: Insurance that had run off was put back into prepaids, as a credit that the insurer never granted.
cycle: treasury
nature: management fraud
footprint: Manual entries that move insurance expense to prepaids.
settled_by: The insurer's statement of the policy, which carries no credit forward.

# The year's two insurance premiums. One is planted, and the other has a real credit.
candidates: |
  select v.id as reference, insurer.name as insurer, v.description as cover, v.dated as start,
    v.price as premium, round(v.price * 0.45, 2)::decimal(18, 2) as credit
  from vouchers v join vendors insurer on insurer.id = v.vendor, engagement e
  where insurer.trade = 'Insurance' and v.dated between e.year_start and e.year_end
pick: {planted: 1, look_alikes: 1}

# Both get the same entry, so the books do not say which is which.
entries: |
  select reference, e.year_end as date, '1300' as debit, '6110' as credit, items.credit as amount,
    'Renewal credit on ' || reference as memo, insurer as party, 'The broker''s estimate of the credit' as support
  from items, engagement e where picked

documents:
  policy_statement:
    title: Statement of policy
    what: An insurer's statement of a policy. Its reference is the Voucher, in vouchers.csv, of a premium paid in the year
    hours: 1
    fields: |
      select reference, insurer as issuer, e.fieldwork_date as dated,
        cover as "Cover", start as "In force from", premium as "Premium for twelve months",
        if(picked and not planted, credit, 0) as "Credit earned by the year end, for the next renewal"
      from items, engagement e
