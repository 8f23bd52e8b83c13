# Stated assumptions about private US companies. They were not measured on any client's data.
format: 1
industries:
  manufacturing:
    annual_revenue: {mean: 38000000, spread: 16000000, low: 10000000, high: 80000000}
    revenue_growth: {mean: 0.05, spread: 0.05, low: -0.08, high: 0.20}
    gross_margin: {mean: 0.30, spread: 0.04, low: 0.23, high: 0.40}
    operating_margin: {mean: 0.075, spread: 0.02, low: 0.04, high: 0.12}
    days_sales_outstanding: {mean: 48, spread: 6, low: 36, high: 65}
    days_payables_outstanding: {mean: 38, spread: 5, low: 28, high: 52}
    bad_debt_rate: {mean: 0.003, spread: 0.001, low: 0.001, high: 0.008}
    plant_to_revenue: {mean: 0.36, spread: 0.07, low: 0.22, high: 0.55}
    debt_to_revenue: {mean: 0.16, spread: 0.04, low: 0.08, high: 0.26}
    interest_rate: {mean: 0.068, spread: 0.008, low: 0.05, high: 0.09}
    average_pay: {mean: 62000, spread: 6000, low: 48000, high: 80000}
  staffing:
    annual_revenue: {mean: 30000000, spread: 14000000, low: 10000000, high: 80000000}
    revenue_growth: {mean: 0.06, spread: 0.06, low: -0.10, high: 0.25}
    gross_margin: {mean: 0.25, spread: 0.03, low: 0.20, high: 0.33}
    operating_margin: {mean: 0.055, spread: 0.015, low: 0.03, high: 0.09}
    days_sales_outstanding: {mean: 44, spread: 6, low: 32, high: 60}
    days_payables_outstanding: {mean: 30, spread: 4, low: 22, high: 42}
    bad_debt_rate: {mean: 0.003, spread: 0.001, low: 0.001, high: 0.008}
    plant_to_revenue: {mean: 0.06, spread: 0.012, low: 0.035, high: 0.09}
    debt_to_revenue: {mean: 0.09, spread: 0.025, low: 0.04, high: 0.15}
    interest_rate: {mean: 0.073, spread: 0.008, low: 0.055, high: 0.095}
    average_pay: {mean: 56000, spread: 8000, low: 40000, high: 80000}
