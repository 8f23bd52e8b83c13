# A task for a scheme of your own: see schemes/prepaid-insurance.yaml.
title: Prepaid insurance
edition: 2
schemes: [prepaid-insurance]
industries: [manufacturing, staffing]
hours: 4
instructions: >-
  At {{ year_end }}, {{ client }} moved some insurance expense to prepaids by manual entries, as credits against its
  next renewals. Test each credit.
sheets:
  - name: Credits
    procedure: Agree each credit that the client booked to what the insurer says was earned.
    tables:
      - id: credits
        title: Renewal credits tested
        key: [Voucher]
        columns:
          Voucher: {type: id, note: Of the premium.}
          Per books: {type: money, total: true}
          Per insurer: {type: money, total: true}
          Overstated: {type: money, total: true, formula: "[Per books] - [Per insurer]"}
          Source: document
          Result: {choice: [Agrees, Exception]}
