// Everything that differs from one robot to the next. docs/reference/firmware.md has the wiring table.
#pragma once
#include <Arduino.h>

// Names may not hold a comma, a colon or an asterisk.
constexpr char BOARD_NAME[] = "Uno robot";
constexpr long BAUD = 115200;

struct SonarWiring {
  const char *channel;
  uint8_t triggerPin;
  uint8_t echoPin;
};

// Add or remove rows freely. Any pin but 0 and 1 will do.
constexpr SonarWiring SONARS[] = {
    {"sonar_front", 9, A0},
    {"sonar_left", 10, A1},
    {"sonar_right", 11, A2},
    {"sonar_back", 12, A3},
};
constexpr uint8_t SONAR_COUNT = sizeof SONARS / sizeof SONARS[0];
constexpr float SONAR_RANGE_CM = 400;
constexpr float SOUND_CM_PER_US = 0.0343;  // In air at 20 degrees Celsius.
// Sonars take turns, so that none hears another's ping. A turn must outlast the farthest echo.
constexpr uint32_t SONAR_TURN_US = 30000;

struct WheelWiring {
  const char *channel;
  uint8_t stepPin;
  uint8_t directionPin;
  uint8_t forwardLevel;  // Swap HIGH and LOW if the wheel turns the wrong way.
};

// Left, then right. Avoid pin 13, which the bootloader blinks.
constexpr WheelWiring WHEELS[2] = {
    {"motor_left", 2, 5, HIGH},
    {"motor_right", 3, 6, LOW},
};
constexpr uint8_t ENABLE_PIN = 8;
constexpr uint8_t ENABLED_LEVEL = LOW;

constexpr float WHEEL_DIAMETER_CM = 10;
constexpr float STEPS_PER_TURN = 200 * 8;  // Full steps times the driver's microsteps.
constexpr float TOP_SPEED_CM_PER_S = 80;
constexpr float ACCELERATION_CM_PER_S2 = 100;

// For running a behaviour alone. The button joins its pin to GND.
constexpr uint8_t BUTTON_PIN = 4;
// The run ends when the robot drives forward with this row of SONARS reading less than this.
constexpr uint8_t FRONT_SONAR = 0;
constexpr float NEAREST_CM = 10;
