appId: org.oakling.app
productName: Oakling
artifactName: ${productName}-${version}-${os}-${arch}.${ext}
icon: build/icon.png
directories:
  output: dist
files:
  - out/{main,preload,renderer}/**
  - LICENSE
  - '!**/.sources'
  # The `oakling` command, which knows its subcommands by the names of their files.
  - bin/packaged.js
  - scripts/lib/{processes,project,route}.js
  - main/cli/commands/*.ts
  # Both native modules ship prebuilt, so their C sources and the builds for other machines stay behind.
  - '!node_modules/better-sqlite3/{deps,src}/**'
  - '!node_modules/better-sqlite3/prebuilds/!(${platform}-${arch}.node)'
  - '!node_modules/@serialport/bindings-cpp/src/**'
  - '!node_modules/@serialport/bindings-cpp/prebuilds/!(${platform}-*${arch}*)/**'
  - '!**/*.musl.node'
  - '!**/node_modules/node-addon-api/**'
asarUnpack:
  - '**/*.node'
extraResources:
  - from: docs
    to: docs
  - from: README.md
    to: README.md
  - from: examples
    to: examples
  - from: firmware
    to: firmware
electronLanguages: [en, en-US]
electronFuses:
  # The `oakling` command runs on Electron's Node, and the tests drive the very app that ships through the inspector.
  runAsNode: true
  enableNodeCliInspectArguments: true
  enableNodeOptionsEnvironmentVariable: false
  enableEmbeddedAsarIntegrityValidation: true
  onlyLoadAppFromAsar: true
  grantFileProtocolExtraPrivileges: false
  resetAdHocDarwinSignature: true
npmRebuild: false
publish: null
fileAssociations:
  - ext: oakling
    name: Oakling lab
    description: Oakling lab
    mimeType: application/x-oakling
linux:
  # scripts/lib/debian.js makes the .deb from this folder.
  target: dir
  executableName: oakling
  category: Science
  extraResources:
    - from: build/posix
      to: bin
mac:
  target:
    - target: dmg
      arch: [x64, arm64]
  category: public.app-category.developer-tools
  extendInfo:
    NSCameraUsageDescription: Oakling films a session while you have the camera turned on.
    NSMicrophoneUsageDescription: Oakling records sound with a video when you ask for it.
  extraResources:
    - from: build/posix
      to: bin
win:
  target: nsis
  extraResources:
    - from: build/windows/oakling.cmd
      to: bin/oakling.cmd
nsis:
  include: build/windows/command.nsh
