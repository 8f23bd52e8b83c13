checks:
  - id: credits
    says: Each credit is agreed to the insurer's statement.
    table: credits
    procedure: vouching
    rows: exactly
    by_column: true
    expect: |
      select reference as "Voucher", credit as "Per books", if(planted, 0, credit) as "Per insurer",
        if(planted, credit, 0) as "Overstated", 'evidence/policy_statement_' || reference || '.pdf' as "Source",
        if(planted, 'Exception', 'Agrees') as "Result"
      from prepaid_insurance where picked
