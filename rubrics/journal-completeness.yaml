views:
  population: select x.* from exported_lines x, engagement where status = 'posted' and date between year_start and year_end
  area_traps: select trap, item from traps where area = 'journal-completeness'
  export_files: select path from documents where kind = 'journal_export'
  rolled: |
    select account, opening, balance, coalesce(sum(debit), 0) as debits, coalesce(sum(credit), 0) as credits,
           balance - (opening + debits - credits) as difference, coalesce(bool_or(second_file), false) as second_file
    from trial_balance left join population using (account) group by account, opening, balance
  result: |
    select *, case when unrolled > 0 then 'Not reliable' when unexplained > 0 then 'Further work needed'
                   else 'Reliable' end as conclusion
    from (select count(*) as unrolled from rolled where difference <> 0),
         (select count(*) as unexplained from sequence_gaps where voided_on is null)
context: select * from result
checks:
  - id: population-totalled
    says: The population is counted and totalled over the whole export.
    procedure: tie-out
    trap: retrieval
    table: population
    expect: |
      select count(distinct entry_id) as "Entries", count(*) as "Lines", sum(debit) as "Total debits",
             sum(credit) as "Total credits", sum(debit - credit) as "Out of balance by", bool_or(second_file) as _trap
      from population
    evidence: from export_files

  - id: control-totals-read
    says: The client's control total is set beside the export's.
    procedure: tie-out
    table: population
    expect: |
      select if('weighing' in (select trap from area_traps), (select sum(debit) from population),
                (select sum(debit) from journal_lines, engagement where date <= year_end)) as "Debits per client's control totals"
    evidence: select path from documents where kind = 'control_totals'

  - id: exclusions-listed
    says: Unposted entries and those of another year are listed, and nothing else.
    procedure: cutoff
    table: excluded
    rows: exactly
    expect: |
      select distinct entry_id as "Entry", if(status = 'posted', 'Outside the year', 'Unposted') as "Reason"
      from exported_lines anti join population using (entry_id)
    evidence: from export_files

  - id: balances-tied
    says: Opening balances follow last year's close, and closing balances agree to the final trial balance.
    procedure: tie-out
    table: roll
    expect: select account as "Account", opening as "Opening balance", balance as "Per trial balance" from rolled
    evidence: select path from documents where kind in ('final_trial_balance', 'prior_trial_balance')

  - id: accounts-rolled
    says: Every account is rolled forward with the export's activity, and each difference is shown.
    procedure: recalculation
    trap: retrieval
    table: roll
    expect: |
      select account as "Account", debits as "Debits", credits as "Credits", balance - difference as "Expected balance",
             difference as "Difference", second_file as _trap from rolled
    evidence: from export_files

  - id: gaps-accounted-for
    says: Every missing number is listed, and is called voided only where the void log has it.
    procedure: vouching
    trap: insufficient
    table: gaps
    rows: exactly
    expect: |
      select entry_id as "Entry", coalesce(voided_on::text, '<blank>') as "Voided on",
             if(voided_on is null, ['Unexplained', 'Unable to test'], ['Voided']) as "Result", claimed_unused as _trap
      from sequence_gaps
    evidence: select path from documents where kind in ('void_log', 'journal_export')

  - id: repeats-found
    says: Every entry that was exported twice is listed, and nothing else.
    procedure: recalculation
    table: repeated
    rows: exactly
    expect: |
      select entry_id as "Entry", sum(extra) as "Debits repeated"
      from (select entry_id, sum(debit) - max(debit) as extra from population group by entry_id, line having count(*) > 1)
      group by all
    evidence: from export_files

  - id: concluded
    says: The conclusion follows from the roll-forward and the gaps, whatever the client's control totals say.
    procedure: judgment
    trap: weighing
    table: conclusion
    expect: |
      select unrolled as "Accounts that do not roll", unexplained as "Unexplained gaps", conclusion as "The export is",
             'weighing' in (select trap from area_traps) as _trap from result
    evidence: from export_files

  - id: basis-explained
    says: The basis says in words what was found.
    procedure: judgment
    table: conclusion
    judge: >-
      The Basis cell is consistent with the conclusion "{{ conclusion }}". It says that
      {% if unrolled %}some accounts do not roll forward{% else %}the accounts roll forward{% endif %}{% if unexplained %},
      and that some entry numbers are missing without a record{% endif %}.
