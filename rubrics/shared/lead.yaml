checks:
  - id: lead-tied
    says: The lead schedule agrees to the final trial balance and to last year's.
    procedure: tie-out
    table: lead
    expect: select account as "Account", prior as "Prior year", balance as "Per trial balance" from lead_accounts
    evidence: select path from documents where kind in ('final_trial_balance', 'prior_trial_balance')
