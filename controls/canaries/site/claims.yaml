claims:
  - { id: false, page: index.html, says: 'has {n} pages', holds: [{ count: '*.html', equals: '{n}' }] }
  - { id: stale, page: index.html, says: Only a comment says this, holds: [{ file: index.html }] }
  - { id: lost, page: gone.html, says: Nothing, holds: [{ file: index.html }] }
