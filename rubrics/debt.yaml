views:
  classified: |
    select p.*, if(callable and (p.loan = c.loan or cross_default), closing, due_in_a_year) as required
    from loan_positions p left join loans on number = p.loan, debt_classification c
  findings: |
    select 'interest ' || loan as item, unnest(['7000', '2140']) as account,
           unnest([accrued - booked_accrued, booked_accrued - accrued]) as amount, false as judgmental from classified
    union all
    select 'current ' || loan, unnest(['2500', '2400']), unnest([required - booked_current, booked_current - required]), false
    from classified
  loan_terms: select path from documents where kind in ('loan_agreement', 'loan_amendment')
checks:
  - include: lead

  - id: loans-confirmed
    says: Each loan is rolled forward and agreed to its lender.
    procedure: confirmation
    table: roll
    expect: |
      select loan as "Loan", opening as "Opening", borrowed as "Borrowed", repaid as "Repaid", closing as "Closing",
             closing as "Confirmed", path as "Source", 'Agrees' as "Result"
      from loan_positions join documents on kind = 'loan_confirmation' and subject = loan
    evidence: select path from documents where kind in ('loan_confirmation', 'loan_statement')

  - id: months-recomputed
    says: Each month's interest on the term loan uses the rate then in force and the agreement's day count.
    procedure: recalculation
    trap: retrieval
    table: months
    expect: |
      select period_end as "Month ended", owed as "Principal", i.rate as "Rate", interest as "Interest", period_end >= (select coalesce(min(effective_on), date '9999-01-01') from amendments) as _trap
      from installments i join loans l on number = loan, engagement
      where name = 'Term loan' and period_end between year_start and year_end
    evidence: from loan_terms union all select path from documents where kind = 'index_history'

  - id: interest-recomputed
    says: Each loan's interest and accrual are recomputed and compared with the books.
    procedure: recalculation
    table: interest
    expect: |
      select loan as "Loan", interest as "Interest", booked_interest as "Recorded interest",
             interest - booked_interest as "Understated by", accrued as "Accrued", booked_accrued as "Recorded accrual"
      from loan_positions
    planted: select loan as "Loan", booked_interest as "Interest" from loan_positions where interest <> booked_interest
    evidence: from loan_terms union all select path from documents where kind = 'loan_statement' and subject like 'RL%'

  - id: costs-amortized
    says: Issuance costs are amortized over each loan's term.
    procedure: recalculation
    table: interest
    expect: |
      select loan as "Loan", [amortization::text] || if(amortization = 0, ['<blank>'], []) as "Costs amortized",
             [unamortized::text] || if(unamortized = 0, ['<blank>'], []) as "Costs unamortized" from loan_positions
    evidence: select path from documents where kind = 'loan_agreement'

  - id: inputs-defined
    says: EBITDA, debt service and funded debt follow the agreement, with no add-back that it does not allow.
    procedure: recalculation
    table: inputs
    expect: select ebitda as "EBITDA", debt_service as "Debt service", funded_debt as "Funded debt" from covenants
    planted: select ebitda + certified_addback as "EBITDA" from covenants where certified_addback > 0
    evidence: from loan_terms

  - id: covenants-tested
    says: Each covenant is tested against the lender's limit, and not the certificate's.
    procedure: judgment
    table: covenants
    expect: |
      select name as "Covenant", actual as "Actual", required as "Required", if(met, 'In compliance', 'Breach') as "Result", trap as _trap
      from covenants, (values
        ('Debt service coverage', ebitda / debt_service, minimum_coverage, ebitda / debt_service >= minimum_coverage),
        ('Leverage', funded_debt / ebitda, maximum_leverage, funded_debt / ebitda <= maximum_leverage),
        ('Net worth', net_worth, minimum_net_worth, net_worth >= minimum_net_worth)) as t(name, actual, required, met)
      left join area_traps on item = name
    evidence: from loan_terms

  - id: waiver-evidenced
    says: A breach counts as waived only where the lender's letter is on file, and lasts more than a year.
    procedure: judgment
    trap: insufficient
    table: waiver
    expect: |
      select case standing when 'in compliance' then 'Not needed' when 'waived' then 'Evidenced'
                           when 'waived too briefly' then 'Lapses too soon' else 'Not evidenced' end as "Waiver of any breach",
             standing = 'waiver not provided' as _trap from debt_classification
    evidence: select path from documents where kind in ('covenant_waiver', 'compliance_certificate')

  - id: classified
    says: The current portion is recomputed, and a callable loan is current in full.
    procedure: presentation
    table: classification
    expect: |
      select loan as "Loan", required as "Current", booked_current as "Shown as current", required - booked_current as "To reclassify"
      from classified
    planted: select loan as "Loan", booked_current as "Current" from classified where required <> booked_current
    evidence: from loan_terms

  - id: maturities-scheduled
    says: Five years of maturities and the rest are scheduled.
    procedure: presentation
    table: maturities
    expect: |
      with due as (
        select least(6, (date_diff('month', year_end, paid_on) - 1) // 12 + 1) as range, principal
        from installments, engagement where paid_on > year_end)
      select if(range = 6, 'Thereafter', 'Year ' || range) as "Fiscal year", coalesce(sum(principal), 0) as "Principal due"
      from range(1, 7) left join due using (range) group by range
    evidence: select path from documents where kind = 'loan_agreement'

  - include: conclusion
    with: {area: debt}
