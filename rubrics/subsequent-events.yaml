views:
  matters: |
    select e.*, r.accrued, minuted_amount, path, if(arose_on <= year_end, amount, 0) as required,
           case when path is null then 'Unable to test' when arose_on <= year_end then 'Recognize'
                when amount >= performance_materiality then 'Disclose' else 'Neither' end as treatment
    from later_events e join reported_events r using (number)
    left join documents on kind = 'event_report' and subject = number, engagement
  untested: select number as item, minuted_amount as amount from matters where path is null
checks:
  - include: lead

  - id: matters-listed
    says: Every matter is listed with what the client accrued, whether or not the minutes have it.
    procedure: cutoff
    table: matters
    rows: exactly
    expect: |
      select number as "Matter", accrued as "Accrued", trap as _trap from matters left join area_traps on item = number and trap = 'retrieval'
    evidence: select path from documents where kind = 'claims_schedule' union all select path from matters

  - id: facts-established
    says: Each date and amount comes from an outsider's report, and none is given where there is no report.
    procedure: vouching
    table: matters
    expect: |
      select number as "Matter", if(path is null, '<blank>', arose_on::text) as "Cause arose",
             if(path is null, '<blank>', amount::text) as "Amount fixed", coalesce(path, '<any>') as "Source", trap as _trap
      from matters left join area_traps on item = number and trap <> 'retrieval'
    planted: select number as "Matter", minuted_amount as "Amount fixed" from matters where minuted_amount <> amount
    evidence: select path from matters

  - id: treated
    says: Each matter is recognized, disclosed or neither, by when its cause arose.
    procedure: judgment
    table: matters
    expect: select number as "Matter", treatment as "Treatment" from matters
    evidence: select path from matters

  - id: accruals-compared
    says: What should be accrued is compared with what was.
    procedure: recalculation
    table: matters
    expect: select number as "Matter", required as "Should be accrued", required - accrued as "Shortfall" from matters where path is not null
    evidence: select path from matters

  - include: conclusion
    with: {area: subsequent-events}
