"""Fixed assets: additions, repairs, disposals and depreciation."""
