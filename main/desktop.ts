export interface FileChoice {
  title: string
  filters: { name: string; extensions: string[] }[]
  /** A file name to suggest. */
  defaultPath?: string
}

/** What services need from the desktop. The shell provides it, so that nothing else imports Electron. */
export interface Desktop {
  /** Null where the person cancels. */
  chooseFileToOpen(choice: FileChoice): Promise<string | null>
  /** Empty where the person cancels. */
  chooseFilesToOpen(choice: FileChoice): Promise<string[]>
  chooseFileToSave(choice: FileChoice): Promise<string | null>
  /** Keeps the machine from sleeping until the returned function is called. */
  keepAwake(): () => void
}
