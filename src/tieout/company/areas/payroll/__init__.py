"""Payroll: paychecks against what was authorized, and the accrual at year end."""
