"""ShARC, case files and the language-model baselines."""
