"""What a run would cost: jobs, downloads, disk and GPU time."""
