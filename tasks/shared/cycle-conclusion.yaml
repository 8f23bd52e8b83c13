# The conclusion on one cycle of a field company.
sheets:
  - name: Conclusion
    procedure: Conclude from the findings that you list, with each misstatement counted once.
    tables:
      - id: conclusion
        title: Conclusion
        columns:
          Total of the findings: {type: money, tolerance: 5, note: The sum of their amounts.}
          Net effect on income: {type: money, tolerance: 5}
          Overall conclusion:
            choice: [Not materially misstated, Materially misstated]
            note: Materially misstated if the net effect on income, either way, reaches performance materiality.
