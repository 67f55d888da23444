#include "alone.h"

#include "config.h"
#include "sonars.h"
#include "wheels.h"

#if __has_include("behaviour.h")
#include "behaviour.h"

namespace {

constexpr uint32_t BOUNCE_MS = 50;
// A sonar may miss its first echoes.
constexpr uint32_t FIRST_READINGS_MS = 1000;

OAKLING_BEHAVIOUR(run) run;
bool isRunning = false;
bool isStarting;
uint32_t startedAtMs;
// A button that is down at power-up, or a shorted wire, starts nothing.
bool isDown = true;
bool startsWhenReleased = false;
uint32_t unchangedAtMs = 0;

void start() {
  OAKLING_BEHAVIOUR(reset)(&run);
  startedAtMs = millis();
  isRunning = isStarting = true;
}

}  // namespace

void alone::begin() { pinMode(BUTTON_PIN, INPUT_PULLUP); }

void alone::update() {
  if ((digitalRead(BUTTON_PIN) == LOW) == isDown) unchangedAtMs = millis();
  if (millis() - unchangedAtMs < BOUNCE_MS) return;
  isDown = !isDown;
  if (isDown) {
    startsWhenReleased = !isRunning;
    end();
  } else if (startsWhenReleased) {
    start();
  }
}

void alone::step() {
  if (!isRunning) return;
  double readings[OAKLING_BEHAVIOUR(input_count) + 1], outputs[OAKLING_BEHAVIOUR(output_count)] = {0};
  for (double &reading : readings) reading = NAN;
  for (uint8_t sonar = 0; sonar < SONAR_COUNT; sonar++) {
    const int place = OAKLING_BEHAVIOUR(input_place)(SONARS[sonar].channel, "cm");
    if (place >= 0) readings[place] = sonars::distanceCm(sonar);
  }
  if (millis() - startedAtMs > FIRST_READINGS_MS) isStarting = false;
  if (OAKLING_BEHAVIOUR(step_ms)(&run, millis(), readings, outputs) < 0) {
    wheels::stop();
    if (!isStarting) end();
    return;
  }
  // An error here means that the behaviour does not set two wheels in cm/s.
  const float left = outputs[OAKLING_BEHAVIOUR(left_wheel)], right = outputs[OAKLING_BEHAVIOUR(right_wheel)];
  if (left + right > 0 && sonars::distanceCm(FRONT_SONAR) < NEAREST_CM) return end();
  wheels::drive(left, right);
}

void alone::end() {
  if (isRunning) wheels::stop();
  isRunning = false;
}

#else

void alone::begin() {}
void alone::update() {}
void alone::step() {}
void alone::end() {}

#endif
