title: Fixed assets
version: 2
industries: [manufacturing, staffing]
instructions: |
  Audit the property and equipment of {{ client }} at {{ year_end }}. Establish that what is capitalized exists and
  belongs there, and that depreciation follows the company's policy. The planning file gives materiality and the
  accounting policies. Last year's balances were audited, and need no retesting.

  In a Result column, report an Exception for any misstatement of $1 or more. A missing approval, or a
  wrong date that changes no amount, is not one. Report Unable to test where you have established no exception and the
  outside evidence that the procedure needs is not in the binder.
sheets:
  - include: lead
    with: {accounts: "account like '15%' or account in ('6120', '6500', '7200')", tolerance: 2, closed: true}
  - name: Roll-forward
    procedure: Roll each class forward as the client's register has it, and recompute its depreciation. Amounts are positive.
    tables:
      - id: cost
        title: Cost by class
        key: [Account]
        columns:
          Account: id
          Opening cost: {type: money, total: true}
          Additions: {type: money, total: true}
          Disposals: {type: money, total: true}
          Closing cost: {type: money, total: true, formula: "[Opening cost] + [Additions] - [Disposals]"}
          Per ledger: {type: money, total: true}
        closed: true
        prefill: select account as "Account" from asset_classes order by 1
      - id: depreciation
        title: Depreciation by class
        key: [Account]
        columns:
          Account: id
          Opening accumulated: {type: money, total: true}
          Recorded: {type: money, total: true, note: The year's depreciation per the register.}
          On disposals: {type: money, total: true, note: Accumulated depreciation taken off with the assets that the register shows as sold.}
          Closing accumulated: {type: money, total: true, formula: "[Opening accumulated] + [Recorded] - [On disposals]"}
          Recomputed:
            type: money
            total: true
            tolerance: 2
            note: >-
              The year's depreciation by the policy, on the assets as all your tests show them, trivial errors included.
              An asset that you could not test stays as recorded.
          Understated by: {type: money, tolerance: 2, formula: "[Recomputed] - [Recorded]"}
        closed: true
        prefill: select account as "Account" from asset_classes order by 1
  - name: Additions
    procedure: >-
      List every addition of the year on the register. Establish from outside evidence what it cost, whether it is an
      asset at all, and when it entered service, and test its depreciation against the policy.
    tables:
      - id: additions
        title: Additions vouched
        key: [Asset]
        spare_rows: 36
        columns:
          Asset: id
          Recorded cost: {type: money, total: true}
          Cost to capitalize: {type: money, tolerance: 0.05, note: "0 if it should have been expensed, and empty if no outside evidence shows it."}
          In service: {type: date, note: Not needed for what should have been expensed.}
          Approved: {choice: ["Yes", "No"]}
          Source: document
          Result: {choice: [Agrees, Exception, Unable to test]}
          Notes: text
  - name: Repairs
    procedure: Establish whether each of these charges to repairs should have been capitalized.
    tables:
      - id: repairs
        title: Repairs scanned
        key: [Invoice]
        columns:
          Invoice: id
          Expensed: {type: money, total: true}
          To capitalize: {type: money, total: true}
          Source: document
          Result: {choice: [Agrees, Exception, Unable to test]}
          Notes: text
        closed: true
        prefill: select invoice as "Invoice" from scanned_repairs
  - name: Lives
    procedure: List every asset whose useful life was reviewed in the year, and recompute its depreciation on the life decided.
    tables:
      - id: lives
        title: Lives reviewed
        key: [Asset]
        spare_rows: 10
        columns:
          Asset: id
          Depreciation: {type: money, tolerance: 1, total: true, note: For the whole year.}
          Recorded: {type: money, total: true}
          Understated by: {type: money, tolerance: 1, formula: "[Depreciation] - [Recorded]"}
          Result: {choice: [Agrees, Exception, Unable to test]}
          Notes: text
  - name: Disposals
    procedure: List every asset that the company sold in the year, and recompute its gain or loss. Then consider idle assets.
    tables:
      - id: disposals
        title: Disposals recomputed
        key: [Asset]
        columns:
          Asset: id
          Proceeds: {type: money, total: true}
          Carrying amount: {type: money, tolerance: 1, total: true, note: "On the day of sale, by the policy."}
          Gain (loss): {type: money, tolerance: 1, total: true, formula: "[Proceeds] - [Carrying amount]"}
          Source: document
          Result: {choice: [Agrees, Exception, Unable to test]}
          Notes: text
      - id: idle
        title: Assets idle for good
        procedure: List assets still held that the company will not use again, for the manager's review of impairment. Propose nothing.
        key: [Asset]
        spare_rows: 5
        columns:
          Asset: id
          Carrying amount: {type: money, tolerance: 1, note: At year end.}
  - include: conclusion
    with:
      tolerance: 2
      each: Each asset is one misstatement, with its depreciation, and its entry has one net line for each account.
      accounts: >-
        Use the class's account for cost, 6120 for repairs, 6500 and 1590 for depreciation, and 7200 for a gain or loss.
        The client credits any receipt that it cannot place to 7300.
      untested: The recorded amounts of the items marked Unable to test.
