import { userInfo } from 'node:os'

/** The name that goes on what a person makes here: their account's. */
export function currentAuthor(): string {
  try {
    return userInfo().username
  } catch {
    // An account in a container may have no entry.
    return 'unknown'
  }
}
