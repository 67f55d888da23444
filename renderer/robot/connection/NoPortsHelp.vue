<script setup lang="ts">
const ADVICE = {
  Windows: {
    driver:
      'A CH340, CP210x or FTDI chip may need a driver from its manufacturer. Device Manager lists the board under Ports once it has one.',
    permission: 'Only one program can use a port. Close any serial monitor.',
  },
  Mac: {
    driver:
      'A CH340 or CP210x chip may need a driver from its manufacturer. System Information lists the board under USB.',
    permission: 'Allow the accessory, and any new driver, in System Settings › Privacy & Security.',
  },
  Linux: {
    driver:
      'Drivers are built in, but the brltty package can take over CH340 boards. “sudo dmesg” shows what happened.',
    permission: 'Run “sudo usermod -aG dialout $USER” (uucp on Arch), then log in again.',
  },
}
const advice = ADVICE[(['Windows', 'Mac'] as const).find((name) => navigator.userAgent.includes(name)) ?? 'Linux']
</script>

<template>
  <p class="muted">No serial port was found. Plug in a board, or type its path.</p>
  <details>
    <summary>Plugged in, but not listed?</summary>
    <p class="muted"><strong>Cable.</strong> Many USB cables only charge. Try another, without a hub.</p>
    <p class="muted"><strong>Driver.</strong> {{ advice.driver }}</p>
    <p class="muted"><strong>Permission.</strong> {{ advice.permission }}</p>
  </details>
</template>

<style scoped>
details p {
  margin-top: 6px;
}
</style>
