import { text } from 'node:stream/consumers'
import { setTimeout as sleep } from 'node:timers/promises'
import { SerialPort } from 'serialport'

// The process of a `StandbyStop` that cannot share the port. It opens the port once the system has taken it from the dead one.

const [OPENING_TRIES, STOPS, PAUSE_MS] = [30, 3, 100]
const [path, baud, hex] = process.argv.slice(2)

await text(process.stdin).catch(() => undefined)
for (let tries = 0; tries < OPENING_TRIES; tries++) {
  const port = await SerialPort.binding.open({ path, baudRate: Number(baud) }).catch(() => sleep(PAUSE_MS))
  if (!port) continue
  for (let sent = 0; sent < STOPS; sent++) {
    await port.write(Buffer.from(hex, 'hex'))
    await sleep(PAUSE_MS)
  }
  await port.close()
  break
}
