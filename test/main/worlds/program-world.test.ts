import { existsSync, readFileSync } from 'node:fs'
import { describe, expect, it, onTestFinished } from 'vitest'
import { ProgramWorld } from '../../../main/worlds/program-world'
import { parseReply } from '../../../main/worlds/reply'
import { corridorCommand } from '../../support/world-program'

const RESET = { test: false, seed: 7, trial: 3 }

function open(command, options = {}) {
  const world = new ProgramWorld(command, options)
  onTestFinished(() => world.close())
  return world
}

describe('a world program', () => {
  it('gets exactly the requests of the protocol, and then the end of its input', async () => {
    let heard = ''
    const echo = `console.error(line); if (count === 1) process.on('exit', () => console.error('end'))`
    const world = open(corridorCommand(echo), { onStderr: (text) => (heard += text) })
    expect(await world.reset(RESET)).toMatchObject({ facts: ['at(0)'], optimalSteps: 2 })
    expect(await world.act('on')).toMatchObject({ facts: ['at(1)'], done: false })
    await world.close()
    expect(heard).toBe('{"reset":true,"test":false,"seed":7}\n{"act":"on"}\nend\n')
  })

  it.each([
    ['exits', `console.error('Boom'); process.exit(3)`, /exited with status 3 after the request {"reset".*Boom/],
    ['chats', `console.log('Loading…')`, /not JSON: Loading…/],
    ['leaves out a field', `return console.log('{"facts":[]}')`, /in "actions".*{"facts":\[\]}/],
    ['never ends its line', `return process.stdout.write('x'.repeat(2e6))`, /over 1000000 characters: xxx/],
  ])('that %s gets an error that quotes it', async (_, fault, message) => {
    await expect(open(corridorCommand(fault)).reset(RESET)).rejects.toThrow(message)
  })

  it.runIf(process.platform === 'linux')('that hangs is ended, with all that it started', async () => {
    let pid = ''
    const world = open('sleep 60 & echo $! >&2; wait', { timeoutS: 0.3, onStderr: (text) => (pid += text.trim()) })
    await expect.poll(() => pid).toMatch(/^\d+$/)
    await expect(world.reset(RESET)).rejects.toThrow('did not answer within 0.3 s after the request {"reset":true')
    await world.close()
    const isRunning = () => existsSync(`/proc/${pid}`) && !readFileSync(`/proc/${pid}/stat`, 'utf8').includes(') Z')
    await expect.poll(isRunning).toBe(false)
  })

  it('may name its needs anything, but keeps their levels from 0 to 1', () => {
    const line = (needs) => `{"facts":["on(a, b)"],"actions":["go"],"needs":${needs},"satisfied":[],"done":false}`
    const { facts, needs } = parseReply(line('{"__proto__":1}'))
    expect([facts, Object.entries(needs)]).toEqual([['on(a,b)'], [['__proto__', 1]]])
    expect(() => parseReply(line('{"hunger":2}'))).toThrow('in "needs"')
  })
})
