import { scratchFile } from './scratch-file'

/** The command of a corridor of three cells. `before` runs ahead of each answer, and sees `request` and `count`. */
export function corridorCommand(before = '') {
  const program = `
    let cell = 0, count = 0
    require('readline').createInterface({ input: process.stdin }).on('line', (line) => {
      const request = JSON.parse(line)
      count++
      ${before}
      cell = request.reset ? 0 : Math.max(0, cell + (request.act === 'on' ? 1 : -1))
      const done = cell === 2
      const reply = { facts: ['at(' + cell + ')'], actions: done ? [] : ['on', 'back'], needs: { out: 1 }, done }
      console.log(JSON.stringify({ ...reply, satisfied: done ? ['out'] : [], reward: -1, optimal_steps: 2 }))
    })`
  return `node "${scratchFile(program, 'corridor.cjs')}"`
}
