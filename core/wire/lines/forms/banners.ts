import type { Field } from '../../rows/field'

/** Lines that the ROM of an ESP8266 or ESP32, Zephyr or MicroPython prints as it starts. */
const BOOT_LINE = /^(?:ets \w{3} +\d|rst:0x|ESP-ROM:|\*\*\* Booting |MPY: soft reboot|ho \d+ tail \d+ room)/
/** Words in which a sketch says that it has started. */
const STARTING =
  /\b(?:(?:re)?(?:boot|start)(?:ing|ed)?|reset|setup|init\w*|calibrat\w+|ready|welcome|hello|power(?:ed)?[ -]?(?:on|up))\b/i
/** The parts of ESP-IDF that log while it starts. */
const SYSTEM_TAG =
  /^(?:boot(?:\.\w+|_comm)?|esp_\w+|cpu_start|app_init|app_start|main_task|efuse\w*|heap_init|spi_flash|spiram|\w*psram|sleep\w*|system_api|phy(?:_init)?|wifi_init|pp|net80211|gpio|BTDM_INIT|BLE_INIT):/
/** What a board says of itself, not of the world. */
const DESCRIPTION =
  /(?:^|[ _])(?:firmware|fw|version|revision|build|sdk|baud(?: ?rate)?|clock div|rst cause|flash size|chip id|serial number)$/i

/** A count of the board's starts, or the cause of the last one. */
const BOOT_RECORD =
  /(?:^|[ _])(?:(?:re)?boots?|restarts|(?:(?:re)?boot|restart)[ _]?(?:count(?:er)?|num(?:ber)?)|reset[ _]?(?:reason|cause))$/i

export function startsBoot(text: string): boolean {
  return BOOT_LINE.test(text)
}

export function tellsOfStart(text: string): boolean {
  return STARTING.test(text)
}

export function isSystemMessage(message: string): boolean {
  return SYSTEM_TAG.test(message)
}

/** As in `Firmware: 1.2` or `Boots: 7`. One reading among the numbers makes the line data. */
export function onlyDescribesBoard(fields: Field[]): boolean {
  const isNumber = ({ value, role }: Field): boolean => typeof value === 'number' && role !== 'clock'
  const isOfBoard = ({ name }: Field): boolean => DESCRIPTION.test(name) || BOOT_RECORD.test(name)
  return fields.some(isNumber) && fields.filter(isNumber).every(isOfBoard)
}

const PERIOD_TOLERANCE = 0.1

/** When a line was printed, in the board's life. */
export interface Sighting {
  text: string
  /** How many times the board is known to have started before. */
  boot: number
  /** Lines with values before it, and those of them whose names were all channels already. */
  linesBefore: number
  routineBefore: number
  /** No row has come since that start. */
  opensBoot: boolean
}

/**
 * Whether a name that comes again is only the board's greeting, after a restart. Where nothing shows the restart, a
 * greeting is a line from before the first row that returns unchanged, and not at a steady pace.
 */
export function isGreeting(earlier: Sighting[], now: Sighting): boolean {
  const [last, beforeLast] = [earlier.at(-1)!, earlier.at(-2)]
  const period = now.linesBefore - last.linesBefore
  if (now.boot > last.boot && now.opensBoot) {
    // A board that sleeps between readings starts anew for each, and prints nothing else.
    const isReadingAfterSleep = beforeLast?.routineBefore === now.routineBefore && now.text !== last.text
    return !isReadingAfterSleep && (period > 1 || now.text === last.text)
  }
  if (!earlier[0].opensBoot || now.text !== last.text || now.routineBefore === last.routineBefore) return false
  const periodBefore = beforeLast?.boot === now.boot ? last.linesBefore - beforeLast.linesBefore : Infinity
  return Math.abs(period - periodBefore) > PERIOD_TOLERANCE * period
}
