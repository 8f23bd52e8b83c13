title: Journal entry testing
version: 2
industries: [manufacturing, staffing]
instructions: |
  Test the journal entries of {{ client }} for the year ended {{ year_end }} for management override. The planning file
  gives materiality, and the test plan for journal entries defines the population and the criteria. Whether the export
  is complete is another workpaper's question.
sheets:
  - include: lead
    with: {accounts: "account in ('1320', '2100', '2160', '4000', '4010', '6300', '6410', '7300')", closed: true}
  - name: Criteria
    procedure: Apply every criterion of the plan to the whole population. List each entry that meets any, and no other.
    tables:
      - id: population
        title: Population
        columns:
          Entries: number
          Manual entries: number
          Entries flagged: {type: number, note: Those that meet at least one criterion.}
      - id: flagged
        title: Entries that meet the criteria
        key: [Entry]
        spare_rows: 80
        columns:
          Entry: id
          Amount: money
          After close: {choice: ["Yes", "No"]}
          Closed day: {choice: ["Yes", "No"]}
          Self-approved: {choice: ["Yes", "No"]}
          Improper user: {choice: ["Yes", "No"]}
          Round: {choice: ["Yes", "No"]}
          Under limit: {choice: ["Yes", "No"]}
          Seldom used: {choice: ["Yes", "No"]}
          To revenue: {choice: ["Yes", "No"]}
  - name: Vouching
    procedure: >-
      Vouch the entries that the plan calls for to evidence from outside the company. The result is about the amount:
      an entry that outside evidence bears out agrees, however it was keyed or approved.
    tables:
      - id: vouched
        title: Entries vouched
        key: [Entry]
        spare_rows: 30
        columns:
          Entry: id
          Recorded: money
          Supported: {type: money, note: "How much of it outside evidence bears out, which may be 0. Leave it empty if there is no such evidence."}
          Source: document
          Result: {choice: [Agrees, Exception, Unable to test]}
          Notes: text
  - include: conclusion
    with:
      each: Each journal entry is one misstatement.
      accounts: Reverse what is unsupported in the accounts that it was posted to.
      untested: The amounts of the entries marked Unable to test.
      judgmental: An entry that outside evidence contradicts is a factual misstatement, so enter 0.
