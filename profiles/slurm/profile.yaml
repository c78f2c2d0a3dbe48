# For `givenness run --slurm` and `snakemake --profile profiles/slurm`. Each rule states its own
# threads, memory and run time. docs/guides/clusters.md shows how to add an account and a partition.
executor: slurm
jobs: 50
cores: 8          # The most that one job asks for.
local-cores: 2    # For downloads, on the submitting host.
retries: 2        # Each with twice the memory and time.
latency-wait: 60  # Seconds for a node's files to appear on the submitting host.
slurm-pass-command-as-script: true  # Keeps the quotes in --config values.

# Short jobs that feed one another wait in the queue once, as a group. A group overrides
# `localrule`, so no rule that may need the network belongs here.
groups:
  read_corpus: shard
  describe_phrases: shard
  extract_gold_labels: shard
  extract_gold_chains: shard
  resolve_coreference: shard
  look_up_words: shard

  build_contexts: systems
  count_label_frequencies: systems
  build_feature_group: systems
  predict_baselines: systems
  predict_rules: systems
  fit_svm: systems
  fit_svm_ablations: systems
  predict_svm: systems

  score_systems: report
  score_headline_systems: report
  score_data: report
  merge_results: report
  render_report: report
  render_headline: report
