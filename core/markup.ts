/** Makes text safe between XML tags and in attributes. Control characters, which XML cannot hold, become spaces. */
export function escapeXml(text: string): string {
  return text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`).replace(/\p{Cc}/gu, ' ')
}
