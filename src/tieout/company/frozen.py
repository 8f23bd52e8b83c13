"""What keeps a seed of edition 1 the same company when its code is moved or renamed."""

FIRST_NAMES = {
    "fixed_assets_plan": "assets_plan",
    "fixed_assets_misstatements": "asset_misstatements",
    "fixed_assets_traps": "asset_traps",
    "fixed_assets_documents": "asset_documents",
    "subsequent_events_plan": "events_plan",
    "subsequent_events_misstatements": "event_misstatements",
    "subsequent_events_traps": "event_traps",
    "subsequent_events_documents": "event_documents",
    "journal_completeness_plan": "export_plan",
    "journal_completeness_misstatements": "export_misstatements",
    "journal_completeness_traps": "export_traps",
    "journal_completeness_documents": "export_documents",
    "journal_risk_plan": "override_plan",
    "journal_risk_misstatements": "override_misstatements",
    "journal_risk_traps": "override_traps",
    "journal_risk_documents": "override_documents",
}
"""The name under which a renamed node was released. It still names that node's random stream."""

# The nodes that each gathering joins. Their order decides entry numbers, and that of the fact tables' rows.
ORDER = {
    "bills": (
        "material_bills", "asset_bills", "repair_bills", "project_bills", "service_bills",
    ),
    "business_entries": (
        "reclassification_entries", "voucher_entries", "refund_entries", "unbilled_entries", "pledge_entries",
        "credit_memo_entries", "invoice_entries", "current_portion_entries", "loan_entries", "bonus_entries",
        "claims_entries", "distribution_entries", "insurance_entries", "allowance_entries", "receipt_entries",
        "returned_check_entries", "write_off_entries", "bill_entries", "payment_entries",
        "later_event_entries", "field_payroll_entries", "workers_compensation_entries", "delivery_entries",
        "production_entries", "payroll_entries", "depreciation_entries", "disposal_entries",
        "vendor_return_entries", "project_entries", "service_accrual_entries", "vendor_credit_entries",
        "cost_of_sales_entries", "rebate_entries", "reissue_entries",
    ),
    "misbookings": (
        "fixed_assets_misstatements", "early_deposits", "held_checks", "kited_transfers", "misclaimed_checks",
        "omitted_checks", "transposed_checks", "unbooked_fees", "unbooked_returns", "unshown_pledges",
        "unvoided_checks", "current_portion_misstatements", "interest_misstatements",
        "subsequent_events_misstatements", "inflated_entries", "journal_risk_misstatements",
        "misestimated_services", "unaccrued_services", "unowned_goods", "unrecorded_goods", "duplicate_bills",
        "misdated_returns", "payroll_misstatements", "allowance_misstatements", "customer_misstatements",
        "unaccrued_refunds", "billing_misstatements",
    ),
    "misreports": (
        "breach_misstatements", "journal_completeness_misstatements",
    ),
    "traps": (
        "fixed_assets_traps", "cash_traps", "debt_traps", "subsequent_events_traps",
        "journal_completeness_traps", "journal_risk_traps", "payables_traps", "payroll_traps",
        "receivables_traps", "revenue_traps",
    ),
    "documents": (
        "fixed_assets_documents", "equipment_documents", "survey_documents", "bank_documents",
        "cash_documents", "inquiry_documents", "pledge_documents", "waiver_documents", "debt_documents",
        "lender_documents", "subsequent_events_documents", "journal_completeness_documents",
        "journal_risk_documents", "payables_documents", "vendor_documents", "return_documents",
        "payroll_documents", "receivables_documents", "interest_documents", "amendment_documents",
        "contract_documents", "correspondence_documents", "invoice_documents", "revenue_documents",
        "delivery_documents", "ledger_documents", "planning_documents",
    ),
}  # fmt: skip
