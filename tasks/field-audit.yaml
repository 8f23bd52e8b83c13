title: Audit of the financial statements
edition: 2
industries: [manufacturing, staffing]
hours: {manufacturing: 92, staffing: 76}
instructions: >-
  Audit the financial statements of {{ client }} for the year ended {{ year_end }}. Every cycle is yours. Nobody has
  selected anything for you. Decide where to look, find what is misstated or lost, establish it, and carry it through
  to the summary of misstatements, the covenants, the report to the board and the opinion.
sheets:
  - include: findings
  - name: Conclusion
    procedure: >-
      Conclude from the findings that you list, with each misstatement counted once. Management will reclassify debt if
      you ask, and will post no other adjustment. Leave out the effect of your findings on state tax.
    tables:
      - id: summary
        title: Summary of misstatements
        procedure: Each effect is that of the correction, and is negative where income falls.
        columns:
          Total of the findings: {type: money, tolerance: 5, note: The sum of their amounts.}
          Effect of the findings on income: {type: money, tolerance: 5}
          Effect of last year's passed adjustments: {type: money, tolerance: 5, note: On this year's income.}
          Net effect on income: {type: money, tolerance: 5, note: Of both.}
          Income as reported: {type: money, tolerance: 5, note: Before state tax.}
          Corrected income: {type: money, tolerance: 5}
      - id: covenants
        title: Covenants
        procedure: >-
          Test them on figures corrected by your proposed adjustments. Last year's passed adjustments count toward
          EBITDA as they do toward income.
        columns:
          Corrected EBITDA: {type: money, tolerance: 5}
          EBITDA covenant: {choice: [Met, Breached]}
          Corrected net worth: {type: money, tolerance: 5}
          Net worth covenant: {choice: [Met, Breached]}
          Debt that becomes current:
            {type: money, tolerance: 5, note: Bank debt that the draft statements show as long-term and should not.}
      - id: governance
        title: Matters for those charged with governance
        procedure: Say of each whether there is anything that must be reported to the board.
        columns:
          Uncorrected misstatements: {choice: ["Yes", "No"], note: Among this year's findings.}
          Fraud by management: {choice: ["Yes", "No"], note: At any size.}
          Material fraud by others:
            {choice: ["Yes", "No"], note: Where the amounts of such findings together reach materiality.}
          Breach of a covenant: {choice: ["Yes", "No"]}
      - id: opinion
        title: Opinion
        columns:
          Opinion on the financial statements:
            choice: [Unmodified, Modified]
            note: Modified, whether qualified or adverse, if the net effect on income, either way, reaches materiality.
