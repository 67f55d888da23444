import { defineConfig } from '@playwright/test'
import endToEnd from '../../playwright.config'

// Keeps the account's name out of the pictures.
process.env.OAKLING_CODER = 'A'

export default defineConfig(endToEnd, { testDir: '.', outputDir: '../../test-results/screenshots' })
