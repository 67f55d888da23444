appId: org.oakling.app
productName: Oakling
directories:
  output: dist
files:
  - out/main/**
  - out/preload/**
  - out/renderer/**
  - LICENSE
  - '!**/.sources'
  # Both native modules ship prebuilt, so their C sources stay behind.
  - '!node_modules/better-sqlite3/{deps,src}/**'
  - '!node_modules/@serialport/bindings-cpp/src/**'
asarUnpack:
  - '**/*.node'
npmRebuild: false
publish: null
fileAssociations:
  - ext: oakling
    name: Oakling lab
    mimeType: application/x-oakling
linux:
  executableName: oakling
  category: Science
mac:
  category: public.app-category.developer-tools
