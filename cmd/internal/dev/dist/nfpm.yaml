name: aw
version: ${AW_VERSION}
arch: ${AW_ARCH}
section: utils
maintainer: The aw project
description: |-
  Show on terminal tabs what coding agents are doing
  aw runs a coding agent on a pseudo-terminal, works out whether it is working,
  waiting or done, and has WezTerm, kitty or tmux draw that as a glyph on its tab.
umask: 0o022
contents:
  - { expand: true, src: "${AW_STAGE}/aw", dst: /usr/bin/aw, file_info: { mode: 0755 } }
  - { expand: true, src: "${AW_STAGE}/man/aw.1.gz", dst: /usr/share/man/man1/aw.1.gz }
  - { expand: true, src: "${AW_STAGE}/README.md", dst: /usr/share/doc/aw/README.md }
  - { expand: true, src: "${AW_STAGE}/docs", dst: /usr/share/doc/aw/docs, type: tree }
  - { expand: true, src: "${AW_STAGE}/completions/aw.bash", dst: /usr/share/bash-completion/completions/aw }
  - { expand: true, src: "${AW_STAGE}/completions/aw.fish", dst: /usr/share/fish/vendor_completions.d/aw.fish }
  - { expand: true, src: "${AW_STAGE}/completions/_aw", dst: /usr/share/zsh/vendor-completions/_aw, packager: deb }
  - { expand: true, src: "${AW_STAGE}/completions/_aw", dst: /usr/share/zsh/site-functions/_aw, packager: rpm }
