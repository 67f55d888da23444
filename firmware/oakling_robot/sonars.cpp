#include "sonars.h"

#include "config.h"

namespace {

constexpr uint8_t TRIGGER_US = 10;
static_assert(SONAR_TURN_US > 2 * SONAR_RANGE_CM / SOUND_CM_PER_US + 1000, "SONAR_TURN_US is too short for an echo from SONAR_RANGE_CM: raise it, or lower the range");

enum Echo : uint8_t { UNWANTED, AWAITED, SOUNDING, TIMED };

volatile Echo echo = UNWANTED;
volatile uint8_t current = 0;
volatile uint32_t roseAtUs;
volatile uint32_t echoUs;
uint32_t pingedAtUs;
float distancesCm[SONAR_COUNT];

void ping() {
  const SonarWiring &sonar = SONARS[current];
  pingedAtUs = micros();
  // A sonar that is unplugged, or still waits for its last echo, is high. Timing that would invent a distance.
  if (digitalRead(sonar.echoPin) == HIGH) return;
  echo = AWAITED;
  digitalWrite(sonar.triggerPin, HIGH);
  delayMicroseconds(TRIGGER_US);
  digitalWrite(sonar.triggerPin, LOW);
}

float takeDistanceCm() {
  const bool isTimed = echo == TIMED;
  echo = UNWANTED;
  const float distanceCm = echoUs * (SOUND_CM_PER_US / 2);
  return isTimed && distanceCm <= SONAR_RANGE_CM ? distanceCm : NAN;
}

}  // namespace

ISR(PCINT0_vect) {
  const uint32_t nowUs = micros();
  const bool isHigh = digitalRead(SONARS[current].echoPin) == HIGH;
  if (echo == AWAITED && isHigh) {
    roseAtUs = nowUs;
    echo = SOUNDING;
  } else if (echo == SOUNDING && !isHigh) {
    echoUs = nowUs - roseAtUs;
    echo = TIMED;
  }
}
ISR(PCINT1_vect, ISR_ALIASOF(PCINT0_vect));
ISR(PCINT2_vect, ISR_ALIASOF(PCINT0_vect));

void sonars::begin() {
  for (const SonarWiring &sonar : SONARS) {
    pinMode(sonar.triggerPin, OUTPUT);
    pinMode(sonar.echoPin, INPUT_PULLUP);
    *digitalPinToPCMSK(sonar.echoPin) |= bit(digitalPinToPCMSKbit(sonar.echoPin));
    PCICR |= bit(digitalPinToPCICRbit(sonar.echoPin));
  }
  ping();
}

bool sonars::update() {
  if (micros() - pingedAtUs < SONAR_TURN_US) return false;
  distancesCm[current] = takeDistanceCm();
  current = (current + 1) % SONAR_COUNT;
  ping();
  return current == 0;
}

float sonars::distanceCm(uint8_t sonar) {
  return distancesCm[sonar];
}
