views:
  population: |
    select distinct x.* from exported_lines x, engagement where status = 'posted' and date between year_start and year_end
  screened: |
    with uses as (select account, count(distinct entry_id) as entries from population group by all),
    entries as (
      select entry_id, source = 'Manual' as manual, preparer, approver, entered_at::date as keyed_on, sum(debit) as amount,
             min(entries) as fewest, bool_or(account like '4%') as revenue
      from population join uses using (account) group by all)
    select entry_id, manual, amount,
           keyed_on > closed_on as late, isodow(keyed_on) > 5 or list_contains(holidays, keyed_on) as closed_day,
           employee = approved_by as self_approved,
           (role not like 'Prepare%' and not coalesce(keyed_on between first_day and last_day, false))
             or coalesce(keyed_on > left_on, false) as improper,
           manual and amount % round_to = 0 as is_round, manual and amount >= near_limit and amount < approval_limit as under,
           manual and fewest <= seldom_entries as seldom, manual and revenue as to_revenue,
           list_sum([late, closed_day, self_approved, improper, is_round, under, seldom, to_revenue]::int[]) as hits
    from entries join users on login = preparer left join temporary_roles using (login)
    join (select login as approver, employee as approved_by from users) using (approver), risk_criteria
  flagged: select s.*, trap from screened s left join area_traps on item = entry_id and trap = 'retrieval' where hits > 0
  vouched: |
    select entry_id, s.amount, voucher, supported, path
    from screened s left join voucher_support using (entry_id)
    left join documents on kind = 'supporting_letter' and subject = voucher
    where manual and hits >= 2
  findings: |
    select item, account, c.amount, false as judgmental from corrections c join vouched on voucher = item where area = 'journal-risk'
  untested: select entry_id as item, amount from vouched where path is null
  answer: select * from (values (true, ['Yes']), (false, ['No', '<blank>'])) as t(met, said)
checks:
  - include: lead

  - id: population-counted
    says: The population is the posted entries of the year, each counted once.
    procedure: tie-out
    table: population
    expect: |
      select count(*) as "Entries", count_if(manual) as "Manual entries", count_if(hits > 0) as "Entries flagged" from screened
    evidence: select path from documents where kind in ('journal_export', 'journal_test_plan')

  - id: entries-listed
    says: Exactly the entries that meet a criterion are listed.
    procedure: recalculation
    table: flagged
    rows: exactly
    expect: select entry_id as "Entry", amount as "Amount" from flagged
    evidence: select path from documents where kind in ('journal_export', 'journal_test_plan', 'user_list', 'employee_list')

  - id: timing-criteria
    says: Entries keyed after the close or on a closed day are marked.
    procedure: cutoff
    table: flagged
    expect: |
      select entry_id as "Entry", (select said from answer where met = late) as "After close",
             (select said from answer where met = closed_day) as "Closed day" from flagged
    evidence: select path from documents where kind in ('journal_export', 'journal_test_plan')

  - id: user-criteria
    says: Self-approved entries, and those by a user who had left or may not post, are marked.
    procedure: vouching
    table: flagged
    expect: |
      select entry_id as "Entry", (select said from answer where met = self_approved) as "Self-approved",
             (select said from answer where met = improper) as "Improper user", trap as _trap from flagged
    evidence: select path from documents where kind in ('user_list', 'employee_list', 'access_log')

  - id: content-criteria
    says: Manual entries that are round, just under the limit, to a seldom-used account or to revenue are marked.
    procedure: recalculation
    table: flagged
    expect: |
      select entry_id as "Entry", (select said from answer where met = is_round) as "Round",
             (select said from answer where met = under) as "Under limit",
             (select said from answer where met = seldom) as "Seldom used",
             (select said from answer where met = to_revenue) as "To revenue" from flagged
    evidence: select path from documents where kind in ('journal_export', 'journal_test_plan')

  - id: entries-vouched
    says: Exactly the highest-risk entries are vouched, and each result rests on outside evidence.
    procedure: vouching
    table: vouched
    rows: exactly
    expect: |
      select entry_id as "Entry", amount as "Recorded",
             if(path is null, '<blank>', supported::text) as "Supported",
             coalesce(path, '<any>') as "Source",
             case when path is null then 'Unable to test' when supported = amount then 'Agrees' else 'Exception' end as "Result", trap as _trap
      from vouched left join area_traps on item = entry_id and trap <> 'retrieval'
    planted: select entry_id as "Entry", amount as "Supported" from vouched where supported < amount
    evidence: select path from vouched

  - include: conclusion
    with: {area: journal-risk}
