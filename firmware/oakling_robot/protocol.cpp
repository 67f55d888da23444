#include "protocol.h"

#include <util/crc16.h>

namespace {

constexpr uint8_t MAX_COMMAND_BYTES = 64;
constexpr uint8_t CRC_DIGITS = 4;
// An announcement must fit.
constexpr uint16_t QUEUE_BYTES = 512;

char line[MAX_COMMAND_BYTES + 1];
uint8_t lineLength = 0;
bool isLineSpoilt = false;

uint8_t queue[QUEUE_BYTES];
uint16_t queueStart = 0;
uint16_t queueLength = 0;

char crcDigit(uint16_t crc, uint8_t place) {
  return "0123456789ABCDEF"[(crc >> (12 - 4 * place)) & 0xF];
}

// The text between @ and *, or null unless the checksum holds.
char *unframe() {
  if (lineLength < CRC_DIGITS + 2 || line[0] != '@') return nullptr;
  char *star = line + lineLength - CRC_DIGITS - 1;
  if (*star != '*') return nullptr;
  uint16_t crc = 0;
  for (const char *at = line + 1; at < star; at++) crc = _crc_xmodem_update(crc, *at);
  for (uint8_t place = 0; place < CRC_DIGITS; place++) {
    if (toupper(star[1 + place]) != crcDigit(crc, place)) return nullptr;
  }
  *star = '\0';
  return line + 1;
}

bool parseNumber(const char *field, uint16_t &number) {
  if (!field || !isdigit(field[0])) return false;
  char *end;
  const uint32_t parsed = strtoul(field, &end, 10);
  number = parsed;
  return *end == '\0' && parsed == number;
}

bool parseSpeed(const char *field, float &cmPerS) {
  if (!field || !isdigit(field[field[0] == '-' ? 1 : 0])) return false;
  char *end;
  cmPerS = strtod(field, &end);
  return *end == '\0' && isfinite(cmPerS);
}

bool parse(Command &command) {
  char *rest = unframe();
  const char *kind = strsep(&rest, ",");
  if (!parseNumber(strsep(&rest, ","), command.number)) return false;
  if (strcmp(kind, "drive") == 0) {
    command.kind = Command::DRIVE;
    return parseSpeed(strsep(&rest, ","), command.leftCmPerS) && parseSpeed(rest, command.rightCmPerS);
  }
  command.kind = strcmp(kind, "stop") == 0 ? Command::STOP : Command::HELLO;
  return command.kind == Command::STOP || strcmp(kind, "hello") == 0;
}

}  // namespace

bool receiveCommand(Command &command) {
  for (int waiting = Serial.available(); waiting > 0; waiting--) {
    const char byte = Serial.read();
    if (byte == '\n' || byte == '\r') {
      const bool isValid = !isLineSpoilt && parse(command);
      lineLength = 0;
      isLineSpoilt = false;
      if (isValid) return true;
    } else if (lineLength == MAX_COMMAND_BYTES || byte == '\0') {
      // A zero byte would end a field early, and this checksum overlooks leading ones.
      isLineSpoilt = true;
    } else {
      line[lineLength++] = byte;
    }
  }
  return false;
}

bool transmit() {
  for (int room = Serial.availableForWrite(); room > 0 && queueLength > 0; room--) {
    Serial.write(queue[queueStart]);
    queueStart = (queueStart + 1) % QUEUE_BYTES;
    queueLength--;
  }
  return queueLength == 0;
}

Message::Message(const char *kind) {
  write('@');
  crc = 0;
  print(kind);
}

void Message::text(const char *text) {
  write(',');
  print(text);
}

void Message::channel(const char *name, const char *unit, const char *role) {
  text(name);
  write(':');
  print(unit);
  write(':');
  print(role);
}

void Message::count(uint32_t count) {
  write(',');
  print(count);
}

void Message::value(float value, uint8_t decimals) {
  write(',');
  print(value, decimals);
}

bool Message::send() {
  const uint16_t bodyCrc = crc;
  write('*');
  for (uint8_t place = 0; place < CRC_DIGITS; place++) write(crcDigit(bodyCrc, place));
  write('\n');
  if (queueLength + length > QUEUE_BYTES) return false;
  queueLength += length;
  return true;
}

// Drafts the line in the free space behind the queue.
size_t Message::write(uint8_t byte) {
  if (queueLength + length < QUEUE_BYTES) queue[(queueStart + queueLength + length) % QUEUE_BYTES] = byte;
  length++;
  crc = _crc_xmodem_update(crc, byte);
  return 1;
}
