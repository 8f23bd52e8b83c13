"""The reconciliation exam: `tieout/finrca`."""
