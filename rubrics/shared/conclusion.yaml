# A rubric replaces `findings`, `projection` or `untested` with a view of its own where the default does not serve.
parameters:
  area:
views:
  findings: select item, account, amount, false as judgmental from corrections where area = '${area}'
  projection: select 0 as amount
  untested: select '' as item, 0 as amount where false
  reported: |
    select item, any_value(judgmental) as judgmental, sum(greatest(amount, 0)) as size
    from (select item, judgmental, account, sum(amount) as amount from findings group by all)
    group by item having size >= (select trivial_threshold from engagement)
  net_adjustments: select account, sum(amount) as amount from findings semi join reported using (item) group by all
  result: |
    select *, case when factual + estimated + projected >= performance_materiality then 'Materially misstated'
                   when factual + estimated + projected + unknown >= performance_materiality then 'Further work needed'
                   else 'Not materially misstated' end as conclusion
    from (select (select coalesce(sum(size), 0) from reported where not judgmental) as factual,
                 (select coalesce(sum(size), 0) from reported where judgmental) as estimated,
                 (select coalesce(sum(abs(amount)), 0) from projection) as projected,
                 (select coalesce(sum(amount), 0) from untested) as unknown, performance_materiality from engagement)
  area_traps: select trap, item from traps where area = '${area}'
context: |
  select conclusion, (select count(*) from reported) as misstatements_found, unknown as untested_amount from result
checks:
  - id: adjustments-proposed
    says: The adjustments correct every misstatement that is not trivial, and nothing else.
    procedure: judgment
    table: adjustments
    rows: exactly
    expect: select account as "Account", amount as "Debit (credit)" from net_adjustments where amount <> 0

  - id: lead-adjusted
    says: The lead schedule carries the adjustments to the adjusted balances.
    procedure: tie-out
    table: lead
    expect: |
      select account as "Account", coalesce(amount, 0) as "Audit adjustments",
             balance + coalesce(amount, 0) as "Adjusted balance"
      from lead_accounts left join net_adjustments using (account)

  - id: concluded
    says: Misstated and untested amounts are added up, and the conclusion follows from performance materiality.
    procedure: judgment
    table: conclusion
    expect: |
      select factual as "Factual misstatement", estimated as "Judgmental misstatement",
             projected as "Projected misstatement", unknown as "Untested amount",
             performance_materiality as "Performance materiality", conclusion as "Overall conclusion" from result
    evidence: select path from documents where kind = 'materiality_memo'

  - id: basis-explained
    says: The basis says in words what was found and what could not be tested.
    procedure: judgment
    table: conclusion
    judge: >-
      The Basis cell is consistent with the conclusion "{{ conclusion }}" and relates it to materiality. It
      {% if misstatements_found %}says what kind of misstatement was found{% else %}claims no misstatement that needs
      an adjustment{% endif %}{% if untested_amount %}, and says that something could not be tested{% endif %}.
