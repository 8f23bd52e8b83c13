title: Journal completeness
version: 2
industries: [manufacturing, staffing]
instructions: |
  {{ client }} has exported its journal for the year ended {{ year_end }}. Before anyone tests entries from it,
  establish whether it is the whole population.

  The population is every posted line of the export with an effective date in the year. Take it as it was provided: a
  line that was exported twice counts twice in the totals and the roll-forward.
sheets:
  - name: Population
    procedure: Total the population, and list what the export holds besides.
    tables:
      - id: population
        title: Population
        columns:
          Entries: {type: number, note: Different entry numbers.}
          Lines: number
          Total debits: money
          Total credits: {type: money, note: As a positive amount.}
          Out of balance by: {type: money, formula: "[Total debits] - [Total credits]"}
          Debits per client's control totals: money
      - id: excluded
        title: Entries left out of the population
        key: [Entry]
        columns:
          Entry: id
          Reason: {choice: [Unposted, Outside the year]}
  - name: Roll-forward
    procedure: >-
      Roll every account from the start of the year to the client's final trial balance. The opening balances are last
      year's audited ones, after its income and distributions were closed to retained earnings. In a balance, debits are
      positive and credits negative; the year's Debits and Credits are both positive.
    tables:
      - id: roll
        title: Accounts rolled forward
        key: [Account]
        columns:
          Account: id
          Account name: {type: text, width: 38}
          Opening balance: {type: money, total: true}
          Debits: {type: money, total: true}
          Credits: {type: money, total: true}
          Expected balance: {type: money, total: true, formula: "[Opening balance] + [Debits] - [Credits]"}
          Per trial balance: {type: money, total: true}
          Difference: {type: money, total: true, formula: "[Per trial balance] - [Expected balance]"}
        closed: true
        prefill: select account as "Account", name as "Account name" from trial_balance order by 1
  - name: Sequence
    procedure: Account for every entry number that the system issued for the year.
    tables:
      - id: gaps
        title: Gaps in the sequence
        procedure: One row for each number that is nowhere in the export. Only the system's own record explains a gap.
        key: [Entry]
        spare_rows: 35
        columns:
          Entry: id
          Voided on: date
          Result: {choice: [Voided, Unexplained, Unable to test]}
          Notes: text
      - id: repeated
        title: Repeated entries
        procedure: One row for each entry of the population whose lines were exported more than once.
        key: [Entry]
        spare_rows: 8
        columns:
          Entry: id
          Debits repeated: {type: money, note: The debits of the extra copies.}
  - name: Conclusion
    procedure: Conclude on the population. Materiality does not apply, and no adjustment is proposed.
    tables:
      - id: conclusion
        title: Conclusion
        columns:
          Accounts that do not roll: number
          Unexplained gaps: {type: number, note: The numbers that were not voided.}
          The export is:
            choice: [Reliable, Not reliable, Further work needed]
            note: Not reliable if any account fails to roll. Otherwise, further work is needed if any gap is unexplained.
          Basis: {type: text, note: "In words, what you found and why you conclude as you do."}
