# Dollars for a million tokens, by the name given to --model. These win over genai-prices, which supplies
# the rest. A leaderboard/prices.yaml in your own content folder wins over this file.
#
#   vllm/my-model: {input: 0.20, output: 0.60, cache_read: 0.02, cache_write: 0.25}
models: {}
