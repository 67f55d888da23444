/** What one kind of window adds to a stream. `reset`, `moveOrigin` and `push` are the ends of those functions. */
export interface CWindow {
  macros?: string
  functions?: string
  reset?: string
  moveOrigin?: string
  push: string
}
