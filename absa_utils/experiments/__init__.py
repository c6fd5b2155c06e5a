"""What the experiment notebooks run: settings, one run of each kind, its record, and sweeps of runs."""
