views:
  tested: |
    select f.*, (select list(path order by path) from documents where subject = employee and path like 'client/payroll/%') as papers
    from personnel_files f
  findings: |
    select item, account, amount, false as judgmental from corrections where area = 'payroll'
    union all select employee, unnest(['1320', account]), unnest([gross - entitled, entitled - gross]), false from tested
  untested: select employee as item, gross as amount from tested where not on_file
checks:
  - include: lead

  - id: pay-agreed
    says: Each paycheck is found in the register.
    procedure: tie-out
    table: paychecks
    expect: select employee as "Employee", gross as "Gross paid" from tested
    evidence: select path from documents where kind = 'payroll_register'

  - id: pay-recomputed
    says: Each paycheck is recomputed from the latest signed papers, or is left untested.
    procedure: recalculation
    table: paychecks
    expect: |
      select employee as "Employee", if(on_file, salary::text, '<blank>') as "Authorized salary",
             if(on_file, entitled::text, '<blank>') as "Gross earned", coalesce(papers, ['<any>']) as "Source", trap as _trap
      from tested left join area_traps on item = employee
    planted: select employee as "Employee", gross as "Gross earned" from tested where gross <> entitled
    evidence: select papers from tested

  - id: overpayments-reported
    says: Every overpayment is reported, and nothing else.
    procedure: vouching
    table: paychecks
    expect: |
      select employee as "Employee", if(on_file, (gross - entitled)::text, '<any>') as "Overpaid",
             case when not on_file then 'Unable to test' when gross = entitled then 'Agrees' else 'Exception' end as "Result"
      from tested
    evidence: select papers from tested

  - id: accrual-recomputed
    says: Pay earned and unpaid at year end is recomputed and compared with the accrual.
    procedure: cutoff
    table: accrual
    expect: |
      select account as "Account", earned as "Earned and unpaid", accrued as "Accrued", earned - accrued as "Shortfall" from wage_accruals
    planted: select account as "Account", accrued as "Earned and unpaid" from wage_accruals where earned <> accrued
    evidence: select path from documents where kind in ('payroll_register', 'wage_accrual_schedule')

  - include: conclusion
    with: {area: payroll}
