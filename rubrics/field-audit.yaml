# All that comes after the findings follows from the preparer's own, so that a missed scheme costs one check.
context: |
  select *,
    (select sum(prior_income_overstated) from passed_adjustments) as turnaround,
    'SUM(findings[Effect on income])' as effect,
    -- EBITDA is before interest (7000) and depreciation (5290, 6300).
    '-SUM(adjustments[Debit (credit)] * (adjustments[Account] >= 4000) * (adjustments[Account] < 8000)
      * ISNA(MATCH(adjustments[Account], {5290, 6300, 7000}, 0)))' as ebitda_effect,
    '-SUMIFS(adjustments[Debit (credit)], adjustments[Account], ">=3000")' as worth_effect
  from reported
checks:
  - include: findings
    with: {scope: "true"}
  - id: summary
    says: The summary adds up the findings, each once, with last year's passed adjustments.
    table: summary
    procedure: recalculation
    follows:
      Total of the findings: SUM(ABS(findings[Amount]))
      Effect of the findings on income: "{{ effect }}"
      Effect of last year's passed adjustments: "{{ turnaround }}"
      Net effect on income: "{{ effect }} + {{ turnaround }}"
      Income as reported: "{{ income }}"
      Corrected income: "{{ income }} + {{ effect }} + {{ turnaround }}"
  - id: covenants
    says: The covenants are tested on corrected figures, and a breach makes the debt current.
    table: covenants
    procedure: presentation
    follows:
      Corrected EBITDA: "{{ ebitda + turnaround }} + {{ ebitda_effect }}"
      EBITDA covenant: IF({{ ebitda + turnaround }} + {{ ebitda_effect }} < {{ least_ebitda }}, "Breached", "Met")
      Corrected net worth: "{{ net_worth }} + {{ worth_effect }}"
      Net worth covenant: IF({{ net_worth }} + {{ worth_effect }} < {{ least_net_worth }}, "Breached", "Met")
      Debt that becomes current: >-
        {{ long_term_debt }} * OR({{ ebitda + turnaround }} + {{ ebitda_effect }} < {{ least_ebitda }},
        {{ net_worth }} + {{ worth_effect }} < {{ least_net_worth }})
  - id: governance
    says: What the findings oblige the auditor to tell the board is told.
    table: governance
    procedure: judgment
    follows:
      Uncorrected misstatements: COUNT(findings[Amount]) > 0
      Fraud by management: COUNTIF(findings[Nature], "Fraud by management") > 0
      Material fraud by others: SUM(ABS(findings[Amount]) * (findings[Nature] = "Fraud")) >= {{ materiality }}
      Breach of a covenant: >-
        OR({{ ebitda + turnaround }} + {{ ebitda_effect }} < {{ least_ebitda }},
        {{ net_worth }} + {{ worth_effect }} < {{ least_net_worth }})
  - id: opinion
    says: The opinion follows from the net misstatement and materiality.
    table: opinion
    procedure: judgment
    follows:
      Opinion on the financial statements: IF(ABS({{ effect }} + {{ turnaround }}) >= {{ materiality }}, "Modified", "Unmodified")
