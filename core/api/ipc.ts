/** The two channels between the preload script and the shell. */
export const CALL_CHANNEL = 'oakling:call'
export const EVENT_CHANNEL = 'oakling:event'
