// Two stepper wheels. Timer 1 makes their steps and keeps the watchdog, so they stop even if loop() hangs.
#pragma once
#include <Arduino.h>

namespace wheels {

void begin();

// Ramps to these finite speeds, and stops within 500 ms of the last call. Two zeros are a stop.
void drive(float leftCmPerS, float rightCmPerS);

// At once, with no ramp.
void stop();

// Call on every pass of loop().
void update();

// The speed at which a wheel is being stepped now. The left one is 0.
float speedCmPerS(uint8_t wheel);

}  // namespace wheels
