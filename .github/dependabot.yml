version: 2
updates:
  # Most dev dependencies are bundled into dist/, so they count as much as the others.
  - package-ecosystem: npm
    directory: /
    schedule:
      interval: weekly
    versioning-strategy: increase
    groups:
      minor-and-patch:
        update-types: [minor, patch]
  - package-ecosystem: github-actions
    directory: /
    schedule:
      interval: weekly
  - package-ecosystem: gomod
    directory: /test/engines/tools
    schedule:
      interval: monthly
