- id: boxmend-check
  name: boxmend check
  description: Reports crooked and broken text diagrams.
  entry: boxmend check --force-exclude
  language: rust
  files: (?i)\.(md|markdown|mdx)$
  require_serial: true

- id: boxmend-fix
  name: boxmend fix
  description: Straightens text diagrams, and reports what is left.
  entry: boxmend fix --force-exclude
  language: rust
  files: (?i)\.(md|markdown|mdx)$
  require_serial: true
