// HC-SR04 sonars, pinged in turn. Their echoes are timed by the pin-change interrupts.
#pragma once
#include <Arduino.h>

namespace sonars {

void begin();

// Call on every pass of loop(). True when each sonar has had another turn.
bool update();

// NAN where the last ping had no echo within range.
float distanceCm(uint8_t sonar);

}  // namespace sonars
