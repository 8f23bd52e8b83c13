views:
  papers: |
    select subject as invoice, list(path order by kind <> 'equipment_invoice', path) as paths from documents
    where kind in ('equipment_invoice', 'installation_invoice', 'completion_certificate') group by all
  vouched: |
    select *, asset in (select item from corrections where area = 'fixed-assets') as wrong from additions left join papers using (invoice)
  untested: select asset as item, recorded_cost as amount from additions where not on_file
checks:
  - include: lead

  - id: cost-rolled
    says: Cost is rolled forward by class and agreed to the ledger.
    procedure: tie-out
    table: cost
    expect: |
      select account as "Account", opening_cost as "Opening cost", additions as "Additions", disposals as "Disposals",
             opening_cost + additions - disposals as "Closing cost", balance as "Per ledger"
      from class_rolls join trial_balance using (account)
    evidence: select path from documents where kind = 'asset_register'

  - id: depreciation-rolled
    says: Accumulated depreciation is rolled forward by class.
    procedure: tie-out
    table: depreciation
    expect: |
      select account as "Account", opening_accumulated as "Opening accumulated", recorded_depreciation as "Recorded",
             accumulated_on_disposals as "On disposals",
             opening_accumulated + recorded_depreciation - accumulated_on_disposals as "Closing accumulated" from class_rolls
    evidence: select path from documents where kind = 'asset_register'

  - id: depreciation-recomputed
    says: Depreciation is recomputed by the policy, on the assets as the evidence shows them.
    procedure: recalculation
    table: depreciation
    expect: |
      select account as "Account", depreciation as "Recomputed", depreciation - recorded_depreciation as "Understated by" from class_rolls
    evidence: |
      select [path] from documents where kind in ('asset_register', 'accounting_policies')
      union all select paths from vouched

  - id: additions-listed
    says: Every addition is listed, with whether it was approved.
    procedure: vouching
    table: additions
    rows: exactly
    expect: select asset as "Asset", recorded_cost as "Recorded cost", approved as "Approved" from additions
    evidence: select path from documents where kind in ('asset_register', 'capital_approvals')

  - id: additions-vouched
    says: Cost, with freight and installation, and the date of service come from outside evidence, or are left untested.
    procedure: vouching
    table: additions
    expect: |
      select asset as "Asset", if(on_file, cost::text, '<blank>') as "Cost to capitalize",
             if(on_file, coalesce(in_service_on::text, '<any>'), '<blank>') as "In service", coalesce(paths, ['<any>']) as "Source",
             case when not on_file then 'Unable to test' when wrong then 'Exception' else 'Agrees' end as "Result", trap as _trap
      from vouched left join area_traps on item = asset
    planted: select asset as "Asset", recorded_cost as "Cost to capitalize" from additions where cost <> recorded_cost
    evidence: select paths from vouched

  - id: repairs-scanned
    says: Each repair is agreed to its invoice, and only a new asset is capitalized.
    procedure: vouching
    table: repairs
    expect: |
      select invoice as "Invoice", amount as "Expensed", to_capitalize as "To capitalize", paths as "Source",
             if(to_capitalize = 0, 'Agrees', 'Exception') as "Result" from scanned_repairs join papers using (invoice)
    evidence: select path from documents semi join scanned_repairs on subject = invoice and kind in ('equipment_invoice', 'completion_certificate')

  - id: lives-reviewed
    says: Each asset that was surveyed is depreciated on the life that the President decided, from the next month.
    procedure: recalculation
    table: lives
    rows: exactly
    expect: |
      select asset as "Asset", depreciation as "Depreciation", recorded as "Recorded", depreciation - recorded as "Understated by",
             if(abs(depreciation - recorded) < 1, 'Agrees', 'Exception') as "Result" from reviewed_lives
    planted: select asset as "Asset", recorded as "Depreciation" from reviewed_lives where abs(depreciation - recorded) > 2
    evidence: select path from documents where kind in ('condition_survey', 'capital_approvals')

  - id: disposals-recomputed
    says: Every sale is listed and recomputed, whether or not the register shows it.
    procedure: recalculation
    table: disposals
    rows: exactly
    expect: |
      select asset as "Asset", proceeds as "Proceeds", carrying_amount as "Carrying amount", proceeds - carrying_amount as "Gain (loss)",
             path as "Source", if(asset in (select item from misstatements where kind = 'unrecorded sale'), 'Exception', 'Agrees') as "Result"
      from disposals join documents on kind = 'bill_of_sale' and subject = asset
    evidence: select path from documents where kind = 'bill_of_sale'

  - id: idle-considered
    says: Assets that will not be used again are listed, and those that are only waiting are not.
    procedure: judgment
    table: idle
    rows: exactly
    expect: select asset as "Asset", carrying_amount as "Carrying amount" from idle_assets where for_good
    evidence: select path from documents where kind = 'facilities_memo'

  - include: conclusion
    with: {area: fixed-assets}
