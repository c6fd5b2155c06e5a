# `make sweep SLURM=1`. Set your cluster's partition and account here, or pass them in ARGS.
executor: slurm
jobs: 50
latency-wait: 60
default-resources:
  # slurm_partition: gpu
  # slurm_account: my_account
  gpu: 1
  mem_mb: 16000
  runtime: 1440  # minutes. Pre-training that is cut off goes on from its checkpoint in the next sweep.
set-threads:
  notebook: 2
