"""The ledger accounts. A company's chart lists those that its industry uses."""

from enum import StrEnum
from typing import Self

from tieout.priors.model import Industry


class Account(StrEnum):
    """Its value is its number. `caption` is the line of the financial statements that holds it."""

    label: str
    caption: str
    industry: Industry | None

    def __new__(
        cls, number: str, label: str = "", caption: str = "", industry: Industry | None = None
    ) -> Self:
        account = str.__new__(cls, number)
        account._value_ = number
        account.label, account.caption, account.industry = label, caption, industry
        return account

    @property
    def kind(self) -> str:
        kinds = {"1": "asset", "2": "liability", "3": "equity", "4": "revenue", "5": "cost of sales"}
        return (kinds | {"6": "operating expense", "7": "other"})[self[0]]

    @property
    def on_balance_sheet(self) -> bool:
        return self < "4"

    @property
    def is_cash(self) -> bool:
        return self < "1100"

    OPERATING_CASH = "1010", "Cash - operating", "Cash"
    PAYROLL_CASH = "1020", "Cash - payroll", "Cash"
    SAVINGS = "1030", "Cash - money market", "Cash"
    RESERVE_CASH = "1040", "Cash - reserve account", "Cash"
    RESTRICTED_CASH = "1090", "Restricted cash", "Restricted cash"
    RECEIVABLES = "1100", "Accounts receivable - trade", "Accounts receivable, net"
    UNBILLED = "1120", "Unbilled receivables", "Accounts receivable, net", "staffing"
    ALLOWANCE = "1150", "Allowance for credit losses", "Accounts receivable, net"
    RAW_MATERIALS = "1200", "Inventory - raw materials", "Inventories", "manufacturing"
    FINISHED_GOODS = "1220", "Inventory - finished goods", "Inventories", "manufacturing"
    PREPAID_INSURANCE = "1300", "Prepaid insurance", "Prepaid expenses and other"
    OTHER_RECEIVABLES = "1320", "Other receivables", "Prepaid expenses and other"
    SUSPENSE = "1390", "Suspense", "Prepaid expenses and other"
    BUILDINGS = "1510", "Buildings and improvements", "Property and equipment, net", "manufacturing"
    LEASEHOLDS = "1515", "Leasehold improvements", "Property and equipment, net", "staffing"
    MACHINERY = "1520", "Machinery and equipment", "Property and equipment, net", "manufacturing"
    VEHICLES = "1530", "Vehicles", "Property and equipment, net"
    FURNITURE = "1540", "Furniture and fixtures", "Property and equipment, net"
    COMPUTERS = "1550", "Computer equipment", "Property and equipment, net"
    ACCUMULATED_DEPRECIATION = "1590", "Accumulated depreciation", "Property and equipment, net"
    PAYABLES = "2000", "Accounts payable - trade", "Accounts payable"
    RECEIVED_NOT_INVOICED = "2020", "Goods received not invoiced", "Accounts payable", "manufacturing"
    ACCRUED_EXPENSES = "2100", "Accrued expenses", "Accrued liabilities"
    ACCRUED_WAGES = "2110", "Accrued wages", "Accrued liabilities"
    PAYROLL_TAXES_PAYABLE = "2120", "Payroll taxes and withholdings payable", "Accrued liabilities"
    ACCRUED_BONUSES = "2130", "Accrued bonuses", "Accrued liabilities"
    ACCRUED_INTEREST = "2140", "Accrued interest", "Accrued liabilities"
    ACCRUED_REBATES = "2150", "Accrued customer rebates", "Accrued liabilities", "manufacturing"
    REFUND_LIABILITY = "2155", "Placement refund liability", "Accrued liabilities", "staffing"
    CLAIMS_RESERVE = "2160", "Reserve for claims", "Accrued liabilities"
    REVOLVER = "2300", "Revolving line of credit", "Line of credit"
    CURRENT_DEBT = "2400", "Current portion of long-term debt", "Current portion of long-term debt"
    TERM_DEBT = "2500", "Long-term debt", "Long-term debt, net"
    ISSUANCE_COSTS = "2550", "Unamortized debt issuance costs", "Long-term debt, net"
    COMMON_STOCK = "3000", "Common stock and paid-in capital", "Shareholders' equity"
    RETAINED_EARNINGS = "3100", "Retained earnings", "Shareholders' equity"
    DISTRIBUTIONS = "3200", "Shareholder distributions", "Shareholders' equity"
    PRODUCT_SALES = "4000", "Product sales", "Revenue", "manufacturing"
    STAFFING_REVENUE = "4010", "Temporary staffing revenue", "Revenue", "staffing"
    PLACEMENT_FEES = "4020", "Permanent placement fees", "Revenue", "staffing"
    SALES_CREDITS = "4100", "Sales returns and allowances", "Revenue"
    REBATES = "4150", "Customer rebates", "Revenue", "manufacturing"
    COST_OF_GOODS = "5000", "Cost of goods sold", "Cost of revenue", "manufacturing"
    FIELD_WAGES = "5010", "Temporary employee wages", "Cost of revenue", "staffing"
    DIRECT_LABOR = "5100", "Production wages", "Cost of revenue", "manufacturing"
    DIRECT_TAXES = "5110", "Payroll taxes - direct", "Cost of revenue"
    WORKERS_COMPENSATION = "5120", "Workers' compensation", "Cost of revenue", "staffing"
    PLANT_UTILITIES = "5200", "Plant utilities", "Cost of revenue", "manufacturing"
    PLANT_SUPPLIES = "5210", "Plant supplies and tooling", "Cost of revenue", "manufacturing"
    OUTSIDE_PROCESSING = "5220", "Outside processing", "Cost of revenue", "manufacturing"
    ABSORBED = "5900", "Labor and overhead absorbed", "Cost of revenue", "manufacturing"
    SALARIES = "6000", "Salaries", "Operating expenses"
    PAYROLL_TAXES = "6010", "Payroll taxes", "Operating expenses"
    BENEFITS = "6020", "Employee benefits", "Operating expenses"
    BONUSES = "6030", "Bonuses", "Operating expenses"
    RENT = "6100", "Rent", "Operating expenses"
    UTILITIES = "6110", "Utilities and telephone", "Operating expenses"
    REPAIRS = "6120", "Repairs and maintenance", "Operating expenses"
    INSURANCE = "6130", "Insurance", "Operating expenses"
    FREIGHT = "6200", "Freight out", "Operating expenses", "manufacturing"
    RECRUITING = "6210", "Recruiting and screening", "Operating expenses", "staffing"
    MARKETING = "6220", "Advertising and marketing", "Operating expenses"
    TRAVEL = "6230", "Travel", "Operating expenses"
    PROFESSIONAL_FEES = "6300", "Legal and professional fees", "Operating expenses"
    SOFTWARE = "6310", "Software and IT services", "Operating expenses"
    OFFICE = "6320", "Office expense", "Operating expenses"
    BANK_FEES = "6330", "Bank fees", "Operating expenses"
    CREDIT_LOSSES = "6400", "Credit loss expense", "Operating expenses"
    CLAIMS = "6410", "Claims and settlements", "Operating expenses"
    DEPRECIATION = "6500", "Depreciation", "Operating expenses"
    MISCELLANEOUS = "6900", "Miscellaneous expense", "Operating expenses"
    INTEREST_EXPENSE = "7000", "Interest expense", "Interest expense"
    INTEREST_INCOME = "7100", "Interest income", "Other income and expense"
    DISPOSAL_GAINS = "7200", "Gain or loss on disposal of assets", "Other income and expense"
    OTHER_INCOME = "7300", "Other income", "Other income and expense"
