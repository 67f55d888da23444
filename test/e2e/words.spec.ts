import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from './support/app'
import { openWorkspace } from './support/gestures'

test('a person teaches words, has a scene described, and corrects a link', async ({ app }) => {
  const { page } = app
  const button = (name: string) => page.getByRole('button', { name, exact: true })
  const description = page.getByRole('status', { name: 'Description' })
  const changes = page.getByRole('list', { name: 'Changed links' })
  await openWorkspace(page, 'Words')
  await expect(button('Compose a scene')).toBeVisible()
  await button('Teach the built-in lessons').click()
  await expect(page.getByRole('group', { name: 'Relations' })).toContainText('above', { timeout: 30_000 })

  await page.getByLabel('Sentence to teach').fill('A peach is a fruit.')
  await page.keyboard.press('Enter')
  await expect(changes).toContainText('“peach” – fruitappeared')
  await page.getByRole('tab', { name: 'Class tree' }).click()
  await expect(page.getByRole('region', { name: 'Class tree' })).toContainText('peach')

  await button('Add table').click()
  await button('Add apple').click()
  for (const key of [...Array(7).fill('Shift+ArrowLeft'), ...Array(5).fill('Shift+ArrowUp')])
    await page.keyboard.press(key)
  await page.getByLabel('Colour').selectOption('red')
  await expect(description).toContainText('on(apple,table)')
  await expect(description).toContainText('red(apple)')
  await page.getByLabel('Sentence to teach').fill('apple on table')
  await button('Teach').click()
  await page.getByRole('group', { name: 'Objects' }).getByRole('button', { name: 'apple' }).click()
  await expect(page.getByRole('group', { name: 'Network around apple' })).toContainText('stem')

  const box = (await button('red apple').boundingBox())!
  await button('red apple').hover()
  await page.mouse.down()
  await page.mouse.move(box.x + box.width / 2, box.y - box.height / 2)
  await page.mouse.up()
  await expect(description).toContainText('above(apple,table)')

  await page.getByRole('group', { name: 'Qualities' }).getByRole('button', { name: 'red', exact: true }).click()
  await button('Delete the link to hue_red').click()
  await expect(changes).toContainText('removed')
  await expect(description).not.toContainText('red(apple)')
  await app.call('history.undo')
  await expect(description).toContainText('red(apple)')

  const path = join(app.dir, 'more.jsonl')
  writeFileSync(path, '{"utterance": "bowl is dish"}\n{"scene": []}\n')
  await app.answerDialogs(path)
  await button('Open a lessons file…').click()
  await expect(page.getByRole('alert')).toContainText('Line 2: utterance must be text')
  await page.getByRole('tab', { name: 'Lessons' }).click()
  await button('Remove: Teach more.jsonl').click()
  await expect(page.getByRole('group', { name: 'Classes' })).not.toContainText('dish')
})
