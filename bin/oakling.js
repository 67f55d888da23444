#!/usr/bin/env node
import { openWindow, runCommandLine } from '../scripts/lib/launch.js'
import { exitWith } from '../scripts/lib/project.js'
import { asksForWindow } from '../scripts/lib/route.js'

const args = process.argv.slice(2)
await exitWith(() => (asksForWindow(args) ? openWindow(args) : runCommandLine(args)))
