# What belongs on the author's machine and not on the site. The path of a folder ends in a slash.
rule: hygiene
message: should not be published
remedy: Delete it, and keep it out of the build.
checks:
  - path: '(?:^|/)(?:\.env(?!.*\.(?:example|sample|template|dist)$)(?:\.[^/]+)?|\.envrc|\.npmrc|\.netrc|\.htpasswd|id_(?:rsa|ecdsa|ed25519))$'
    message: this file usually holds credentials
    remedy: Delete it, keep it out of the build, and replace any credential in it.
    samples: [.env, app/.env.production]
    counterSamples: [.env.example, docs/env.html]
  - path: '(?:^|/)\.(?:git|hg|svn)/?$'
    message: this is a repository's history
    samples: [.git/]
    counterSamples: [.github/, .gitignore]
  - path: '(?:\.(?:bak|backup|old|orig|rej|tmp)|~)$'
    message: this is a backup or a leftover of a merge
    samples: [index.html.bak, about.html~]
    counterSamples: [backup.html, old/]
  - path: '(?:^|/)(?:\.DS_Store|Thumbs\.db|desktop\.ini|__MACOSX/|\.idea/|\.vscode/|\.[^/]+\.sw[a-p]|#[^/]+#|\.#[^/]+|\._[^/]+|~\$[^/]+|\.~lock\.[^/]+)$'
    message: an editor or a file manager left this behind
    samples: [img/.DS_Store, .index.html.swp, .idea/]
  # Markdown turns the middle marker into a heading and the last into quotes, so one marker is enough.
  - pattern: '(?<![<>])(?:<{7}|>{7}) (?!(?:and|or|markers?|lines?)\b)\w\S*'
    message: is a marker of a merge conflict
    remedy: Resolve the conflict.
    samples: ["<<<<<<< HEAD"]
    counterSamples: ["Look for the <<<<<<< and >>>>>>> markers."]
  - content: '^<{7} \S+'
    message: is a marker of a merge conflict
    remedy: Resolve the conflict.
    samples: ["a {}\n<<<<<<< HEAD"]
  - link: '^\s*(?:(?:https?|wss?):)?//(?:(?:[\w-]+\.)*localhost|127(?:\.\d+){3}|0\.0\.0\.0|\[::1\])(?::\d+)?(?=$|[/?#])|^file:(?=/)'
    message: is a link to the author's own machine
    remedy: Link to the published address. A tutorial's link may stay if it shows its own URL.
    samples: ["http://localhost:3000/docs", "file:///home/ada/notes.html"]
    counterSamples: [https://localhost.example.org/]
  - content: '(?<=<(?:loc|link)>)https?://(?:localhost|127\.0\.0\.1)(?::\d+)?(?=[/<])'
    message: is a link to the author's own machine
    remedy: Build the site with its published address.
    samples: ["<loc>http://localhost:4000/</loc>"]
