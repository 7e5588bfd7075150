import { chromium } from 'playwright-core';

/** Starts the Chromium that `setup.sh` installs. */
export function launch({ hasWebNN = true } = {}) {
  if (!process.env.CHROME_BIN) throw new Error('CHROME_BIN is not set: source tools/chromium/setup.sh');
  return chromium.launch({
    executablePath: process.env.CHROME_BIN,
    // Chromium refuses to start its sandbox as root.
    chromiumSandbox: process.getuid?.() !== 0 && !process.env.CHROME_NO_SANDBOX,
    args: [`--${hasWebNN ? 'enable' : 'disable'}-features=WebMachineLearningNeuralNetwork`, '--disable-gpu'],
  });
}
