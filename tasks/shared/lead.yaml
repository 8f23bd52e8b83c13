# The lead schedule of an area. `accounts` is an SQL condition on the account number.
parameters:
  accounts:
  tolerance: 0.01
  closed: false  # whether a row for any other account is wrong
views:
  lead_accounts: select * from trial_balance where ${accounts}
sheets:
  - name: Lead
    procedure: >-
      Agree each account to the client's final trial balance and to last year's audited one, then carry in the net
      effect of your proposed adjustments. Debits are positive and credits negative.
    tables:
      - id: lead
        title: Lead schedule
        key: [Account]
        columns:
          Account: id
          Account name: {type: text, width: 38}
          Prior year: {type: money, total: true}
          Per trial balance: {type: money, total: true}
          Audit adjustments: {type: money, total: true, tolerance: "${tolerance}"}
          Adjusted balance:
            {type: money, total: true, tolerance: "${tolerance}", formula: "[Per trial balance] + [Audit adjustments]"}
        closed: ${closed}
        prefill: select account as "Account", name as "Account name" from lead_accounts order by 1
