# It follows from the preparer's own findings, so that a missed scheme costs one check and no more.
checks:
  - id: conclusion
    says: The totals and the conclusion follow from the findings.
    table: conclusion
    procedure: judgment
    follows:
      Total of the findings: SUM(ABS(findings[Amount]))
      Net effect on income: SUM(findings[Effect on income])
      Overall conclusion: >-
        IF(ABS(SUM(findings[Effect on income])) >= {{ performance_materiality }},
        "Materially misstated", "Not materially misstated")
