import { app, clipboard, Menu, shell, type BrowserWindow, type MenuItemConstructorOptions as Item } from 'electron'
import { mkdir } from 'node:fs/promises'
import type { CallName } from '../../core/api'
import type { LabInfo } from '../../core/lab/lab-info'
import type { MenuCommand } from '../../core/shell/menu-command'
import type { Workbench } from '../workbench'
import { diagnostics } from './diagnostics'
import { sendEvent } from './ipc'
import { LOG_DIR } from './log'

const IS_MAC = process.platform === 'darwin'
const SEPARATOR: Item = { type: 'separator' }
const WORKSPACES = ['Record', 'Sessions', 'Concepts', 'Memory', 'Words']

/** Returns the function that fills Open recent. */
export function installMenu(window: BrowserWindow, starting: Promise<Workbench>): (info: LabInfo) => void {
  const send = (command: MenuCommand) => (): void => sendEvent(window, 'menu.command', { command })
  // These need no page, so STOP works even while the page hangs.
  const call = (name: CallName, input?: unknown) => (): void =>
    void starting
      .then((workbench) => workbench.call(name, input))
      .then((result) => result.ok || sendEvent(window, 'shell.problem', result.problem))
  const copyDiagnostics = async (): Promise<void> => {
    await clipboard.writeText(await diagnostics())
    send('diagnostics-copied')()
  }

  const file = (recent: LabInfo['recent']): Item[] => [
    { label: 'New lab…', accelerator: 'CmdOrCtrl+N', click: send('new-lab') },
    { label: 'Open lab…', accelerator: 'CmdOrCtrl+O', click: send('open-lab') },
    {
      label: 'Open recent',
      enabled: recent.length > 0,
      // A single ampersand would mark an access key.
      submenu: recent.map(({ path }) => ({
        label: path.replaceAll('&', '&&'),
        click: call('lab.openRecent', { path }),
      })),
    },
    { label: 'Save a copy…', accelerator: 'CmdOrCtrl+Shift+S', click: send('save-copy') },
    { label: 'Rescue a lab…', click: send('rescue') },
    SEPARATOR,
    { label: 'Import…', accelerator: 'CmdOrCtrl+I', click: send('import') },
    SEPARATOR,
    IS_MAC ? { role: 'close' } : { role: 'quit', accelerator: 'Ctrl+Q' },
  ]
  const edit: Item[] = [
    { label: 'Undo', accelerator: 'CmdOrCtrl+Z', click: send('undo') },
    { label: 'Redo', accelerator: 'CmdOrCtrl+Shift+Z', click: send('redo') },
    SEPARATOR,
    { role: 'cut' },
    { role: 'copy' },
    { role: 'paste' },
    { role: 'selectAll' },
  ]
  const view: Item[] = [
    ...WORKSPACES.map((label, index) => ({
      label,
      accelerator: `CmdOrCtrl+${index + 1}`,
      click: (): void => sendEvent(window, 'menu.workspace', { title: label }),
    })),
    SEPARATOR,
    { role: 'resetZoom' },
    { role: 'zoomIn' },
    // On many keyboards the plus needs Shift, and people leave that out.
    { role: 'zoomIn', accelerator: 'CmdOrCtrl+=', visible: false },
    { role: 'zoomOut' },
    SEPARATOR,
    { role: 'togglefullscreen' },
    { role: 'reload' },
    ...(app.isPackaged ? [] : [{ role: 'toggleDevTools' } as const]),
  ]
  const robot: Item[] = [
    { label: 'STOP', accelerator: 'CmdOrCtrl+.', click: call('driving.stop') },
    SEPARATOR,
    { label: 'Start recording', click: call('robot.startRecording') },
    { label: 'Stop recording', click: call('robot.stopRecording') },
  ]
  const help: Item[] = [
    { label: 'Welcome', click: send('welcome') },
    { label: 'Take the tour', click: send('tour') },
    {
      label: 'Open the manual and examples',
      click: () => void shell.openPath(app.isPackaged ? process.resourcesPath : app.getAppPath()),
    },
    SEPARATOR,
    { label: 'Copy diagnostics', click: () => void copyDiagnostics() },
    {
      label: 'Open the log folder',
      click: () => void mkdir(LOG_DIR, { recursive: true }).then(() => shell.openPath(LOG_DIR)),
    },
    ...(IS_MAC ? [] : [SEPARATOR, { role: 'about', label: 'About Oakling' } as const]),
  ]

  function show({ recent }: Pick<LabInfo, 'recent'>): void {
    const menus: Item[] = [
      ...(IS_MAC ? [{ role: 'appMenu' } as const] : []),
      { label: '&File', submenu: file(recent) },
      { label: '&Edit', submenu: edit },
      { label: '&View', submenu: view },
      { label: '&Robot', submenu: robot },
      IS_MAC ? { role: 'windowMenu' } : { label: '&Window', submenu: [{ role: 'minimize' }, { role: 'close' }] },
      { label: '&Help', role: 'help', submenu: help },
    ]
    Menu.setApplicationMenu(Menu.buildFromTemplate(menus))
  }

  app.setAboutPanelOptions({
    applicationName: 'Oakling',
    applicationVersion: app.getVersion(),
    copyright: 'The Oakling contributors. MIT License.',
  })
  show({ recent: [] })
  return show
}
