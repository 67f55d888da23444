import { spawn } from 'node:child_process'

const WINDOWS_SCRIPT = `
  $signature = '[DllImport("kernel32.dll")] public static extern uint SetThreadExecutionState(uint flags);'
  (Add-Type -MemberDefinition $signature -Name Power -PassThru)::SetThreadExecutionState(2147483649)
  [Console]::In.ReadToEnd()`

/** Each holds off sleep until its input closes, which also happens when we are killed. */
const INHIBITORS: Partial<Record<NodeJS.Platform, string[]>> = {
  linux: ['systemd-inhibit', '--what=sleep', '--who=Oakling', '--why=Recording', 'cat'],
  darwin: ['caffeinate', '-i', 'cat'],
  win32: ['powershell', '-NoProfile', '-EncodedCommand', Buffer.from(WINDOWS_SCRIPT, 'utf16le').toString('base64')],
}

/** Keeps the machine from sleeping during `work`, where the system has a program for that. */
export async function keepingAwake<Value>(work: () => Promise<Value>): Promise<Value> {
  const [program, ...args] = INHIBITORS[process.platform] ?? []
  if (!program) return work()
  const inhibitor = spawn(program, args, { stdio: ['pipe', 'ignore', 'ignore'], windowsHide: true })
  // Servers and containers have no such program, and do not sleep.
  inhibitor.on('error', () => undefined).unref()
  try {
    return await work()
  } finally {
    inhibitor.stdin.destroy()
  }
}
