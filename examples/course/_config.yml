# Jekyll's settings. It publishes no folder whose name starts with _.
defaults:
  - scope: { path: "", type: pages }
    values: { layout: default }
exclude: [node_modules, package.json, package-lock.json, sample-run.yaml, sample-run.lock]
