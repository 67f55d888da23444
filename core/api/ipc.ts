/** The channels between the preload script and the shell. */
export const CALL_CHANNEL = 'oakling:call'
export const EVENT_CHANNEL = 'oakling:event'
/** Carries the paths of dropped files. It is no call, so that page script can never name a path. */
export const DROP_CHANNEL = 'oakling:drop'
