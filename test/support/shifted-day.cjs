// Moves the CLI's clock by CLOCK_SHIFT_MS, so that a test can scan on another day, and never at midnight.
const { now } = Date;
const shift = Number(process.env.CLOCK_SHIFT_MS);
Date.now = () => now() + shift;
