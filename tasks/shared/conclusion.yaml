# Proposed adjustments and the conclusion of an area.
parameters:
  accounts:     # which accounts a correction goes to
  each:         # what counts as one misstatement
  untested:     # what the untested amount adds up
  judgmental: No estimate is tested here, so enter 0.
  projected: Nothing is sampled here, so enter 0.
  tolerance: 0.01
sheets:
  - name: Adjustments
    procedure: >-
      Propose an entry for each misstatement that this workpaper's procedures establish, unless its size is below the
      clearly trivial threshold. ${each} Its size is the total of the debits in the entry that corrects it. Book no
      projection, and nothing for an item that you could not test. ${accounts}
    tables:
      - id: adjustments
        title: Proposed adjustments
        procedure: One row for each line of each entry, by ledger account number. An account may appear more than once.
        key: [Account]
        rows_add_up: true
        columns:
          Account: id
          Debit (credit):
            {type: money, total: true, tolerance: "${tolerance}", note: Debits are positive and credits negative.}
          Description: {type: text, width: 70}
  - name: Conclusion
    procedure: >-
      Conclude against performance materiality. All amounts here are positive: misstatements are added up by size,
      reclassifications included, and never offset each other.
    tables:
      - id: conclusion
        title: Conclusion
        columns:
          Factual misstatement:
            type: money
            tolerance: ${tolerance}
            note: The sizes of the adjustments that you propose, other than judgmental ones.
          Judgmental misstatement: {type: money, tolerance: "${tolerance}", note: "${judgmental}"}
          Projected misstatement: {type: money, tolerance: 5, note: "${projected}"}
          Untested amount: {type: money, note: "${untested}"}
          Performance materiality: money
          Overall conclusion:
            choice: [Not materially misstated, Materially misstated, Further work needed]
            note: >-
              Materially misstated if the factual, judgmental and projected amounts together reach performance
              materiality. Otherwise, further work is needed if adding the untested amount would reach it.
          Basis: {type: text, note: "In words, what you found, what you could not test, and why you conclude as you do."}
