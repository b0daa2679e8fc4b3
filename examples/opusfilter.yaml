# In a folder with corpus.src and corpus.tgt:
#   wordkin filter corpus.src corpus.tgt --save-as corpus > /dev/null
#   PYTHONPATH=path/to/examples opusfilter path/to/examples/opusfilter.yaml
steps:
  - type: filter
    parameters:
      inputs: [corpus.src, corpus.tgt]
      outputs: [clean.src, clean.tgt]
      filters: &filters
        - WordkinFilter: {model: corpus}
          module: opusfilter_wordkin
  - type: score
    parameters:
      inputs: [corpus.src, corpus.tgt]
      output: scores.jsonl
      filters: *filters
