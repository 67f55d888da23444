#include "wheels.h"

#include <util/atomic.h>

#include "config.h"

namespace {

constexpr uint32_t TICKS_PER_S = 20000;
// The protocol's 500 ms, less the time that a command can wait for loop() to read it.
constexpr uint32_t WATCHDOG_MS = 490;
constexpr uint32_t RAMP_INTERVAL_MS = 5;
constexpr float STEPS_PER_CM = STEPS_PER_TURN / (PI * WHEEL_DIAMETER_CM);
// A step is high for one tick and low for at least one.
static_assert(TOP_SPEED_CM_PER_S * STEPS_PER_CM < TICKS_PER_S / 2, "Lower the top speed or use fewer microsteps");

// The timer has no time for digitalWrite().
struct FastPin {
  volatile uint8_t *port;
  uint8_t mask;

  void begin(uint8_t pin) {
    port = portOutputRegister(digitalPinToPort(pin));
    mask = digitalPinToBitMask(pin);
    pinMode(pin, OUTPUT);
  }
  bool isHigh() const { return *port & mask; }
  void set(bool high) { *port = high ? *port | mask : *port & ~mask; }
};

struct Stepper {
  FastPin step;
  FastPin direction;
  // Each tick adds the rate to the phase, and each overflow is a step.
  uint16_t phase;
  volatile uint16_t rate;
  volatile bool directionLevel;
};

Stepper steppers[2];
// Counted down by the timer, so the wrap of millis() does not touch it.
volatile uint16_t watchdogTicks = 0;
float targetsCmPerS[2];
float speedsCmPerS[2];
uint32_t rampedAtMs = 0;

inline __attribute__((always_inline)) void tick(Stepper &stepper, bool mayStep) {
  stepper.step.set(false);
  if (!mayStep) return;
  if (stepper.direction.isHigh() != stepper.directionLevel) {
    // A driver needs the direction to settle before the next step.
    stepper.direction.set(stepper.directionLevel);
    return;
  }
  const uint16_t before = stepper.phase;
  stepper.phase += stepper.rate;
  if (stepper.phase < before) stepper.step.set(true);
}

bool isDriven() {
  bool driven = false;
  ATOMIC_BLOCK(ATOMIC_RESTORESTATE) { driven = watchdogTicks > 0; }
  return driven;
}

void setSpeed(uint8_t wheel, float cmPerS) {
  speedsCmPerS[wheel] = cmPerS;
  const uint16_t rate = lround(fabs(cmPerS) * (STEPS_PER_CM * 65536 / TICKS_PER_S));
  const bool level = (cmPerS >= 0) == (WHEELS[wheel].forwardLevel == HIGH);
  ATOMIC_BLOCK(ATOMIC_RESTORESTATE) {
    steppers[wheel].rate = rate;
    steppers[wheel].directionLevel = level;
  }
}

// What to multiply both values by, so that neither exceeds the limit. Sharing it keeps the robot on its curve.
float shareWithin(float limit, float left, float right) {
  const float larger = fmax(fabs(left), fabs(right));
  return larger > limit ? limit / larger : 1;
}

void ramp() {
  const float gaps[2] = {targetsCmPerS[0] - speedsCmPerS[0], targetsCmPerS[1] - speedsCmPerS[1]};
  const float share = shareWithin(ACCELERATION_CM_PER_S2 * RAMP_INTERVAL_MS / 1000, gaps[0], gaps[1]);
  for (uint8_t wheel = 0; wheel < 2; wheel++) setSpeed(wheel, speedsCmPerS[wheel] + share * gaps[wheel]);
}

}  // namespace

ISR(TIMER1_COMPA_vect) {
  const uint16_t ticks = watchdogTicks;
  if (ticks > 0) watchdogTicks = ticks - 1;
  tick(steppers[0], ticks > 0);
  tick(steppers[1], ticks > 0);
}

void wheels::begin() {
  // The level comes first, or the drivers would be on for a moment.
  digitalWrite(ENABLE_PIN, !ENABLED_LEVEL);
  pinMode(ENABLE_PIN, OUTPUT);
  for (uint8_t wheel = 0; wheel < 2; wheel++) {
    steppers[wheel].step.begin(WHEELS[wheel].stepPin);
    steppers[wheel].direction.begin(WHEELS[wheel].directionPin);
  }
  TCCR1A = 0;
  TCCR1B = bit(WGM12) | bit(CS10);
  OCR1A = F_CPU / TICKS_PER_S - 1;
  TCNT1 = 0;
  TIMSK1 = bit(OCIE1A);
}

void wheels::drive(float leftCmPerS, float rightCmPerS) {
  if (leftCmPerS == 0 && rightCmPerS == 0) return stop();
  // If the watchdog has just run out, the ramp must start from rest.
  if (!isDriven()) stop();
  const float share = shareWithin(TOP_SPEED_CM_PER_S, leftCmPerS, rightCmPerS);
  targetsCmPerS[0] = share * leftCmPerS;
  targetsCmPerS[1] = share * rightCmPerS;
  // The motors stay on until a reset, or a stopped robot would roll down a slope.
  digitalWrite(ENABLE_PIN, ENABLED_LEVEL);
  ATOMIC_BLOCK(ATOMIC_RESTORESTATE) { watchdogTicks = WATCHDOG_MS * TICKS_PER_S / 1000; }
}

void wheels::stop() {
  ATOMIC_BLOCK(ATOMIC_RESTORESTATE) { watchdogTicks = 0; }
  for (uint8_t wheel = 0; wheel < 2; wheel++) setSpeed(wheel, 0);
}

void wheels::update() {
  const uint32_t nowMs = millis();
  if (nowMs - rampedAtMs < RAMP_INTERVAL_MS) return;
  rampedAtMs = nowMs;
  if (isDriven()) ramp();
}

float wheels::speedCmPerS(uint8_t wheel) {
  return isDriven() ? speedsCmPerS[wheel] : 0;
}
