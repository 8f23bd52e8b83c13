"""The field company's chart of accounts."""

from enum import StrEnum


class Account(StrEnum):
    CASH = "1000 Cash"
    RECEIVABLES = "1100 Accounts receivable"
    ALLOWANCE = "1110 Allowance for credit losses"
    CREDIT_RESERVE = "1120 Reserve for customer credits"
    UNBILLED = "1150 Unbilled revenue"
    RAW = "1200 Raw materials"
    IN_PROCESS = "1210 Work in process"
    FINISHED = "1220 Finished goods"
    OBSOLESCENCE = "1290 Reserve for obsolete stock"
    PREPAID = "1300 Prepaid expenses"
    EQUIPMENT = "1500 Equipment, software and improvements"
    ACCUMULATED = "1590 Accumulated depreciation"
    RIGHT_OF_USE = "1600 Right-of-use assets"
    PAYABLES = "2000 Accounts payable"
    NOT_INVOICED = "2010 Received, not invoiced"
    ACCRUED = "2100 Accrued expenses"
    ACCRUED_PAY = "2110 Accrued payroll"
    PAYROLL_TAXES_DUE = "2120 Payroll taxes and withholdings due"
    ACCRUED_COMMISSIONS = "2130 Accrued commissions"
    ACCRUED_COMP = "2140 Accrued workers' compensation"
    ACCRUED_REBATES = "2150 Accrued rebates"
    ACCRUED_BONUS = "2160 Accrued bonus"
    STATE_TAX_DUE = "2170 State income tax due"
    REFUNDS_DUE = "2180 Refunds due to customers"
    REVOLVER = "2300 Revolving loan"
    TERM_LOAN = "2400 Term loan"
    OTHER_NOTES = "2450 Other notes payable"
    LEASE_LIABILITY = "2500 Operating lease liabilities"
    STOCK = "3000 Common stock"
    RETAINED = "3100 Retained earnings"
    DISTRIBUTIONS = "3200 Distributions"
    SALES = "4000 Sales"
    PLACEMENT_FEES = "4010 Placement fees"
    CREDITS = "4100 Customer credits"
    REBATES = "4110 Volume rebates"
    SCRAP_SALES = "4200 Scrap sales"
    STANDARD_COST = "5000 Cost of sales at standard"
    PRICE_VARIANCE = "5010 Purchase price variance"
    USAGE_VARIANCE = "5020 Material usage variance"
    COUNT_ADJUSTMENTS = "5030 Count adjustments"
    REVALUATION = "5040 Stock revaluation and write-downs"
    PLANT_WAGES = "5100 Plant wages"
    PLANT_SALARIES = "5110 Plant salaries"
    PLANT_TAXES = "5120 Plant payroll taxes"
    TOOLING = "5200 Tooling and shop supplies"
    PROCESSING = "5210 Outside processing"
    PLANT_UPKEEP = "5220 Plant maintenance"
    POWER = "5230 Power and gas"
    PLANT_DEPRECIATION = "5290 Plant depreciation"
    ABSORBED = "5300 Labor and overhead absorbed"
    FREIGHT = "5400 Freight"
    TEMP_WAGES = "5500 Temporary workers' wages"
    TEMP_TAXES = "5510 Temporary workers' payroll taxes"
    COMP = "5520 Workers' compensation"
    TRAVEL_ALLOWANCES = "5530 Travel allowances"
    SUBCONTRACTORS = "5540 Subcontractors"
    SALARIES = "6000 Office salaries"
    COMMISSIONS = "6010 Commissions"
    OFFICE_TAXES = "6020 Office payroll taxes"
    BENEFITS = "6030 Employee benefits"
    BONUS = "6040 Management bonus"
    LEASE_COST = "6100 Operating lease cost"
    INSURANCE = "6110 Insurance"
    SOFTWARE = "6120 Software and IT services"
    SUPPLIES = "6130 Supplies"
    REPAIRS = "6140 Repairs and building services"
    PROFESSIONAL = "6150 Professional fees"
    MARKETING = "6160 Marketing"
    TRAVEL = "6170 Travel and entertainment"
    SCREENING = "6180 Recruiting and screening"
    CHARGES = "6190 Bank, telephone and other charges"
    BAD_DEBTS = "6200 Credit losses"
    DEPRECIATION = "6300 Office depreciation"
    LOSSES = "6900 Losses from theft and overpayment"
    INTEREST = "7000 Interest expense"
    OTHER_INCOME = "7100 Other income"
    STATE_TAX = "8000 State income tax"

    @property
    def number(self) -> str:
        return self[:4]

    @property
    def in_income(self) -> bool:
        """Whether it is part of income before state tax, the figure that findings are measured on."""
        return "4" <= self < "8"

    @property
    def in_ebitda(self) -> bool:
        added_back = (Account.PLANT_DEPRECIATION, Account.DEPRECIATION, Account.INTEREST)
        return self.in_income and self not in added_back

    @property
    def in_net_worth(self) -> bool:
        return self >= "3"


ALWAYS_LISTED = (Account.REFUNDS_DUE, Account.OTHER_NOTES, Account.LOSSES)
"""The client uses none of these. An adjustment may need them, so every trial balance shows them."""
