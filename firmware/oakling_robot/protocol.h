// Oakling's robot protocol on the serial port: one message a line, @kind,field,...*CRC. Nothing here waits.
#pragma once
#include <Arduino.h>

struct Command {
  enum Kind { DRIVE, STOP, HELLO } kind;
  uint16_t number;
  float leftCmPerS;
  float rightCmPerS;
};

// True when a whole, valid command has arrived. Any other line is dropped.
bool receiveCommand(Command &command);

// Hands the serial port as many queued bytes as it takes without waiting. True once the queue is empty.
bool transmit();

// One outgoing line. Build one at a time.
class Message : private Print {
 public:
  explicit Message(const char *kind);
  void text(const char *text);
  void channel(const char *name, const char *unit, const char *role);
  void count(uint32_t count);
  // NAN means no reading.
  void value(float value, uint8_t decimals);
  // Queues the whole line, or none of it if the queue is too full.
  bool send();

 private:
  size_t write(uint8_t byte) override;
  uint16_t length = 0;
  uint16_t crc = 0;
};
