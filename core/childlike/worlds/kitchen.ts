import text from './kitchen.yaml?raw'

/** The built-in world, as the file that users copy. */
export const KITCHEN_TEXT: string = text
