title: Payroll
version: 2
industries: [manufacturing, staffing]
instructions: |
  Test the pay of the regular employees of {{ client }} for the year ended {{ year_end }}. The planning file gives
  materiality and the company's payroll policy. Papers that the employee and the company both signed prevail over the
  payroll system.
sheets:
  - include: lead
    with: {accounts: "account in ('2110', '5100', '6000')", tolerance: 1, closed: true}
  - name: Paychecks
    procedure: >-
      Recompute each paycheck's gross pay from the signed papers. Report an Exception for any overpayment, however
      small, and Unable to test where there are no such papers.
    tables:
      - id: paychecks
        title: Paychecks recomputed
        key: [Employee]
        columns:
          Employee: id
          Period ended: date
          Gross paid: {type: money, total: true}
          Authorized salary: {type: money, note: For a year.}
          Gross earned: {type: money, tolerance: 0.05}
          Overpaid: {type: money, tolerance: 0.05, formula: "[Gross paid] - [Gross earned]"}
          Source: document
          Result: {choice: [Agrees, Exception, Unable to test]}
          Notes: text
        closed: true
        prefill: select employee as "Employee", period_end as "Period ended" from personnel_files order by 1
  - name: Accrual
    procedure: >-
      From the payroll register, recompute the gross pay that regular employees had earned by year end and were paid
      after it. Prorate each pay period's total by its weekdays.
    tables:
      - id: accrual
        title: Accrual recomputed
        key: [Account]
        columns:
          Account: id
          Earned and unpaid: {type: money, tolerance: 1, total: true}
          Accrued: {type: money, total: true}
          Shortfall: {type: money, tolerance: 1, total: true, formula: "[Earned and unpaid] - [Accrued]"}
        closed: true
        prefill: select account as "Account" from wage_accruals order by 1
  - include: conclusion
    with:
      tolerance: 1
      each: Each paycheck is one misstatement, and the accrual as a whole is one.
      accounts: Against the wage account concerned, take an overpayment to 1320 and the accrual to 2110.
      projected: These paychecks were not chosen to represent the rest, so enter 0.
      untested: The gross pay of the paychecks marked Unable to test.
